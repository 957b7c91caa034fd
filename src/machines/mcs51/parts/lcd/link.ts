/** The bus between the chip and its display, which turns levels into bytes. This one has none. */
export class Link {
  /** Is told of each change of the pins while the display still has the levels from before. */
  change(_before: number, _levels: number): void {}

  /** The pins that the display holds low. `reading` has those that firmware is reading, if any. */
  pulled(_reading: number): number {
    return 0;
  }

  readExternal(_address: number): number {
    return -1;
  }

  writeExternal(_address: number, _byte: number): boolean {
    return false;
  }
}
