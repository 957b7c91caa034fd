import { strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import { refuse } from '../../../load/limits.ts';
import { preference } from '../store.ts';

/** Where a copy of the app is published, as the user has told it. */
export const publishedAt = preference('appAddress', z.string(), '');

/** Reads what a user typed as the address of a copy of the app. */
export function parseAddress(text: string): string | null {
  const whole = /^\w+:\/\//.test(text.trim()) ? text.trim() : `https://${text.trim()}`;
  if (!/^https?:/i.test(whole) || !URL.canParse(whole)) return null;
  const { origin, pathname } = new URL(whole);
  return origin + pathname;
}

/** The address that links start with, unless there is none that a friend could open. */
export function appAddress(): string | null {
  if (publishedAt.value) return parseAddress(publishedAt.value);
  const local = /^(127\.|\[::1\]$|(.*\.)?localhost$)/.test(location.hostname);
  return local || !location.protocol.startsWith('http') ? null : parseAddress(location.href);
}

/** Bytes as base64url, for the fragment of an address, which no server ever sees. */
export function toLinkText(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromLinkText(text: string): Uint8Array {
  if (!/^[\w-]*$/.test(text)) {
    refuse(undefined, 'The link has been altered or damaged.', 'Ask for a fresh copy.');
  }
  // A link that was cut may end in a character that stands for no byte.
  const whole = text.length % 4 === 1 ? text.slice(0, -1) : text;
  return strToU8(atob(whole.replaceAll('-', '+').replaceAll('_', '/')), true);
}
