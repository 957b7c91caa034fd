/** An ELF file that cannot be read. The message completes the sentence "kernel8.elf ...". */
export class ElfError extends Error {}

export function damaged(why: string): ElfError {
  return new ElfError(`is damaged: ${why}. Build it again.`);
}

const decoder = new TextDecoder();

/** Reads little-endian numbers and strings in order, and never beyond its bytes. */
export class ByteReader {
  readonly bytes: Uint8Array;
  /** What the bytes are, for messages. */
  readonly name: string;
  offset: number;

  constructor(bytes: Uint8Array, name: string, offset = 0) {
    this.bytes = bytes;
    this.name = name;
    this.offset = offset;
  }

  get done(): boolean {
    return this.offset >= this.bytes.length;
  }

  /** Another reader of the same bytes. */
  at(offset: number): ByteReader {
    return new ByteReader(this.bytes, this.name, offset);
  }

  /** Skips `length` bytes, and returns a reader of them that keeps their offsets. */
  part(length: number): ByteReader {
    const start = this.#advance(length);
    return new ByteReader(this.bytes.subarray(0, this.offset), this.name, start);
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.#advance(length), this.offset);
  }

  u8(): number {
    return this.bytes[this.#advance(1)];
  }

  i8(): number {
    return (this.u8() << 24) >> 24;
  }

  /** An unsigned number, which is exact up to 2^53. */
  uint(size: number): number {
    const start = this.#advance(size);
    let value = 0;
    for (let at = this.offset - 1; at >= start; at--) value = value * 256 + this.bytes[at];
    return value;
  }

  bigUint(size: number): bigint {
    return this.take(size).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
  }

  uleb(): number {
    const first = this.u8();
    if (first < 0x80) return first;
    this.offset--;
    return Number(this.bigLeb(false));
  }

  sleb(): number {
    return Number(this.bigLeb(true));
  }

  bigLeb(signed: boolean): bigint {
    let value = 0n;
    for (let bits = 7; bits <= 140; bits += 7) {
      const byte = this.u8();
      value |= BigInt(byte & 0x7f) << BigInt(bits - 7);
      if (byte < 0x80) return signed ? BigInt.asIntN(bits, value) : value;
    }
    throw damaged(`${this.name} has a number with no end`);
  }

  string(): string {
    const end = this.bytes.indexOf(0, this.offset);
    if (end < 0) throw damaged(`${this.name} is cut short`);
    return decoder.decode(this.take(end - this.offset + 1).subarray(0, -1));
  }

  #advance(length: number): number {
    const start = this.offset;
    if (!(start >= 0 && length >= 0 && start + length <= this.bytes.length)) {
      throw damaged(`${this.name} is cut short`);
    }
    this.offset += length;
    return start;
  }
}
