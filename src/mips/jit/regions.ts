/** Chooses what to compile: the warm instructions, in regions that keep busy paths inside them. */
import type { Code, Instruction } from '../cpu/code.ts';
import { isCall, may } from '../instructions/usage.ts';

/** V8's time to optimise a function grows faster than its length. */
const LARGEST_REGION = 600;

/** Where an instruction can lead. */
export interface Ways {
  /** It may jump: to `destination`, or without one to an address in a register. */
  readonly jumps: boolean;
  readonly destination: number | undefined;
  /** The next instruction, unless it always jumps. */
  readonly next: number | undefined;
  /** For a call, the address that it comes back to. */
  readonly back: number | undefined;
}

export function waysOf(instruction: Instruction, delayed: boolean): Ways {
  const { address, form } = instruction;
  const always = form?.effects.some(({ kind }) => kind === 'jump' || kind === 'resume');
  return {
    jumps: may(instruction, 'jump'),
    destination: form?.operands.at(-1)?.kind.endsWith('Label')
      ? instruction.destination
      : undefined,
    next: always ? undefined : address + 4,
    back: isCall(instruction) ? address + (delayed ? 8 : 4) : undefined,
  };
}

/**
 * The interpreter keeps whatever calls out, and whatever its caller must hear of: a jump to itself,
 * and a step out of the text segment.
 */
export function compiles(instruction: Instruction, code: Code, delayed: boolean): boolean {
  const { address, form } = instruction;
  if (!form || may(instruction, 'syscall') || may(instruction, 'resume')) return false;
  if (!code.holds(address + 8)) return false;
  const { destination } = waysOf(instruction, delayed);
  if (destination === undefined) return true;
  const itself = destination === address + (delayed ? 4 : 0);
  return !itself && destination % 4 === 0 && code.holds(destination);
}

export interface Warm {
  readonly instruction: Instruction;
  readonly heat: number;
}

/** Joins neighbours, the hottest first, while they fit. Each region is in address order. */
export function partition(warm: readonly Warm[], delayed: boolean): Instruction[][] {
  const indexes = new Map(warm.map(({ instruction }, i) => [instruction.address, i]));
  const links: { from: number; to: number; weight: number }[] = [];
  warm.forEach(({ instruction, heat }, from) => {
    const { jumps, destination, next, back } = waysOf(instruction, delayed);
    for (const address of [delayed ? instruction.address + 4 : next, back, destination]) {
      const to = indexes.get(address ?? -1);
      if (to === undefined) continue;
      // Of links that are as hot as each other, a straight line is the last to be cut.
      const bonus = jumps ? (address === destination ? 0 : 0.25) : 0.5;
      links.push({ from, to, weight: Math.min(heat, warm[to].heat) + bonus });
    }
  });

  const groups = warm.map((_, i) => [i]);
  for (const { from, to } of links.sort((a, b) => b.weight - a.weight)) {
    const [a, b] = [groups[from], groups[to]];
    const small = a.length < b.length ? a : b;
    const large = small === a ? b : a;
    if (small === large || small.length + large.length > LARGEST_REGION) continue;
    for (const member of small) groups[member] = large;
    large.push(...small);
  }
  return [...new Set(groups)].map((group) =>
    group.sort((a, b) => a - b).map((i) => warm[i].instruction),
  );
}

/** As many of these regions as fit in one. */
export function pool(regions: readonly Instruction[][]): Instruction[] {
  const all: Instruction[] = [];
  for (const region of regions) {
    if (all.length + region.length <= LARGEST_REGION) all.push(...region);
  }
  return all.sort((a, b) => a.address - b.address);
}

/** Where a region is reached from another, or from an instruction that the interpreter keeps. */
export function arrivalsIn(
  regions: readonly Instruction[][],
  code: Code,
  delayed: boolean,
): Set<number> {
  const arrivals = new Set<number>();
  for (const region of regions) {
    const inside = new Set(region.map(({ address }) => address));
    for (const instruction of region) {
      const { destination, next, back } = waysOf(instruction, delayed);
      const kept = !compiles(instruction, code, delayed);
      for (const address of [destination, next, back]) {
        if (address !== undefined && (kept || !inside.has(address))) arrivals.add(address);
      }
    }
  }
  return arrivals;
}
