/** What a program's code shows of the MARS settings that its author used. */
import { INTERRUPT_ENABLE } from '../../../devices/input/keypad.ts';
import type { ImageSymbol } from '../image.ts';
import { LAYOUTS, type Layout, type LayoutName, within } from '../layout.ts';
import { A0, V0 } from '../registers.ts';
import {
  addressOf,
  type FlowGraph,
  type FlowNode,
  immediate,
  isCall,
  isLoad,
  isStore,
} from './flow.ts';

/** Time and random integers, whose results moved from `$a0` to `$v0` in the Pitt fork. */
const MOVED_CALLS = new Set([30, 41, 42]);
/** The answers of these moved too. */
const DIALOGS = new Set([50, 51, 52, 53, 54]);
const PRINTS_A0 = new Set([1, 11, 34, 35, 36]);
const LOOK_AHEAD = 24;

/** The calls after which the program looks for a result, by the register that it looks in. */
export function resultReaders(flow: FlowGraph): { a0: FlowNode[]; v0: FlowNode[] } {
  const calls = flow.steps.filter(
    ({ op, v0Value }) => op === 'syscall' && MOVED_CALLS.has(v0Value),
  );
  const only = (register: number, other: number): FlowNode[] =>
    calls.filter((call) => readsSoon(flow, call, register) && !readsSoon(flow, call, other));
  return { a0: only(A0, V0), v0: only(V0, A0) };
}

export function usesMovedResults(flow: FlowGraph): boolean {
  return flow.steps.some(
    ({ op, v0Value }) => op === 'syscall' && (MOVED_CALLS.has(v0Value) || DIALOGS.has(v0Value)),
  );
}

function readsSoon(flow: FlowGraph, call: FlowNode, register: number): boolean {
  const steps = new Set(flow.after(call));
  let count = 0;
  for (const step of steps) {
    if (step.reads & (1 << register) || ++count > LOOK_AHEAD) return count <= LOOK_AHEAD;
    if (step.op === 'syscall' && register === A0 && PRINTS_A0.has(step.v0Value)) return true;
    if (step.writes & (1 << register) || isCall(step) || step.op === 'syscall') continue;
    for (const next of flow.after(step)) steps.add(next);
  }
  return false;
}

export function mainOf(flow: FlowGraph, entry: string): ImageSymbol | undefined {
  const mains = flow.image.symbols.filter(({ name, kind }) => name === 'main' && kind === 'text');
  return mains.find(({ global }) => global) ?? mains.find(({ file }) => file === entry);
}

/** Whether the code at the top is meant to run first: it has no label, or it leads to `main`. */
export function startsAtTop(flow: FlowGraph, main: ImageSymbol): boolean {
  if (!flow.image.symbols.some(({ address }) => address === flow.image.entry)) return true;
  const steps = new Set([flow.at(flow.image.entry)]);
  for (const step of steps) {
    if (!step) continue;
    if (step.address === main.address || step.target === main.address) return true;
    for (const next of flow.after(step)) steps.add(next);
  }
  return false;
}

/** A load or store that can be seen to reach the program's own instructions. */
export function textAccess(flow: FlowGraph): FlowNode | undefined {
  const { text } = flow.image.layout;
  return flow.steps.find(
    (step) => (isLoad(step) || isStore(step)) && within(text, addressOf(step)),
  );
}

/** Whether the program turns on the keyboard's interrupt, and has no handler. */
export function awaitsHandler(flow: FlowGraph): boolean {
  const { devices, exceptionHandler } = flow.image.layout;
  const enables = (step: FlowNode): boolean => {
    const before = flow.at(step.address - 4);
    const value = before?.op === 'ori' ? immediate(before) : step.rtValue;
    return isStore(step) && addressOf(step) === devices.start && value === INTERRUPT_ENABLE;
  };
  return !flow.at(exceptionHandler) && flow.steps.some(enables);
}

/** The compact layout that the code needs, if it places a segment at an address only that has. */
export function compactLayout(code: string): LayoutName | undefined {
  for (const [, segment, written] of code.matchAll(/\.(text|data)[ \t]+(0x[\da-f]+|\d+)/gi)) {
    const fits = ({ text, data }: Layout): boolean =>
      within(segment.toLowerCase() === 'text' ? text : data, Number(written));
    const compact = Object.values(LAYOUTS).filter((layout) => layout.compact && fits(layout));
    const layout = compact.find(({ staticBase }) => staticBase === Number(written)) ?? compact[0];
    if (layout) return layout.name;
  }
  return undefined;
}
