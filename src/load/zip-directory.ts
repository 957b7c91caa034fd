/**
 * A zip's central directory. fflate's own reader checks no CRC, so it would run a damaged program,
 * and it walks the whole directory again for each file. Anything wrong throws.
 */
import { gzipSync, inflateSync } from 'fflate';
import type { StoredName } from './zip-names.ts';

export interface ZipEntry {
  readonly name: StoredName;
  readonly size: number;
  read(): Uint8Array;
}

const END = 0x06054b50;
const END_64_LOCATOR = 0x07064b50;
const ENTRY = 0x02014b50;
const ZIP64_EXTRA = 1;
const UNICODE_PATH_EXTRA = 0x7075;
const UTF8_FLAG = 0x800;
/** A field that holds this has its value in the zip64 extra field. */
const ELSEWHERE = 0xffffffff;
const STORED = 0;

export function readDirectory(zip: Uint8Array, checkCount: (count: number) => void): ZipEntry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = zip.length - 22;
  while (u32(end) !== END) end--;
  const end64 = end >= 20 && u32(end - 20) === END_64_LOCATOR ? u64(end - 12) : null;
  const count = end64 === null ? u16(end + 10) : u64(end64 + 32);
  let next = end64 === null ? u32(end + 16) : u64(end64 + 48);
  checkCount(count);

  return Array.from({ length: count }, (): ZipEntry => {
    const at = next;
    if (u32(at) !== ENTRY) throw new Error('No entry');
    const nameEnd = at + 46 + u16(at + 28);
    const extraEnd = nameEnd + u16(at + 30);
    next = extraEnd + u16(at + 32);
    const findExtra = (id: number): number => {
      let extra = nameEnd;
      while (extra < extraEnd && u16(extra) !== id) extra += 4 + u16(extra + 2);
      return extra;
    };
    const extra = findExtra(ZIP64_EXTRA);
    const bytes = zip.subarray(at + 46, nameEnd);
    // WinRAR, 7-Zip and Info-ZIP add a legacy name's UTF-8 form, with the CRC of the legacy one.
    const unicode = findExtra(UNICODE_PATH_EXTRA);
    const name =
      unicode + 9 < extraEnd && u32(unicode + 5) === crc32(bytes)
        ? { bytes: zip.subarray(unicode + 9, unicode + 4 + u16(unicode + 2)), isUtf8: true }
        : { bytes, isUtf8: (u16(at + 8) & UTF8_FLAG) !== 0 };
    let wide = 0;
    const [size, packedSize, header] = [24, 20, 42].map((field) =>
      u32(at + field) === ELSEWHERE ? u64(extra + 4 + 8 * wide++) : u32(at + field),
    );
    return {
      name,
      size: Math.max(size, packedSize),
      read() {
        const start = header + 30 + u16(header + 26) + u16(header + 28);
        const packed = zip.subarray(start, start + packedSize);
        const bytes =
          u16(at + 10) === STORED
            ? new Uint8Array(packed)
            : inflateSync(packed, { out: new Uint8Array(size) });
        if (crc32(bytes) !== u32(at + 16)) throw new Error('Wrong CRC');
        return bytes;
      },
    };
  });
}

/** fflate has no call for this, but ends a gzip stream with it. */
function crc32(bytes: Uint8Array): number {
  const { buffer, byteOffset, length } = gzipSync(bytes, { level: 0, mem: 0 });
  return new DataView(buffer).getUint32(byteOffset + length - 8, true);
}
