import * as z from 'zod/mini';
import { parseAddress } from '../../export/address.ts';
import { preference } from '../store.ts';

/** Where a copy of the app is published, as the user has told it. */
export const publishedAt = preference('appAddress', z.string(), '');

/** The address that links start with, unless there is none that a friend could open. */
export function appAddress(): string | null {
  const published = parseAddress(publishedAt.value);
  if (published) return published;
  const local = /^(127\.|\[::1\]$|(.*\.)?localhost$)/.test(location.hostname);
  return local || !location.protocol.startsWith('http') ? null : parseAddress(location.href);
}
