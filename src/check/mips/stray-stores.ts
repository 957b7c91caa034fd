/** Finds a function's stores to memory that is not its to change. */

import { lineName, placeOf } from '../../machines/mips/image.ts';
import { hex, type Range, within } from '../../machines/mips/layout.ts';
import type { MipsMachine } from '../../machines/mips/machine.ts';
import { A0 } from '../../machines/mips/registers.ts';
import { SBRK } from '../../machines/mips/system/services.ts';
import type { CallFrame } from './call-frame.ts';

/** A stray store within this many bytes of an argument is described relative to that argument. */
const NEAR = 16;

export interface StorePolicy {
  readonly frame: CallFrame;
  /** The results that the case expects, and what it says that the function may write. */
  readonly allowed: readonly Range[];
  /** The labels that the case names. Of these, only what is `allowed` may be written. */
  readonly labels: ReadonlySet<number>;
  readonly suppliedFiles: ReadonlySet<string>;
}

/** The memory from a label to the next one. */
export function extentOf({ image }: MipsMachine, start: number): Range {
  const later = image.symbols.map(({ address }) => address).filter((address) => address > start);
  return { start, end: Math.min(Math.max(image.dataEnd, start), ...later) };
}

/**
 * Watches from now on. The function may also write its own stack frames, the heap that it asks for
 * and the student's own variables. The result stops the watch and describes the first stray store.
 */
export function watchStores(machine: MipsMachine, policy: StorePolicy): () => string | undefined {
  const { image, cpu } = machine;
  const { data, stack, heapBase, compact } = image.layout;
  const { frame, labels, suppliedFiles } = policy;
  const variables = image.symbols
    .filter(({ kind, file }) => kind === 'data' && !suppliedFiles.has(file))
    .filter(({ address }) => !labels.has(address))
    .map(({ address }) => extentOf(machine, address));
  const heap = { start: heapBase, end: heapBase };
  const frames = { start: stack.start, end: frame.stackEnd };
  const allowed = [frames, heap, ...policy.allowed, ...variables];
  let first: string | undefined;
  const unwatch = machine.watch({
    ranges: compact ? [data] : [data, { start: frame.stackEnd, end: stack.end }],
    syscall(service) {
      if (service === SBRK) heap.end += Math.ceil(cpu.registers[A0] / 4) * 4;
    },
    store(address, size) {
      const fits = (range: Range): boolean => within(range, address) && address + size <= range.end;
      if (first || allowed.some(fits)) return;
      const line = lineName(placeOf(image, cpu.pc), undefined);
      first = `On ${line} it stores ${describeAddress(machine, frame, address, size)}, which it may not change.`;
    },
  });
  return () => {
    unwatch();
    return first;
  };
}

function describeAddress(
  machine: MipsMachine,
  frame: CallFrame,
  address: number,
  size: number,
): string {
  const near = (margin: number): number =>
    frame.arguments.findIndex(
      (range) => range && address >= range.start - margin && address < range.end + NEAR,
    );
  const index = near(0) >= 0 ? near(0) : near(NEAR);
  const argument = frame.arguments[index];
  if (argument) {
    const side =
      address < argument.start
        ? 'before'
        : address + size > argument.end
          ? 'past the end of'
          : 'into';
    return `${side} argument ${index + 1}`;
  }
  const { symbols, layout } = machine.image;
  if (address >= frame.stackEnd && within(layout.stack, address)) return "into its caller's stack";
  const label = symbols.find((each) => within(extentOf(machine, each.address), address));
  return label?.kind === 'data'
    ? `at byte ${address - label.address} of ${label.name}`
    : `at ${hex(address)}`;
}
