/**
 * Loads and stores in compiled code. Each site has a window of its own in the arena: a start, a limit
 * and an offset. One comparison checks range and alignment, and a miss leaves the region, so compiled
 * code knows nothing of hooks or of how far memory has grown, and never goes stale.
 */
import { type Access, SITE_BYTES, SITE_SLOTS, SITES } from '../cpu/arena.ts';
import { assign, cell, i32, local, lookUp, op, type Wat } from '../cpu/lower.ts';
import type { Memory } from '../cpu/memory.ts';
import type { Size } from '../instructions/semantics.ts';
import { constantOf, fold, splitSum } from './fold.ts';

/** Accesses from one register, this close together, share a check. */
const WIDEST_SPAN = 1024;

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
    const key = `${access} ${size} ${register === 0 ? lowest : `${at} ${span}`}`;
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

interface Group {
  readonly site: Site;
  readonly base: Wat;
  readonly request: Request;
  /** Filled in once the group is whole. */
  readonly check: Wat[0][];
  readonly members: { offset: number; operands: Wat[0][] }[];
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

  /** The instructions in `roaming` have no sites, and use the interpreter's table. */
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
      return [request.miss(['i32.eqz', cell(site.home + 4)]), [name, i32(place), ...value]];
    }
    const [base, offset] = splitSum(address);
    if (base[0] !== 'local.get' || roams) {
      const found = lookUp(access, size, address);
      return [...found.find, request.leave(['i32.eqz', found.hit]), [name, found.offset, ...value]];
    }

    const check: Wat[0][] = ['block'];
    let group = this.#open.find(({ site }) => joins(site, request, offset));
    if (!group) {
      const site = { at, access, size, register, lowest: offset, span: 0, home: 0 };
      group = { site, base, request, check, members: [] };
      this.#open.push(group);
      this.#groups.push(group);
    }
    const { site } = group;
    const highest = Math.max(site.lowest + site.span, offset);
    site.lowest = Math.min(site.lowest, offset);
    site.span = highest - site.lowest;
    const operands = [name, local(`$place${this.#groups.indexOf(group)}`), ...value];
    group.members.push({ offset, operands });
    return group.check === check ? [check, operands] : [operands];
  }

  /** After a register has changed, or without one, at the end of a block. */
  close(register?: number): void {
    this.#open = this.#open.filter(
      ({ site }) => register !== undefined && site.register !== register,
    );
  }

  /** Fills in the checks, and declares the locals that they use. */
  finish(): Wat[] {
    return this.#groups.map(({ site, base, request, check, members }, i) => {
      const { home, lowest, size } = this.#settle(site);
      const inside = local('$inside');
      const turned = size === 1 ? inside : op('rotr', inside, Math.log2(size));
      check.push(
        assign('$inside', op('sub', op('add', base, lowest), cell(home))),
        request.miss(op('ge_u', turned, cell(home + 4))),
        assign(`$place${i}`, op('add', inside, cell(home + 8))),
      );
      for (const { offset, operands } of members)
        operands.splice(1, 0, `offset=${offset - lowest}`);
      return ['local', `$place${i}`, 'i32'];
    });
  }

  #settle(site: Site): Site {
    site.home = this.#homes.of(site);
    this.all.push(site);
    return site;
  }
}

function joins(site: Site, { access, size, register }: Request, offset: number): boolean {
  const alike = site.access === access && site.size === size && site.register === register;
  const span = Math.max(site.lowest + site.span, offset) - Math.min(site.lowest, offset);
  return alike && (offset - site.lowest) % size === 0 && span <= WIDEST_SPAN;
}

/** Gives a site that has missed the window that it needs. */
export function refill(site: Site, memory: Memory, cells: Uint32Array): void {
  const window = memory.windowAt(site.access, (cells[site.register] + site.lowest) >>> 0);
  if (!window) return;
  const index = site.home / 4;
  cells[index] = window.start;
  cells[index + 1] = Math.max(0, window.end - window.start - site.span) / site.size;
  cells[index + 2] = window.offset;
}
