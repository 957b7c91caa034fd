import { type Activation, CallStack } from './call-stack.ts';
import type { Functions } from './functions.ts';
import type { ReturnPath, TargetCpu, Unwatch } from './target.ts';

const MAX_CALLS = 200;

type Guess = Omit<Activation, 'outer'>;

/**
 * Works out the call stack from the present state alone. Each function's code is followed to the
 * address that it would return to. That address is accepted only if it comes just after a call of
 * the same function.
 */
export function unwind(cpu: TargetCpu, functions: Functions): CallStack {
  const found: Guess[] = [];
  const stack = new CallStack();
  let [pc, paths] = [cpu.pc, cpu.returns()];
  for (;;) {
    const owner = functions.ownerOf(pc);
    const callers = functions.callersOf(owner);
    const isOutermost = owner === cpu.code.roots[0] && callers.length === 0;
    const back = isOutermost ? undefined : firstPlausible(paths, pc, functions);
    // A function that never returns, or has lost its return address, may have only one caller.
    const only = callers.length === 1 && !found.some(({ site }) => site === callers[0]);
    stack.whole = !back && callers.length === 0;
    if ((!back && !only) || found.length === MAX_CALLS) break;

    pc = back?.site ?? callers[0];
    paths = back?.path.outer() ?? [];
    found.push({
      site: pc,
      target: null,
      returnsTo: back?.path.to ?? cpu.code.at(pc)?.returnsTo ?? pc,
      sp: back?.path.sp ?? Number.NaN,
      interrupt: back?.path.interrupt ?? false,
      made: null,
    });
  }
  for (const call of found.reverse()) stack.enter(call);
  return stack;
}

/** Keeps a stack up to date, and unwinds again if a return shows its outer calls to be wrong. */
export function followCalls(
  cpu: TargetCpu,
  functions: Functions,
  stack: CallStack,
  moved?: () => unknown,
): Unwatch {
  stack.onUnmatchedReturn = (from, to) => {
    const isKnown = stack.top ? stack.top.made !== null : stack.whole;
    if (isKnown || functions.callBehind(from, to) === undefined) return;
    const { top, whole } = unwind(cpu, functions);
    Object.assign(stack, { top, whole, depth: stack.depth - 1 });
  };
  return cpu.watchCalls(stack, moved);
}

function firstPlausible(
  paths: Iterable<ReturnPath>,
  pc: number,
  functions: Functions,
): { path: ReturnPath; site: number } | undefined {
  for (const path of paths) {
    const site = path.interrupt ? path.to : functions.callBehind(pc, path.to);
    if (site !== undefined) return { path, site };
  }
  return undefined;
}
