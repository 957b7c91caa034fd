import { ticksToMs } from '../core/machine.ts';
import { Random } from '../core/random.ts';
import type { Profile } from './api.ts';
import type { Activation, CallStack } from './call-stack.ts';
import type { Functions } from './functions.ts';
import { combineUnwatches, type Run, type RunPosition, type Task, withWatch } from './run.ts';
import type { SourceMap } from './source-map.ts';
import type { TargetCpu } from './target.ts';
import { followCalls, unwind } from './unwind.ts';

/** Up to this many instructions are counted one by one. */
const MAX_COUNTED = 1_000_000;
const SAMPLES = 40_000;

export interface Profiled {
  readonly functions: Functions;
  readonly map: SourceMap;
  stackAt(moment: RunPosition): Task<CallStack>;
}

/** How often each instruction ran, under each set of callers. */
class InstructionCounts {
  total = 0;
  readonly counts = new Map<readonly number[], Map<number, number>>();
  readonly #functions: Functions;
  readonly #callers = new WeakMap<Activation, readonly number[]>();
  readonly #sets = new Map<string, readonly number[]>([['', []]]);

  constructor(functions: Functions) {
    this.#functions = functions;
  }

  add(address: number, top: Activation | null): void {
    const callers = (top && this.#callers.get(top)) ?? this.#callersOf(top);
    const counts = this.counts.get(callers) ?? new Map<number, number>();
    this.counts.set(callers, counts.set(address, (counts.get(address) ?? 0) + 1));
    this.total++;
  }

  /** The functions that made these calls, each once, so that recursion is not counted twice. */
  #callersOf(top: Activation | null): readonly number[] {
    const fresh: Activation[] = [];
    let call = top;
    for (; call && !this.#callers.has(call); call = call.outer) fresh.push(call);
    let callers = (call ? this.#callers.get(call) : this.#sets.get('')) as readonly number[];
    for (const each of fresh.reverse()) {
      const all = [...new Set([...callers, this.#functions.ownerOf(each.site)])];
      callers = this.#sets.get(all.join()) ?? all;
      this.#sets.set(all.join(), callers);
      this.#callers.set(each, callers);
    }
    return callers;
  }
}

/** Runs part of the past again, and reports where its time went. */
export function* profile(
  replica: Run,
  from: number,
  to: RunPosition,
  program: Profiled,
): Task<Profile> {
  const { functions } = program;
  const { machine } = replica;
  const cpu = replica.target.cpu as TargetCpu;
  const executed = new InstructionCounts(functions);
  yield* replica.seek(from);
  const instructions = to.instructions - replica.moment.instructions;
  const exact = instructions <= MAX_COUNTED;
  if (exact) {
    const stack = yield* program.stackAt(replica.moment);
    let counted = -1;
    const count = (address: number): void => {
      // A system call that waits for input starts more than once.
      const number = machine.instructions as number;
      if (number > counted && number < to.instructions) executed.add(address, stack.top);
      counted = number;
    };
    const unwatch = combineUnwatches(followCalls(cpu, functions, stack), cpu.watchCode(count));
    yield* withWatch(unwatch, replica.runTo(to.tick));
  } else {
    // Sample intervals are exponential, so every tick is equally likely to be sampled.
    const random = new Random(1);
    while (replica.isShortOf(to.tick)) {
      const gap = Math.floor((-Math.log(1 - random.bits(30) / 2 ** 30) * instructions) / SAMPLES);
      replica.slice(to.tick, gap);
      const [{ pc }, before] = [cpu, machine.instructions];
      const { top } =
        replica.target.idleUntil <= machine.now ? unwind(cpu, functions) : { top: null };
      replica.timeline.run(Math.min(to.tick, machine.now + 1));
      if (machine.instructions !== before) executed.add(pc, top);
      yield (machine.now - from) / (to.tick - from);
    }
  }
  const share = instructions / Math.max(1, executed.total);
  return {
    fromMs: ticksToMs(machine, from),
    toMs: ticksToMs(machine, to.tick),
    exact,
    ...summarise(executed, share, replica, program),
  };
}

function summarise(
  executed: InstructionCounts,
  share: number,
  { machine, target }: Run,
  { functions, map }: Profiled,
): Pick<Profile, 'busyMs' | 'lines' | 'functions'> {
  const { code } = target.cpu as TargetCpu;
  const lines = new Map<string, { file: string; line: number; ms: number; runs: number }>();
  const [self, total] = [new Map<number, number>(), new Map<number, number>()];
  let busyMs = 0;
  for (const [callers, counts] of executed.counts) {
    for (const [address, count] of counts) {
      const ms = ticksToMs(machine, count * share * (code.at(address)?.ticks ?? 1));
      const owner = functions.ownerOf(address);
      busyMs += ms;
      self.set(owner, (self.get(owner) ?? 0) + ms);
      for (const each of new Set([owner, ...callers])) total.set(each, (total.get(each) ?? 0) + ms);
      for (const { file, line, first } of code.statementsAt(address)) {
        const sum = lines.get(`${line} ${file}`) ?? { file, line, ms: 0, runs: 0 };
        sum.ms += ms;
        if (first) sum.runs += Math.round(count * share);
        lines.set(`${line} ${file}`, sum);
      }
    }
  }
  return {
    busyMs,
    lines: [...lines.values()].sort((a, b) => b.ms - a.ms),
    functions: [...total]
      .map(([entry, totalMs]) => {
        const selfMs = self.get(entry) ?? 0;
        return { name: functions.name(entry), site: map.site(entry), selfMs, totalMs };
      })
      .sort((a, b) => b.selfMs - a.selfMs),
  };
}
