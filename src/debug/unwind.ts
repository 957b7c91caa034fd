import { type Activation, CallStack } from './calls.ts';
import type { Functions } from './functions.ts';
import type { Cpu, Return, Unwatch } from './probe.ts';

const MAX_CALLS = 200;

type Guess = Omit<Activation, 'outer'>;

/**
 * Works out the calls under way from the present state alone. Each function is followed to where it
 * would return, and that counts only if a call of this very function stands there.
 */
export function unwind(cpu: Cpu, functions: Functions): CallStack {
  const found: Guess[] = [];
  const stack = new CallStack();
  let [pc, ways] = [cpu.pc, cpu.returns()];
  for (;;) {
    const owner = functions.ownerOf(pc);
    const callers = functions.callersOf(owner);
    const isOutermost = owner === cpu.code.roots[0] && callers.length === 0;
    const back = isOutermost ? undefined : firstSound(ways, pc, functions);
    // A function that never returns, or has lost its way back, may have only one caller.
    const only = callers.length === 1 && !found.some(({ site }) => site === callers[0]);
    stack.whole = !back && callers.length === 0;
    if ((!back && !only) || found.length === MAX_CALLS) break;

    pc = back?.site ?? callers[0];
    ways = back?.way.outer() ?? [];
    found.push({
      site: pc,
      target: null,
      returnsTo: back?.way.to ?? cpu.code.at(pc)?.returnsTo ?? pc,
      sp: back?.way.sp ?? Number.NaN,
      interrupt: back?.way.interrupt ?? false,
      made: null,
    });
  }
  for (const call of found.reverse()) stack.enter(call);
  return stack;
}

/** Keeps a stack up to date, and works its lower part out again if that proves wrong. */
export function followCalls(
  cpu: Cpu,
  functions: Functions,
  stack: CallStack,
  moved?: () => unknown,
): Unwatch {
  stack.stray = (from, to) => {
    const isKnown = stack.top ? stack.top.made !== null : stack.whole;
    if (isKnown || functions.callBehind(from, to) === undefined) return;
    const { top, whole } = unwind(cpu, functions);
    Object.assign(stack, { top, whole, depth: stack.depth - 1 });
  };
  return cpu.watchCalls(stack, moved);
}

function firstSound(
  ways: Iterable<Return>,
  pc: number,
  functions: Functions,
): { way: Return; site: number } | undefined {
  for (const way of ways) {
    const site = way.interrupt ? way.to : functions.callBehind(pc, way.to);
    if (site !== undefined) return { way, site };
  }
  return undefined;
}
