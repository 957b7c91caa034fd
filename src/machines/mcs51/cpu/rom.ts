const SIZE = 0x10000;
/** No compiler emits MOV R7,A this often in a row: it is padding, from a dump of a whole chip. */
const PADDING = 8;

/** Stands in for an opcode where nothing was programmed. */
export const EMPTY = 256;
/** Stands in for one before which a burst must end. */
export const STOP = 257;

/** Program memory. It never changes, so any number of chips may share one. */
export class Rom {
  readonly bytes = new Uint8Array(SIZE).fill(0xff);
  /** The bytes again, with EMPTY in the holes. */
  readonly opcodes = new Uint16Array(SIZE).fill(EMPTY);

  /** Takes runs of bytes by their address, all within 64 KB. */
  constructor(blocks: Iterable<readonly [number, ArrayLike<number>]>) {
    for (const [address, block] of blocks) {
      this.bytes.set(block, address);
      this.opcodes.set(block, address);
    }
    let blank = 0;
    for (let address = 0; address <= SIZE; address++) {
      if (this.opcodes[address] === 0xff) blank++;
      else {
        if (blank >= PADDING) this.opcodes.fill(EMPTY, address - blank, address);
        blank = 0;
      }
    }
  }
}
