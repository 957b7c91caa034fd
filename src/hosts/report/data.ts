import { inflateSync, strFromU8 } from 'fflate';
import { type Detail, NO_DETAIL } from '../../check/reports/report.ts';
import { fromLinkText } from '../export/link.ts';
import type { ReportPage } from './embedded.ts';

export const page: ReportPage = JSON.parse(document.getElementById('host')?.textContent ?? '');

export function readEmbedded(id: string): Uint8Array | undefined {
  const text = document.getElementById(id)?.textContent;
  return text ? inflateSync(fromLinkText(text)) : undefined;
}

function embeddedJson<Content>(id: string): Content | undefined {
  const bytes = readEmbedded(id);
  return bytes && JSON.parse(strFromU8(bytes));
}

export function detailOf(row: number): Detail {
  return embeddedJson(`row-${row}`) ?? NO_DETAIL;
}

export function screenOf(row: number): Omit<NonNullable<Detail['preview']>, 'replay'> {
  return embeddedJson(`screen-${row}`) ?? {};
}
