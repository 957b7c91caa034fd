/** Keeps decisions in the browser. Each has its own storage key, so tabs never clash. */
import { deflateSync, inflateSync, strToU8 } from 'fflate';
import {
  type Decision,
  keyOf,
  latest,
  readDecisions,
  writeDecisions,
} from '../../check/reports/decisions.ts';
import { fromLinkText, toLinkText } from '../export/link.ts';

const PREFIX = 'dotcade.decision.';
const COOKIE = 'dotcade-decisions-';
const COOKIE_BYTES = 4000;

/** Chromium has one storage for all files. Firefox has one for each path, and others may. */
export const isStoredByPath =
  location.protocol === 'file:' && !/Chrome\//.test(navigator.userAgent);

export interface Stored {
  /** The decisions of every report that shares this storage. */
  readonly decisions: Decision[];
  /** How many records are damaged or from a newer Dotcade. They are left alone. */
  readonly unreadable: number;
}

/** The stored decisions, or undefined where the browser refuses storage. */
export function readStored(): Stored | undefined {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const records = keys.map((key) => parse(() => localStorage.getItem(key) ?? ''));
    return {
      decisions: records.flatMap((record) => record ?? []),
      unreadable: records.filter((record) => !record).length,
    };
  } catch {
    return undefined;
  }
}

/** Stores a decision. Returns false where the browser refuses, as when its storage is full. */
export function store(decision: Decision): boolean {
  try {
    localStorage.setItem(PREFIX + keyOf(decision), writeDecisions([decision]));
    return true;
  } catch {
    return false;
  }
}

/**
 * Cookies are all that Firefox shares between files, so they carry decisions to a report under
 * another name. They last until the browser closes, and a file's cookies are never sent anywhere.
 */
export function writeCookies(decisions: readonly Decision[]): void {
  const all = latest([...readCookies(), ...decisions]);
  const text = toLinkText(deflateSync(strToU8(writeDecisions(all))));
  try {
    // An empty cookie ends the series.
    for (let i = 0; i * COOKIE_BYTES < text.length + COOKIE_BYTES; i++) {
      const part = text.slice(i * COOKIE_BYTES, (i + 1) * COOKIE_BYTES);
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API cannot finish in `pagehide`.
      document.cookie = `${COOKIE}${i}=${part}; path=/; samesite=strict`;
    }
  } catch {
    // The page tells the grader to save a file in any case.
  }
}

export function readCookies(): Decision[] {
  const read = (): Uint8Array => {
    const cookies = new URLSearchParams(document.cookie.replaceAll('; ', '&'));
    let text = '';
    for (let i = 0; cookies.get(COOKIE + i); i++) text += cookies.get(COOKIE + i);
    return inflateSync(fromLinkText(text));
  };
  return parse(read) ?? [];
}

function parse(read: () => Uint8Array | string): Decision[] | undefined {
  try {
    return readDecisions(read(), 'storage');
  } catch {
    return undefined;
  }
}
