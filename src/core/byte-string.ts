/**
 * Bytes as a string with one character for each, which JSON, `btoa` and snapshots can carry. fflate
 * can do this too, but would bring its 5 kB into the page's first load.
 */
export function toByteString(bytes: Uint8Array): string {
  let text = '';
  for (let i = 0; i < bytes.length; i += 4096) {
    text += String.fromCharCode(...bytes.subarray(i, i + 4096));
  }
  return text;
}

/** Keeps the low byte of each character. */
export function fromByteString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
