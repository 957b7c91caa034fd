/** Whether a program was written for delayed branching. */
import type { Doubt } from '../../../core/settings.ts';
import { SP, V0 } from '../registers.ts';
import { type FlowGraph, type FlowNode, isJump, isReturn } from './flow.ts';
import type { SourceOutline } from './outline.ts';

const MENTIONS_DELAY = /delay(ed)?[ _-]?(slot|branch)|branch[ _-]?delay/i;
const NEGATION = /\b(no|not|without|off|disabled?|unchecked|never)\b|n't/i;

export interface DelayFinding {
  /** Why delayed branching is turned on. If absent, the program runs as it stands. */
  readonly evidence?: string;
  readonly doubt?: Doubt;
}

/**
 * Code for delayed branching puts work straight after its jumps. But that may be dead code in a
 * program that is right as it stands, so it takes a second sign to turn the setting on.
 */
export function findDelaySlots(
  flow: FlowGraph,
  files: readonly SourceOutline[],
  endsInTrial: (delayedBranching: boolean) => boolean,
): DelayFinding {
  const slots = filledSlots(flow);
  const work = slots.filter(({ word }) => word !== 0);
  if (work.length === 0) return {};
  const remarks = files.flatMap(({ comments }) => comments.filter((c) => MENTIONS_DELAY.test(c)));
  if (remarks.length > 0 && remarks.every((remark) => NEGATION.test(remark))) return {};
  const isDeclared = files.some(({ code }) => /\.set[ \t]+noreorder/i.test(code));
  const isMentioned = remarks.length > 0 && !remarks.some((remark) => NEGATION.test(remark));
  const pattern = 'it puts work straight after its jumps';
  if (isDeclared || isMentioned) return { evidence: `${pattern}, and its source says why` };

  const endsFunction = ({ address, writes }: FlowNode): boolean =>
    isReturn(flow.at(address - 4) as FlowNode) && (writes & ((1 << SP) | (1 << V0))) !== 0;
  const isPadded = work.length < slots.length;
  if (work.length < 2 && !isPadded) return {};
  let sign: string | undefined;
  if (work.length < 2) sign = undefined;
  else if (isPadded) sign = 'a nop where it has none';
  else if (work.some(endsFunction)) sign = 'a function ends after its return';
  else if (!endsInTrial(false) && endsInTrial(true)) sign = 'a trial run ends only if that is run';
  const reason =
    'The program has an instruction after nearly every jump, and does not say whether it is ' +
    `meant for delayed branching. It was run with that ${sign ? 'on' : 'off'}.`;
  return { evidence: sign && `${pattern}, and ${sign}`, doubt: { others: [!sign], reason } };
}

/** The lone, unlabelled instructions that follow jumps, if nearly every jump has one. */
function filledSlots(flow: FlowGraph): FlowNode[] {
  const labelled = new Set(flow.image.symbols.map(({ address }) => address));
  const jumps = flow.steps.filter(isJump);
  const slots = jumps.flatMap(({ address }) => {
    const [slot, next] = [flow.at(address + 4), flow.at(address + 8)];
    // More than one instruction there is plain dead code.
    const isAlone = !next || labelled.has(next.address);
    return slot && isAlone && !labelled.has(slot.address) && !isJump(slot) ? [slot] : [];
  });
  return slots.length >= 0.9 * jumps.length ? slots : [];
}
