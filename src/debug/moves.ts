/** Finds where each kind of move ends. */
import { type Diagnostic, quote } from '../core/diagnostic.ts';
import { hasStopped, type Machine } from '../core/machine.ts';
import type { Move, SourceLine, Stop } from './api.ts';
import { type Hit, watchStops } from './breakpoints.ts';
import type { CpuContext, DebugContext } from './context.ts';
import { frameBack, frameForward } from './frames.ts';
import { nearestRun } from './nearest.ts';
import { passedBreakpoint } from './passed-breakpoint.ts';
import type { RunPosition, Task } from './run.ts';
import { STEPPED } from './run-control.ts';
import { goalOf, type StepMove, type StepPlan, stepBack, stepForward } from './steps.ts';
import type { TargetCpu } from './target.ts';
import { lastChange } from './who-drew.ts';

const START: Hit = { tick: 0, reason: 'start', message: 'This is the start of the run.' };
const ENDED: Stop = { reason: 'ended', message: 'The program has ended.' };
const RUNNING: Stop = { reason: 'running', message: '' };

const DOT_CHANGE_DETAILS = {
  shown: '',
  drafted: ' It came into view later.',
  wiped: ' It cleared the frame, and the next one did not draw the dot.',
};

function nowhere(message: string): Stop {
  return { reason: 'nowhere', message };
}

/** Returns where to stop, or else why the machine stays where it is. */
export function* destination(context: DebugContext, move: Move): Task<Hit | Stop> {
  const { live, history, cpu } = context;
  const { now } = live.machine;
  switch (move.to) {
    case 'tick':
      return { ...STEPPED, tick: Math.max(0, Math.floor(move.tick) || 0) };
    case 'pixel':
      return yield* toPixel(context, move.x, move.y);
    case 'nearest':
      return yield* toNearest(context, move.line);
    case 'fault':
      return yield* toFault(context);
    case 'diagnostic':
      return yield* toDiagnostic(context, move.message, move.line);
    case 'frame': {
      if (!move.back) return yield* forward(context, frameForward(live, history));
      const tick = yield* frameBack(history, now);
      return tick > 0 ? { ...STEPPED, tick } : START;
    }
    case 'breakpoint': {
      const passed = move.afterReplay && cpu && (yield* passedBreakpoint(context));
      return passed || (yield* continueRun(context, move.back, []));
    }
    case 'place': {
      const place = cpu?.map.resolve(move.place);
      if (!place) return nowhere('There is no code there.');
      return yield* continueRun(context, move.back, place.addresses);
    }
    default:
      return cpu ? yield* step(context, cpu, move) : nowhere('This program steps only by frames.');
  }
}

function* forward(
  context: DebugContext,
  plan?: StepPlan,
  extra?: readonly number[],
): Task<Hit | Stop> {
  const { machine } = context.live;
  const hit = yield* context.control.forward(plan, extra);
  if (hit || !hasStopped(machine)) return hit ?? RUNNING;
  return machine.status === 'ended' ? ENDED : yield* toFault(context);
}

function* continueRun(
  context: DebugContext,
  back = false,
  extra: readonly number[],
): Task<Hit | Stop> {
  if (!back) return yield* forward(context, undefined, extra);
  const conditions = context.control.conditionsWith(extra);
  if (conditions.breakpoints.size + conditions.watches.length === 0) return START;
  const [hit] = yield* context.history.findLast<Hit>(context.live.machine.now, {
    watch: ({ cpu }, found) => (cpu ? watchStops(cpu, conditions, found) : () => {}),
  });
  return hit ?? START;
}

function* step(context: DebugContext, cpu: CpuContext, asked: StepMove): Task<Hit | Stop> {
  const { live } = context;
  const { callHistory, functions, map, target } = cpu;
  const level = map.levelAt(target.pc);
  // An inlined call makes no return, so it is left by stepping over the rest of its caller's line.
  const leavesInlined = asked.to === 'out' && target.code.statementsAt(target.pc)[level]?.inlined;
  const move: StepMove = leavesInlined ? { to: 'over', back: asked.back } : asked;
  const isGoal = goalOf(move, map, leavesInlined ? level - 1 : level);
  const stack = yield* callHistory.stackAt(live.moment);
  if (move.to === 'out' && !stack.top && stack.whole)
    return nowhere('No function has called this.');
  if (!move.back)
    return yield* forward(context, stepForward(live, move, isGoal, { stack, functions }));
  const tick = yield* stepBack(callHistory, live.moment, move, isGoal);
  return tick === null ? START : { ...STEPPED, tick };
}

function* toNearest(context: DebugContext, line: SourceLine): Task<Hit | Stop> {
  const { live, cpu } = context;
  const addresses = cpu?.map.resolve(line)?.addresses;
  const tick = addresses && (yield* nearestRun(context, addresses));
  if (tick === undefined) return nowhere(`Line ${line.line} does not run near this moment.`);
  // That tick may lie just beyond the end of the recording.
  live.interrupted = false;
  yield* live.runTo(tick);
  return { ...STEPPED, tick };
}

function* toPixel(context: DebugContext, x: number, y: number): Task<Hit | Stop> {
  const { live, history, cpu, dotWorkers } = context;
  const { width = 0, height = 0 } = live.machine.screen() ?? {};
  const dot = `the dot at ${x}, ${y}`;
  const isInside = (at: number, size: number): boolean =>
    Number.isInteger(at) && at >= 0 && at < size;
  if (!live.target.display || !isInside(x, width) || !isInside(y, height)) {
    return nowhere(`The display has no dot at ${x}, ${y}.`);
  }
  const change = yield* lastChange(history, { x, y }, live.timeline.position, dotWorkers);
  // A cartridge draws its first picture as it is made.
  if (!change && !cpu && live.machine.screen()?.pixels[y * width + x]) {
    return {
      tick: 0,
      reason: 'pixel',
      message: `Nothing has changed ${dot} since the first picture.`,
    };
  }
  if (!change) return nowhere(`Nothing has changed ${dot} up to this moment.`);
  const { tick, how } = change;
  if (!cpu)
    return { tick: tick + 1, reason: 'pixel', message: `This is when ${dot} last changed.` };
  return {
    tick,
    reason: 'pixel',
    message: `This instruction last changed ${dot}.${DOT_CHANGE_DETAILS[how]}`,
  };
}

/** How the run ends. A replica is needed, because the user may have gone back from there. */
function endOf({
  live,
  history,
}: DebugContext): Task<Pick<Machine, 'status' | 'diagnostics'> & { moment: RunPosition }> {
  return history.withReplica(function* (replica) {
    yield* replica.seek(live.timeline.end);
    const { status, diagnostics } = replica.machine;
    return { moment: replica.moment, status, diagnostics };
  });
}

function* toFault(context: DebugContext): Task<Hit | Stop> {
  const { cpu } = context;
  const { moment, status, diagnostics } = yield* endOf(context);
  const fault = status === 'fault' || status === 'limit' ? diagnostics.at(-1) : undefined;
  if (!fault) return nowhere('The run has no fault.');
  const stop = { reason: 'fault', message: messageOf(fault) } as const;
  if (!cpu) return { ...stop, tick: moment.tick };

  // The line to blame may not be the last to run, as with a jump's delay slot or a runaway.
  const { steps } = yield* cpu.callHistory.recentInstructions(moment);
  const blamed = steps.findLast(({ address }) =>
    cpu.map
      .site(address)
      .lines.some(({ file, line }) => file === fault.file && line === fault.line),
  );
  return { ...stop, tick: (blamed ?? steps.at(-1))?.tick ?? 0 };
}

function* toDiagnostic(context: DebugContext, message: string, line?: number): Task<Hit | Stop> {
  const { live, history } = context;
  const isIt = (each: Diagnostic): boolean =>
    each.message === message && (line === undefined || each.line === line);
  const { end } = live.timeline;
  const diagnostic = (yield* endOf(context)).diagnostics.find(isIt);
  if (!diagnostic) return nowhere(`The run has not said ${quote(message)}.`);
  const tick = yield* history.findFirst(end, ({ machine }) => machine.diagnostics.some(isIt));
  if (tick < 0) return nowhere('That was said before the program started.');
  if (diagnostic.severity === 'error') return yield* toFault(context);
  // A warning that something has not happened comes long after the instruction that it names.
  const { address } = diagnostic;
  const [ran = tick] =
    address === undefined
      ? []
      : yield* history.findLast<number>(tick + 1, {
          watch: ({ cpu }, found) =>
            (cpu as TargetCpu).watchCode((_, at) => found(at), new Set([address])),
        });
  return { tick: ran, reason: 'fault', message: messageOf(diagnostic) };
}

function messageOf({ message, remedy }: Diagnostic): string {
  return remedy ? `${message} ${remedy}` : message;
}
