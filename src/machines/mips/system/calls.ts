/**
 * This folder carries out `syscall`: the console, files, dialogs, time, sound and random numbers.
 * This file is the one table of MARS's system calls, which the CPU runs and the editor's help
 * shows. The state behind them is in system.ts.
 */

import { msToTicks, ticksToMs } from '../../../core/machine.ts';
import type { Random } from '../../../core/random.ts';
import { Abandon } from '../cpu/exception.ts';
import type { Dialect } from '../dialect.ts';
import { V0 } from '../registers.ts';
import { CONSOLE_CALLS } from './console-calls.ts';
import {
  argument,
  doubleResult,
  floatResult,
  raiseException,
  type Service,
  type SyscallContext,
  service,
  setResult,
  setV0,
} from './context.ts';
import { dialectCalls } from './dialect-calls.ts';
import { DIALOG_CALLS } from './dialog-calls.ts';
import { FILE_CALLS } from './file-calls.ts';

/** Above this clock, reading the time takes a while, or a program that polls it would crawl. */
const FAST_CLOCK_HZ = 100_000_000;
const CLOCK_READ_MS = 0.01;

function allocate(context: SyscallContext): void {
  const { system, bus, dialect } = context;
  const bytes = argument(context, 0);
  const end = system.heapEnd + Math.ceil(bytes / dialect.heapAlignment) * dialect.heapAlignment;
  if (bytes < 0) {
    raiseException(context, `request (${bytes}) is negative heap amount`, {
      message: `The program asked for ${bytes} bytes of heap.`,
      remedy: 'Put the number of bytes in $a0. The heap never shrinks.',
    });
  }
  if (end >= bus.layout.data.end) {
    const left = bus.layout.data.end - system.heapEnd - 1;
    raiseException(context, `request (${bytes}) exceeds available heap storage`, {
      message: `The program asked for ${bytes} bytes of heap, but only ${left & ~3} are left.`,
      remedy: 'Check the size in $a0. Nothing is ever freed, so reuse blocks in a loop.',
    });
  }
  setV0(context, system.heapEnd);
  system.heapEnd = end;
}

function wait({ bus, outside }: SyscallContext, ms: number): void {
  if (outside) outside.sleep(ms);
  else bus.sleepUntil(bus.now + msToTicks(bus, ms));
}

/** Milliseconds since 1970 at a tick. */
export function timeAt({ bus, system }: SyscallContext, tick: number): number {
  return system.startTime + Math.floor(ticksToMs(bus, tick));
}

/** How long a reading of the time takes. */
export function clockReadMs({ bus, outside }: SyscallContext): number {
  return !outside && bus.ticksPerSecond > FAST_CLOCK_HZ ? CLOCK_READ_MS : 0;
}

function readTime(context: SyscallContext): void {
  const ms = context.outside?.time() ?? timeAt(context, context.bus.now);
  setResult(context, 0, ms | 0);
  setResult(context, 1, Math.floor(ms / 2 ** 32));
  if (clockReadMs(context) > 0) wait(context, clockReadMs(context));
}

function sleep(context: SyscallContext): void {
  const ms = argument(context, 0);
  if (ms < 0) {
    const advice = {
      message: `The program asked to sleep for ${ms} ms, which stops MARS too.`,
      remedy: 'Skip the call when $a0 is negative, as after a frame that ran late.',
    };
    raiseException(context, 'negative time', advice, 'fatal');
  }
  wait(context, ms);
}

/** Plays a note, and gives its length. */
function play(context: SyscallContext): number {
  const ranged = (index: number, fallback: number): number => {
    const value = argument(context, index);
    return value >= 0 && value <= 127 ? value : fallback;
  };
  const ms = argument(context, 1) < 0 ? 1000 : argument(context, 1);
  context.system.notes.play(ranged(0, 60), ms, ranged(2, 0), ranged(3, 100));
  return ms;
}

function draw(context: SyscallContext, from: (random: Random) => number): number {
  return context.system.random.draw(argument(context, 0), from);
}

function drawBelow(context: SyscallContext): void {
  const bound = argument(context, 1);
  if (bound <= 0) {
    raiseException(context, 'Upper bound of range cannot be negative', {
      message: `The program asked for a random number below ${bound}.`,
      remedy: 'Put a bound of 1 or more in $a1, and 0 in $a0.',
    });
  }
  setResult(
    context,
    0,
    draw(context, (random) => random.below(bound)),
  );
}

const NOTE = 'pitch $a0 for $a1 ms, on General MIDI instrument $a2 at volume $a3';
const toDouble = (random: Random): number =>
  (random.bits(26) * 2 ** 27 + random.bits(27)) / 2 ** 53;

// biome-ignore format: a table reads best with a row to a few lines
export const SERVICES: readonly Service[] = [
  ...CONSOLE_CALLS,
  ...FILE_CALLS,
  ...DIALOG_CALLS,
  service(9, 'allocate', 'Takes $a0 bytes from the heap. $v0 = their address.', allocate),
  service(10, 'exit', 'Ends the program.', (context) => context.exit(0)),
  service(17, 'exit with status', 'Ends the program with the status in $a0.',
    (context) => context.exit(argument(context, 0))),
  service(30, 'time', 'Milliseconds since 1970: $a0 = the low word and $a1 = the high.', readTime),
  service(32, 'sleep', 'Waits for $a0 milliseconds.', sleep),
  service(31, 'play note', `Starts to play ${NOTE}.`, play),
  service(33, 'play note and wait', `Plays ${NOTE}, and waits for it to end.`,
    (context) => wait(context, play(context))),
  service(40, 'seed', 'Restarts random stream $a0 from the seed in $a1.',
    (context) => context.system.random.seed(argument(context, 0), argument(context, 1))),
  service(41, 'random integer', '$a0 = any integer, from stream $a0.',
    (context) => setResult(context, 0, draw(context, (random) => random.bits(32)))),
  service(42, 'random integer in range', '$a0 = an integer from 0 to $a1 - 1, from stream $a0.',
    drawBelow),
  service(43, 'random float', '$f0 = a float from 0 up to 1, from stream $a0.',
    (context) => floatResult(context, draw(context, (random) => random.bits(24) / 2 ** 24))),
  service(44, 'random double', '$f0 = a double from 0 up to 1, from stream $a0.',
    (context) => doubleResult(context, draw(context, toDouble))),
].sort((a, b) => a.number - b.number);

const BY_DIALECT = new Map<Dialect, ReadonlyMap<number, Service>>();

/** A dialect's services, by number and in its order. */
export function servicesOf(dialect: Dialect): ReadonlyMap<number, Service> {
  let services = BY_DIALECT.get(dialect);
  if (!services) {
    const present = SERVICES.filter(({ number }) => dialect.systemCalls?.includes(number) ?? true);
    const stock = new Map(present.map((each) => [each.number, each]));
    const own = dialectCalls(dialect, stock).map((each) => [each.number, each] as const);
    services = new Map([...stock, ...own]);
    BY_DIALECT.set(dialect, services);
  }
  return services;
}

export function syscall(context: SyscallContext): void {
  const number = context.cpu.registers[V0];
  const called = context.services.get(number);
  if (!called) {
    const { systemCalls, tool } = context.dialect;
    const absent = systemCalls ? `${tool} has no` : 'There is no';
    throw new Abandon({
      kind: 'syscall',
      text: `invalid or unimplemented syscall service: ${number} `,
      advice: {
        message: `${absent} system call ${number}, which is what $v0 holds.`,
        remedy:
          "Set $v0 just before each syscall, as in li $v0, 1: some calls' results replace it.",
      },
    });
  }
  context.use.reads = context.use.writes = 0;
  called.run(context);
}
