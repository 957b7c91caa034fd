/** Finds where each kind of move ends. */
import { type Diagnostic, quote } from '../core/diagnostic.ts';
import { hasStopped, type Machine } from '../core/machine.ts';
import type { Line, Move, Stop } from './api.ts';
import { frameBack, frameForward } from './frames.ts';
import { nearestRun } from './nearest.ts';
import type { Cpu } from './probe.ts';
import type { Moment, Task } from './run.ts';
import { STEPPED } from './run-control.ts';
import { type Hit, setTraps } from './sentry.ts';
import { type Chase, goalOf, type StepMove, stepBack, stepForward } from './steps.ts';
import type { CpuTools, Tools } from './tools.ts';
import { lastChange } from './who-drew.ts';

const START: Hit = { tick: 0, reason: 'start', message: 'This is the start of the run.' };
const ENDED: Stop = { reason: 'ended', message: 'The program has ended.' };
const RUNNING: Stop = { reason: 'running', message: '' };

const DREW = {
  shown: '',
  drafted: ' It came into view later.',
  wiped: ' It cleared the frame, and the next one did not draw the dot.',
};

function nowhere(message: string): Stop {
  return { reason: 'nowhere', message };
}

/** Gives the hit to stand at, or else why the machine stays where it has got to. */
export function* destination(tools: Tools, move: Move): Task<Hit | Stop> {
  const { live, past, cpu } = tools;
  const { now } = live.machine;
  switch (move.to) {
    case 'tick':
      return { ...STEPPED, tick: Math.max(0, Math.floor(move.tick) || 0) };
    case 'pixel':
      return yield* toPixel(tools, move.x, move.y);
    case 'nearest':
      return yield* toNearest(tools, move.line);
    case 'fault':
      return yield* toFault(tools);
    case 'diagnostic':
      return yield* toDiagnostic(tools, move.message);
    case 'frame': {
      if (!move.back) return yield* forward(tools, frameForward(live, past));
      const tick = yield* frameBack(past, now);
      return tick > 0 ? { ...STEPPED, tick } : START;
    }
    case 'breakpoint':
      return yield* carryOn(tools, move.back, []);
    case 'place': {
      const place = cpu?.map.resolve(move.place);
      if (!place) return nowhere('There is no code there.');
      return yield* carryOn(tools, move.back, place.addresses);
    }
    default:
      return cpu ? yield* step(tools, cpu, move) : nowhere('A cartridge steps only by frames.');
  }
}

function* forward(tools: Tools, chase?: Chase, extra?: readonly number[]): Task<Hit | Stop> {
  const { machine } = tools.live;
  const hit = yield* tools.control.forward(chase, extra);
  if (hit || !hasStopped(machine)) return hit ?? RUNNING;
  return machine.status === 'ended' ? ENDED : yield* toFault(tools);
}

function* carryOn(tools: Tools, back = false, extra: readonly number[]): Task<Hit | Stop> {
  if (!back) return yield* forward(tools, undefined, extra);
  const traps = tools.control.trapsWith(extra);
  if (traps.breakpoints.size + traps.watches.length === 0) return START;
  const [hit] = yield* tools.past.findLast<Hit>(tools.live.machine.now, {
    watch: ({ cpu }, found) => (cpu ? setTraps(cpu, traps, found) : () => {}),
  });
  return hit ?? START;
}

function* step(tools: Tools, cpu: CpuTools, move: StepMove): Task<Hit | Stop> {
  const { live } = tools;
  const { recall, functions, map, probe } = cpu;
  const isGoal = goalOf(move, map, probe.pc);
  const stack = yield* recall.stackAt(live.moment);
  if (move.to === 'out' && !stack.top && stack.whole)
    return nowhere('No function has called this.');
  if (!move.back)
    return yield* forward(tools, stepForward(live, move, isGoal, { stack, functions }));
  const tick = yield* stepBack(recall, live.moment, move, isGoal);
  return tick === null ? START : { ...STEPPED, tick };
}

function* toNearest(tools: Tools, line: Line): Task<Hit | Stop> {
  const { live, cpu } = tools;
  const addresses = cpu?.map.resolve(line)?.addresses;
  const tick = addresses && (yield* nearestRun(tools, addresses));
  if (tick === undefined) return nowhere(`Line ${line.line} does not run near this moment.`);
  // It may lie just beyond the present.
  live.interrupted = false;
  yield* live.on(tick);
  return { ...STEPPED, tick };
}

function* toPixel({ live, past, cpu }: Tools, x: number, y: number): Task<Hit | Stop> {
  const { width = 0, height = 0 } = live.machine.screen() ?? {};
  const dot = `the dot at ${x}, ${y}`;
  const isInside = (at: number, size: number): boolean =>
    Number.isInteger(at) && at >= 0 && at < size;
  if (!live.probe.display || !isInside(x, width) || !isInside(y, height)) {
    return nowhere(`The display has no dot at ${x}, ${y}.`);
  }
  const change = yield* lastChange(past, { x, y }, live.timeline.position);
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
  return { tick, reason: 'pixel', message: `This instruction last changed ${dot}.${DREW[how]}` };
}

/** How the run ends, which the machine on show may have been taken back from. */
function endOf({
  live,
  past,
}: Tools): Task<Pick<Machine, 'status' | 'diagnostics'> & { moment: Moment }> {
  return past.visit(function* (scout) {
    yield* scout.seek(live.timeline.end);
    const { status, diagnostics } = scout.machine;
    return { moment: scout.moment, status, diagnostics };
  });
}

function* toFault(tools: Tools): Task<Hit | Stop> {
  const { cpu } = tools;
  const { moment, status, diagnostics } = yield* endOf(tools);
  const fault = status === 'fault' || status === 'limit' ? diagnostics.at(-1) : undefined;
  if (!fault) return nowhere('The run has no fault.');
  const stop = { reason: 'fault', message: wordsOf(fault) } as const;
  if (!cpu) return { ...stop, tick: moment.tick };

  // The line to blame may not be the last to run, as with a jump's delay slot or a runaway.
  const { steps } = yield* cpu.recall.trail(moment);
  const blamed = steps.findLast(({ address }) =>
    cpu.map
      .site(address)
      .lines.some(({ file, line }) => file === fault.file && line === fault.line),
  );
  return { ...stop, tick: (blamed ?? steps.at(-1))?.tick ?? 0 };
}

function* toDiagnostic(tools: Tools, message: string): Task<Hit | Stop> {
  const { live, past } = tools;
  const isIt = (each: Diagnostic): boolean => each.message === message;
  const { end } = live.timeline;
  const diagnostic = (yield* endOf(tools)).diagnostics.find(isIt);
  if (!diagnostic) return nowhere(`The run has not said ${quote(message)}.`);
  const tick = yield* past.findFirst(end, ({ machine }) => machine.diagnostics.some(isIt));
  if (tick < 0) return nowhere('That was said before the program started.');
  if (diagnostic.severity === 'error') return yield* toFault(tools);
  // What has failed to happen is noticed long after the instruction that it concerns.
  const { address } = diagnostic;
  const [ran = tick] =
    address === undefined
      ? []
      : yield* past.findLast<number>(tick + 1, {
          watch: ({ cpu }, found) =>
            (cpu as Cpu).watchCode((_, at) => found(at), new Set([address])),
        });
  return { tick: ran, reason: 'fault', message: wordsOf(diagnostic) };
}

function wordsOf({ message, remedy }: Diagnostic): string {
  return remedy ? `${message} ${remedy}` : message;
}
