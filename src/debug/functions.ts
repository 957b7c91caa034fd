import type { TargetCode } from './target.ts';

/** The functions of a program, as its calls show them. Each is known by its first address. */
export class Functions {
  readonly #code: TargetCode;
  /** For each function, the addresses of the calls to it. */
  readonly #callers = new Map<number, number[]>();
  readonly #owners = new Map<number, number>();
  /** Each call, by the address that it comes back to. */
  readonly #calls = new Map<number, number>();
  readonly #bodies = new Map<number, ReadonlySet<number>>();
  readonly #entries: readonly number[];

  constructor(code: TargetCode) {
    this.#code = code;
    const reached = new Set<number>();
    for (const root of code.roots) this.#discover(root, reached);
    // Any other label is dead code, or is reached through a register.
    const unreached = new Set<number>();
    for (const label of code.labels.keys()) {
      if (reached.has(label)) continue;
      unreached.add(label);
      this.#discover(label, reached);
    }
    const isSure = (entry: number): boolean =>
      !unreached.has(entry) || this.callersOf(entry).length > 0;
    const sure = [...this.#callers.keys()].filter(isSure);
    const entries = sure.toSorted((a, b) => a - b);
    this.#entries = entries;
    // Code that several functions jump to belongs to the one that it lies in, or else the first.
    for (const [i, entry] of entries.entries()) {
      const end = entries[i + 1] ?? Number.POSITIVE_INFINITY;
      this.#assignOwner(entry, (address) => address > entry && address < end);
    }
    for (const entry of [...sure, ...unreached]) {
      this.#assignOwner(entry, (address) => (this.#owners.get(address) ?? entry) === entry);
    }
  }

  ownerOf(address: number): number {
    return (
      this.#owners.get(address) ?? this.#entries.findLast((each) => each <= address) ?? address
    );
  }

  name(entry: number): string {
    return this.#code.labels.get(entry) ?? this.#code.hex(entry);
  }

  callersOf(entry: number): readonly number[] {
    return this.#callers.get(entry) ?? [];
  }

  /** The call that comes back to `to`, if it could have led to the instruction at `from`. */
  callBehind(from: number, to: number): number | undefined {
    const site = this.#calls.get(to);
    if (site === undefined) return undefined;
    const target = this.#code.at(site)?.calls;
    if (typeof target !== 'number') return site;
    const body = this.#bodies.get(target) ?? this.#reachableFrom(target, () => true);
    this.#bodies.set(target, body);
    // A jump through a register may lead to any function that nothing calls.
    const isIndirect = (): boolean =>
      this.callersOf(this.ownerOf(from)).length === 0 && this.ownerOf(from) !== this.ownerOf(site);
    return body.has(from) || isIndirect() ? site : undefined;
  }

  #discover(root: number, reached: Set<number>): void {
    this.#callers.set(root, this.#callers.get(root) ?? []);
    const waiting = [root];
    for (const address of waiting) {
      const instruction = reached.has(address) ? undefined : this.#code.at(address);
      if (!instruction) continue;
      const { next, calls, returnsTo } = instruction;
      reached.add(address);
      waiting.push(...next);
      if (returnsTo !== undefined) this.#calls.set(returnsTo, address);
      if (typeof calls !== 'number') continue;
      const callers = this.#callers.get(calls) ?? [];
      callers.push(address);
      this.#callers.set(calls, callers);
      waiting.push(calls);
    }
  }

  #assignOwner(entry: number, isFree: (address: number) => boolean): void {
    for (const address of this.#reachableFrom(entry, isFree)) this.#owners.set(address, entry);
  }

  #reachableFrom(entry: number, mayEnter: (address: number) => boolean): ReadonlySet<number> {
    const body = new Set([entry]);
    for (const address of body) {
      for (const next of this.#code.at(address)?.next ?? []) if (mayEnter(next)) body.add(next);
    }
    return body;
  }
}
