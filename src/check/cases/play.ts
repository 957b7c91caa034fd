/** How a console or picture case drives a program: its typing, its keys and when it is judged. */
import { UsageError } from '../../core/diagnostic.ts';
import { findControl, keysNamedIn, parseKeyScript } from '../../core/key-script.ts';
import { hasStopped, msToTicks, ticksToMs } from '../../core/machine.ts';
import { UartFeeder } from '../../core/uart-feeder.ts';
import type { Driver, StartOptions } from '../driver.ts';
import type { Submission } from '../submission.ts';

export interface PlayOptions extends StartOptions {
  /** All that is typed into the console. */
  readonly input?: string;
  /** Judge the program at this time, whether or not it has ended. */
  readonly atMs?: number;
}

export const PLAY_OPTIONS = ['set', 'seed', 'keys', 'bot', 'limits', 'input', 'atMs'];

/** Firmware may clear its UART as it starts, so typing begins after this long. */
const BOOT_MS = 1000;
/** How often to look whether the next part of the input is due. */
const FEED_MS = 10;
/** A result that has not changed for this long is finished. */
const STILL_MS = 1000;
/** How long after its last input a program may take over a result. */
const LONGEST_WAIT_MS = 10_000;
const STEP_MS = 250;

/** Starts a case's machine. A case that ends at a time needs no default limit of instructions. */
export function startCase(submission: Submission, options: PlayOptions, isTimed: boolean): Driver {
  const { set, seed, keys, bot } = options;
  const limits = {
    ...(isTimed && { instructions: Number.MAX_SAFE_INTEGER }),
    ...submission.limits,
    ...options.limits,
  };
  if (keys) requireKeys(submission, submission.start({ set, seed }), keys);
  return submission.start({ set, seed, keys, bot, limits });
}

/** Keys are named by detection, so one that is missing among others is for a person to judge. */
function requireKeys(submission: Submission, { machine }: Driver, keys: string): void {
  if (machine.controls.length === 0) submission.fail('The program reads no keys.');
  for (const name of keysNamedIn(keys)) {
    try {
      findControl(name, machine.controls);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      submission.review(`The key could not be pressed. ${error.message}`);
    }
  }
}

export function typeInput(run: Driver, { input = '', atMs = Infinity }: PlayOptions): void {
  const text = input === '' || input.endsWith('\n') ? input : `${input}\n`;
  if (text !== '' && run.program.neverEnds) feedUart(run, text, atMs);
  else run.type(text);
  run.endInput();
}

/** Returns once all of the text is typed, the program has stopped taking it, or it is `untilMs`. */
function feedUart(run: Driver, text: string, untilMs: number): void {
  run.wait(Math.min(BOOT_MS, untilMs / 2));
  const { machine } = run;
  // The end is kept in ticks, since a time between two ticks may never be reached.
  const until = machine.now + msToTicks(machine, untilMs - run.timeMs);
  const feeder = new UartFeeder(machine, text, until);
  let typedMs = run.timeMs;
  while (!hasStopped(run) && machine.now < until && run.timeMs < typedMs + LONGEST_WAIT_MS) {
    const due = feeder.takeDue();
    if (due) typedMs = run.type(due).timeMs;
    if (feeder.isDone) return;
    run.wait(Math.min(FEED_MS, ticksToMs(machine, until - machine.now)));
  }
}

export function waitUntilTime(run: Driver, ms: number): void {
  run.wait(Math.max(0, ms - run.timeMs));
}

/** The times of the first press and the last release, or 0 for no keys. */
export function keyTimes(run: Driver, keys = ''): { firstMs: number; lastMs: number } {
  const events = parseKeyScript(keys, run.machine.controls);
  return { firstMs: events[0]?.ms ?? 0, lastMs: events.at(-1)?.ms ?? 0 };
}

/** Runs past the last key, and on until the result has been right for a while, or it is too late. */
export function waitUntilRight(run: Driver, { keys }: PlayOptions, isRight: () => boolean): void {
  waitUntilTime(run, keyTimes(run, keys).lastMs);
  const deadline = run.timeMs + LONGEST_WAIT_MS;
  let rightSince: number | undefined;
  while (!hasStopped(run) && run.timeMs < deadline) {
    run.wait(STEP_MS);
    rightSince = isRight() ? (rightSince ?? run.timeMs) : undefined;
    if (rightSince !== undefined && run.timeMs - rightSince >= STILL_MS) return;
  }
}
