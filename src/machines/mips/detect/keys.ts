/** Finds a program's keys, by following each load of a key to the numbers it is compared with. */

import { groupBy } from '../../../core/group-by.ts';
import type { KeyUse } from '../../../devices/input/key-labels.ts';
import { KEY_CODE } from '../../../devices/input/keypad.ts';
import { HELD_KEYS } from '../board/saturn-board.ts';
import { KEY_QUESTIONS } from '../board/tile-board.ts';
import { callChain, placeOf } from '../image.ts';
import { within } from '../layout.ts';
import { AT, SP, V0 } from '../registers.ts';
import { READ_CHARACTER } from '../system/services.ts';
import type { FlowNode } from './flow.ts';
import { addressOf, type FlowGraph, immediate, isCall, isLoad, isReturn, isStore } from './flow.ts';
import type { Outlines } from './outline.ts';

const MAX_VISITS = 20_000;
const EFFECT_STEPS = 6;
const SAVED = 0x00ff0000;

interface KeyPath {
  readonly step: FlowNode | undefined;
  /** The registers that hold the key. */
  readonly mask: number;
  /** The offset from `$sp` where it was last stored. */
  readonly slot?: number;
  readonly caller?: KeyPath;
}

export function findKeys(flow: FlowGraph, outlines: Outlines): KeyUse[] {
  const labels = new Map(flow.image.symbols.map(({ address, name }) => [address, name]));
  const commentAt = ({ address }: FlowNode): string => {
    const place = placeOf(flow.image, address);
    const { file, line } = place ? callChain(place)[0] : { file: '', line: 0 };
    return outlines.of(file).comments[line - 1] ?? '';
  };
  const useAt = (step: FlowNode, code: number): KeyUse => {
    const onMatch = step.op === 'bne' ? step.address + 4 : step.target;
    const effect = straightLineFrom(flow, flow.at(onMatch));
    const exits = effect.some((each) => each.op === 'syscall' && flow.after(each).length === 0);
    const phrases = [
      `${labels.get(onMatch ?? 0) ?? ''} ${commentAt(step)}`,
      ...effect.map((each) => `${labels.get(each.target ?? 0) ?? ''} ${commentAt(each)}`),
    ];
    return { code, phrases: exits ? [phrases[0], 'quit'] : phrases };
  };
  const { start } = flow.image.layout.devices;
  const asked = flow.steps
    .filter((step) => isStore(step) && KEY_QUESTIONS.has(addressOf(step) - start))
    .map((step) => useAt(step, step.rtValue));
  const held = flow.steps
    .filter((step) => flow.image.dialect.devices === 'saturn' && isLoad(step))
    .filter((step) => within(HELD_KEYS, addressOf(step) - start))
    .map((step) => ({
      code: addressOf(step) - start - HELD_KEYS.start,
      phrases: [commentAt(step)],
    }));
  const compared = [...comparisons(flow)].sort((a, b) => a[0].address - b[0].address);
  return [...asked, ...held, ...compared.map(([step, code]) => useAt(step, code))].filter(
    ({ code }) => code > 0 && code < 256,
  );
}

/** The first few instructions from here, as far as they are sure to run. */
function straightLineFrom(flow: FlowGraph, first: FlowNode | undefined): FlowNode[] {
  const steps: FlowNode[] = [];
  for (let step = first; step && steps.length < EFFECT_STEPS; ) {
    const next = flow.after(step);
    if (next.length > 1) break;
    steps.push(step);
    [step] = next;
  }
  return steps;
}

function comparisons(flow: FlowGraph): Map<FlowNode, number> {
  const found = new Map<FlowNode, number>();
  const paths: KeyPath[] = [];
  const loads = groupBy(flow.steps.filter(isLoad), addressOf);
  const followLoadsFrom = (address: number): void => {
    for (const load of loads.get(address) ?? []) {
      paths.push({ step: flow.at(load.address + 4), mask: 1 << load.rt });
    }
    loads.delete(address);
  };
  loads.delete(Number.NaN);
  followLoadsFrom(flow.image.layout.devices.start + KEY_CODE);
  for (const { op, v0Value, address } of flow.steps) {
    if (op !== 'syscall' || v0Value !== READ_CHARACTER) continue;
    paths.push({ step: flow.at(address + 4), mask: 1 << V0 });
  }

  const returnsOf = returnFinder(flow);
  const seen = new Set<string>();
  for (const path of paths) {
    const { step, mask, caller } = path;
    const visit = `${step?.address} ${mask} ${path.slot} ${caller?.step?.address}`;
    if (!step || seen.has(visit) || seen.size > MAX_VISITS) continue;
    seen.add(visit);
    const [inRs, inRt] = [(mask >> step.rs) & 1, (mask >> step.rt) & 1];
    if (inRs !== inRt && ['beq', 'bne', 'sub', 'subu', 'xor'].includes(step.op)) {
      const other = inRs ? step.rtValue : step.rsValue;
      if (other > 0) found.set(step, other);
    }
    if (inRt && isStore(step) && step.rs !== SP) followLoadsFrom(addressOf(step));

    const kept = step.writes & (1 << SP) ? undefined : path.slot;
    const slot = inRt && isStore(step) && step.rs === SP ? immediate(step) : kept;
    const next = { mask: keyRegistersAfter(step, mask, slot), slot, caller };
    if (next.mask === 0 && slot === undefined) continue;
    if (isReturn(step)) {
      const returnSites = caller
        ? [caller]
        : returnsOf(step).map((returnSite) => ({ step: returnSite }));
      for (const returnSite of returnSites) paths.push({ ...returnSite, mask: next.mask });
    } else if (isCall(step)) {
      const returnSite = { ...next, step: flow.at(step.address + 4) };
      paths.push({ step: flow.at(step.target), mask, caller: returnSite });
      paths.push({ ...returnSite, mask: mask & SAVED });
    } else {
      for (const each of flow.after(step)) paths.push({ ...next, step: each });
    }
  }
  return found;
}

/** The registers that hold the key after an instruction. */
function keyRegistersAfter(step: FlowNode, mask: number, slot: number | undefined): number {
  const { op, rs, rt, reads, writes } = step;
  const copies =
    (['add', 'addu', 'or'].includes(op) && (rs === 0 || rt === 0)) ||
    (['addi', 'addiu', 'ori'].includes(op) && immediate(step) === 0) ||
    // A mask or a change of case leaves it a key.
    (op === 'andi' && (immediate(step) & 0x5f) === 0x5f) ||
    (op === 'ori' && immediate(step) === 0x20);
  const restores = isLoad(step) && rs === SP && immediate(step) === slot;
  const holds = (copies && reads & mask) || restores;
  return (holds ? mask | writes : mask & ~writes) & ~(1 | (1 << AT));
}

/** For a `jr $ra`, the instructions after the calls of each function that can reach it. */
function returnFinder(flow: FlowGraph): (step: FlowNode) => FlowNode[] {
  let returnSites: Map<FlowNode, FlowNode[]> | undefined;
  const search = (): Map<FlowNode, FlowNode[]> => {
    const found = new Map<FlowNode, FlowNode[]>();
    let budget = 50 * MAX_VISITS;
    for (const [target, calls] of groupBy(flow.steps.filter(isCall), (call) => call.target)) {
      const after = calls.flatMap((call) => flow.after(call));
      const body = new Set([flow.at(target)]);
      for (const step of body) {
        if (!step || budget-- < 0) continue;
        if (isReturn(step)) found.set(step, [...(found.get(step) ?? []), ...after]);
        for (const next of flow.after(step)) body.add(next);
      }
    }
    return found;
  };
  return (step) => {
    returnSites ??= search();
    return returnSites.get(step) ?? [];
  };
}
