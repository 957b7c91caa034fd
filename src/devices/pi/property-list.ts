/** The format of a message on the mailbox's property channel: a length, a code and a list of tags. */
import { hex } from './peripheral.ts';

export const MAX_MESSAGE_BYTES = 0x10000;
const HEADER_WORDS = 2;
const TAG_HEADER_WORDS = 3;

export interface Tag {
  readonly id: number;
  /** The index in the message of its first value. Its code word comes just before. */
  readonly at: number;
  readonly values: readonly number[];
}

export interface PropertyList {
  readonly tags: readonly Tag[];
  /** The tags could be followed to their end. */
  readonly readable: boolean;
  /** What a real board would object to, to follow "The mailbox message…". */
  readonly flaw?: string;
}

/** Follows the tags to the end tag even where the stated length is too short, as QEMU does. */
export function parsePropertyList(bytes: Uint8Array): PropertyList {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = bytes.length >> 2;
  const word = (index: number): number => (index < count ? view.getUint32(4 * index, true) : 0);
  const length = word(0);
  const tags: Tag[] = [];
  if (length < 4 * HEADER_WORDS || length > MAX_MESSAGE_BYTES) {
    return { tags, readable: false, flaw: `gives its length as ${length} bytes` };
  }
  let index = HEADER_WORDS;
  while (word(index) !== 0) {
    const [id, size, at] = [word(index), word(index + 1), index + TAG_HEADER_WORDS];
    const end = at + Math.ceil(size / 4);
    if (4 * index >= length && (end > count || id >= 0x100000)) break;
    if (end > count) {
      return { tags, readable: false, flaw: `gives tag ${hex(id)} a size of ${size} bytes` };
    }
    tags.push({ id, at, values: Array.from({ length: end - at }, (_, i) => word(at + i)) });
    index = end;
  }
  const needed = 4 * (index + 1);
  if (word(index) !== 0) return { tags, readable: true, flaw: 'has no end tag' };
  if (needed <= length) return { tags, readable: true };
  const flaw = `gives its length as ${length} bytes, but takes ${needed} with its end tag`;
  return { tags, readable: true, flaw };
}
