/** Says whether a warning is new. It is machine state, so after a rewind a warning comes again. */
export class WarnOnce {
  private keys: readonly string[] = Object.freeze([]);
  readonly #maxKeys: number;

  /** Set `maxKeys` where a program can make up keys, as it can when they hold a file's name. */
  constructor(maxKeys = Number.POSITIVE_INFINITY) {
    this.#maxKeys = maxKeys;
  }

  /** No further key will count as new. */
  get isFull(): boolean {
    return this.keys.length >= this.#maxKeys;
  }

  /** True only the first time that it is given this key. */
  isFirst(key: string): boolean {
    if (this.isFull || this.keys.includes(key)) return false;
    this.keys = Object.freeze([...this.keys, key]);
    return true;
  }
}
