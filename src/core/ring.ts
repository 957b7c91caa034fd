/** A queue of integers in a fixed array. Its head and tail indexes rotate; no item ever moves. */
export class Ring {
  length = 0;
  private readonly items: Int32Array;
  private tailIndex = 0;

  constructor(capacity: number) {
    this.items = new Int32Array(capacity);
  }

  get full(): boolean {
    return this.length === this.items.length;
  }

  /** The newest item. */
  get head(): number {
    return this.at(this.length - 1);
  }

  /** The oldest item. */
  get tail(): number {
    return this.at(0);
  }

  /** Counts from the tail, which is 0. */
  at(index: number): number {
    if (index < 0 || index >= this.length) throw new RangeError(`The ring has no item ${index}.`);
    return this.items[(this.tailIndex + index) % this.items.length];
  }

  /** Adds a new head. */
  push(item: number): void {
    if (this.full) throw new RangeError('The ring is full.');
    this.items[(this.tailIndex + this.length++) % this.items.length] = item;
  }

  /** Takes the tail off. */
  shift(): number {
    const { tail } = this;
    this.tailIndex = (this.tailIndex + 1) % this.items.length;
    this.length--;
    return tail;
  }

  clear(): void {
    this.length = 0;
  }
}
