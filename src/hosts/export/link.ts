import { fromByteString, toByteString } from '../../core/byte-string.ts';
import { refuse } from '../../core/diagnostic.ts';

/** Bytes as base64url, for the fragment of an address, which no server ever sees. */
export function toLinkText(bytes: Uint8Array): string {
  return btoa(toByteString(bytes)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromLinkText(text: string): Uint8Array {
  if (!/^[\w-]*$/.test(text)) {
    refuse(undefined, 'The link has been altered or damaged.', 'Ask for a fresh copy.');
  }
  // A link that was cut may end in a character that stands for no byte.
  const whole = text.length % 4 === 1 ? text.slice(0, -1) : text;
  return fromByteString(atob(whole.replaceAll('-', '+').replaceAll('_', '/')));
}
