/**
 * Bytes as a string with one character for each, which JSON and `btoa` can carry. fflate can do
 * this too, but would bring its 5 kB into the page's first load.
 */
export function toByteString(bytes: Uint8Array): string {
  return new TextDecoder('utf-16le').decode(new Uint16Array(bytes));
}

export function fromByteString(text: string): Uint8Array {
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
