import { forEachDataWord } from '../image.ts';
import { RA, SP } from '../registers.ts';
import { type FlowGraph, type FlowNode, isCall, isLoad, isReturn, isStore } from './flow.ts';

/** Follows `main`, stepping over its calls, to a `jr $ra` that would go back to its caller. */
export function walkMain(
  flow: FlowGraph,
): { returnsAt?: FlowNode; savesReturnAddress: boolean } | undefined {
  const main = flow.image.symbols.find(({ name, kind }) => name === 'main' && kind === 'text');
  const start = flow.at(main?.address);
  if (!start) return undefined;
  // Start-up code of the program's own may call `main`, and then MARS runs it too.
  const top = reachable(flow, flow.at(flow.image.entry));
  if (!top.has(start) && [...top].some((step) => isCall(step) && step.target === start.address)) {
    return undefined;
  }
  const [intact, lost] = [new Set<FlowNode>(), new Set<FlowNode>()];
  const paths = [{ step: start, isIntact: true }];
  for (const { step, isIntact } of paths) {
    const seen = isIntact ? intact : lost;
    if (seen.has(step)) continue;
    seen.add(step);
    const after = !isCall(step) && (isIntact || (step.writes & (1 << RA)) !== 0);
    const successors = isIndirectJump(step) ? jumpTable(flow) : flow.after(step);
    paths.push(...successors.map((next) => ({ step: next, isIntact: after })));
  }
  const firstCall = [...intact].find(isCall)?.address ?? Number.POSITIVE_INFINITY;
  return {
    returnsAt: [...intact].find(isReturn),
    savesReturnAddress: [...intact].some(
      (step) => isStore(step) && step.rt === RA && step.rs === SP && step.address < firstCall,
    ),
  };
}

const isIndirectJump = (step: FlowNode): boolean => step.op === 'jr' && !isReturn(step);

/**
 * The instructions whose addresses are in the data. Empty unless they can only be the cases of
 * one switch: a second switch, `jalr` or a hand-made call could use them too.
 */
function jumpTable(flow: FlowGraph): FlowNode[] {
  const setsReturn = (step: FlowNode): boolean =>
    (step.writes & (1 << RA)) !== 0 && !isCall(step) && !isLoad(step);
  const users = flow.steps.filter(
    (step) => isIndirectJump(step) || step.op === 'jalr' || setsReturn(step),
  );
  if (users.length > 1) return [];
  const cases = new Set<FlowNode>();
  forEachDataWord(flow.image, (word) => {
    // In a compact layout, a small number looks like the address of an instruction.
    const step = word > 0xffff && flow.at(word);
    if (step) cases.add(step);
  });
  return [...cases];
}

function reachable(flow: FlowGraph, start: FlowNode | undefined): Set<FlowNode> {
  const steps = new Set(start && [start]);
  for (const step of steps) for (const next of flow.after(step)) steps.add(next);
  return steps;
}
