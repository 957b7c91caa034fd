/**
 * Loads and stores in compiled code. Each site has a window of its own in the arena. One comparison
 * checks range and alignment, and a miss leaves the region. So compiled code knows nothing of hooks
 * or of how far memory has grown, and never goes stale.
 */
import { type Access, SITE_BYTES, SITE_SLOTS, SITES } from '../cpu/arena.ts';
import { assign, cell, declare, i32, local, lookUp, op, setCell, type Wat } from '../cpu/lower.ts';
import type { Memory } from '../cpu/memory.ts';
import type { Size } from '../instructions/semantics.ts';
import { constantOf, fold, splitSum } from './fold.ts';

/** Accesses from one register, this close together, share a check. */
const WIDEST_SPAN = 1024;
const MOST_READ_EARLY = 4;

// A site's window: the lowest value of its register that fits, how many aligned values do, and what
// to add to one for the offset in the arena of the site's first address.
const START = 0;
const LIMIT = 4;
const SHIFT = 8;

export interface Site {
  /** The instruction that makes the check. */
  readonly at: number;
  readonly access: Access;
  readonly size: Size;
  /** The first address is the number of a register plus `lowest`. A fixed one uses `$zero`. */
  readonly register: number;
  lowest: number;
  /** From the first address to the last. */
  span: number;
  /** Where its window is kept. */
  home: number;
}

/** Gives out the homes of windows, the same one to the same site however often it is compiled. */
export class Homes {
  readonly #homes = new Map<string, number>();

  get bytes(): number {
    return this.#homes.size * SITE_BYTES;
  }

  hasRoomFor(sites: number): boolean {
    return this.#homes.size + sites <= SITE_SLOTS;
  }

  of({ at, access, size, register, lowest, span }: Site): number {
    const key = `${access} ${size} ${register === 0 ? lowest : `${at} ${lowest} ${span}`}`;
    const home = this.#homes.get(key) ?? SITES + this.bytes;
    this.#homes.set(key, home);
    return home;
  }
}

/** An access as the translator meets it. */
export interface Request {
  readonly at: number;
  readonly access: Access;
  readonly size: Size;
  readonly address: Wat;
  /** The instruction's base register. */
  readonly register: number;
  /** Leaves the region before the instruction if the test is true. */
  leave(test: Wat): Wat;
  /** Does so too, and has the instruction's sites refilled. */
  miss(test: Wat): Wat;
}

/** Code that is handed out at once, and filled in when its group is whole. */
type Draft = Wat[number][];

interface Group {
  readonly site: Site;
  readonly base: Wat;
  readonly request: Request;
  readonly check: Draft;
  readonly members: { offset: number; operands: Draft }[];
  /** Where its window is read, if that is ahead of a loop. */
  early?: Draft;
}

/** The sites of one region. */
export class Sites {
  readonly all: Site[] = [];
  readonly #memory: Memory;
  readonly #homes: Homes;
  readonly #roaming: ReadonlySet<number>;
  readonly #groups: Group[] = [];
  /** Those that a later access of the block may yet join. */
  #open: Group[] = [];

  /** The instructions in `roaming` change windows often, so they do so without leaving. */
  constructor(memory: Memory, homes: Homes, roaming: ReadonlySet<number>) {
    this.#memory = memory;
    this.#homes = homes;
    this.#roaming = roaming;
  }

  /** The code for a WebAssembly load or store, such as `i32.load`, with its check. */
  access(request: Request, name: string, ...value: Wat[]): Wat[] {
    const { at, access, size, register } = request;
    const address = fold(request.address);
    const fixed = constantOf(address);
    const place = fixed === undefined ? undefined : this.#memory.offsetOf(fixed >>> 0);
    const roams = this.#roaming.has(at);
    if (fixed !== undefined && place !== undefined && fixed % size === 0 && !roams) {
      const site = this.#settle({ at, access, size, register: 0, lowest: fixed, span: 0, home: 0 });
      return [request.miss(['i32.eqz', cell(site.home + LIMIT)]), [name, i32(place), ...value]];
    }
    const [base, offset] = splitSum(address);
    if (base[0] !== 'local.get') {
      const found = lookUp(access, size, address);
      return [...found.find, request.leave(['i32.eqz', found.hit]), [name, found.offset, ...value]];
    }

    const check: Draft = ['block'];
    let group = this.#open.find(({ site }) => !roams && joins(site, request, offset));
    if (!group) {
      const site = { at, access, size, register, lowest: offset, span: 0, home: 0 };
      group = { site, base, request, check, members: [] };
      this.#groups.push(group);
      if (!roams) this.#open.push(group);
    }
    const { site } = group;
    const highest = Math.max(site.lowest + site.span, offset);
    site.lowest = Math.min(site.lowest, offset);
    site.span = highest - site.lowest;
    const operands = [name, local(`$place${this.#groups.lastIndexOf(group)}`), ...value];
    group.members.push({ offset, operands });
    return group.check === check ? [check, operands] : [operands];
  }

  /** After a register has changed, or without one, at the end of a block. */
  close(register?: number): void {
    this.#open = this.#open.filter(
      ({ site }) => register !== undefined && site.register !== register,
    );
  }

  /** An innermost loop, with its windows read ahead of it if there are registers enough. */
  around(loop: () => Wat): Wat[] {
    const first = this.#groups.length;
    const code = loop();
    const early: Draft = ['block'];
    const groups = this.#groups.slice(first).filter(({ site }) => !this.#roaming.has(site.at));
    for (const group of groups.length <= MOST_READ_EARLY ? groups : []) group.early = early;
    return [early, code];
  }

  /** Fills in the checks, and declares the locals that they use. */
  finish(): Wat[] {
    return this.#groups.flatMap((group, i) => {
      const { site, base, request, check, members, early } = group;
      const { at, home, lowest, size } = this.#settle(site);
      const locals = [`$place${i}`];
      const [start, limit, shift] = [START, LIMIT, SHIFT].map((part) => {
        if (!early) return cell(home + part);
        const name = `$window${i}.${part}`;
        locals.push(name);
        early.push(assign(name, cell(home + part)));
        return local(name);
      });
      const inside = op('sub', base, start);
      const outside = op('ge_u', size === 1 ? inside : op('rotr', inside, Math.log2(size)), limit);
      check.push(
        this.#roaming.has(at) ? ['if', outside, ['then', ...move(group)]] : request.miss(outside),
        assign(`$place${i}`, op('add', base, shift)),
      );
      for (const { offset, operands } of members)
        operands.splice(1, 0, `offset=${offset - lowest}`);
      return declare('local', locals.join(' '));
    });
  }

  #settle(site: Site): Site {
    site.home = this.#homes.of(site);
    this.all.push(site);
    return site;
  }
}

/** As `refill` does, but from the interpreter's table. */
function move({ site, base, request }: Group): Wat[] {
  const { access, size, lowest, home } = site;
  const { find, hit, start, limit, offset } = lookUp(access, size, op('add', base, lowest));
  return [
    ...find,
    request.leave(['i32.eqz', hit]),
    setCell(home + START, op('sub', start, lowest)),
    setCell(home + LIMIT, limit),
    setCell(home + SHIFT, op('sub', offset, base)),
  ];
}

function joins(site: Site, { access, size, register }: Request, offset: number): boolean {
  const alike = site.access === access && site.size === size && site.register === register;
  const span = Math.max(site.lowest + site.span, offset) - Math.min(site.lowest, offset);
  return alike && (offset - site.lowest) % size === 0 && span <= WIDEST_SPAN;
}

/**
 * Gives a site that has missed the window that it needs. Says whether the miss was one that comes
 * again, unlike a first one or one as memory grows.
 */
export function refill(site: Site, memory: Memory, cells: Uint32Array): boolean {
  const { access, register, home, lowest, span, size } = site;
  const address = (cells[register] + lowest) >>> 0;
  const window = memory.windowAt(access, address);
  if (!window) return access === 'load' || !memory.isUnreached(address);
  const before = (cells[(home + START) / 4] + lowest) >>> 0;
  const moved = cells[(home + LIMIT) / 4] > 0 && (before < window.start || before >= window.end);
  cells[(home + START) / 4] = window.start - lowest;
  cells[(home + LIMIT) / 4] = Math.max(0, window.end - window.start - span) / size;
  cells[(home + SHIFT) / 4] = window.offset - window.start + lowest;
  return moved;
}
