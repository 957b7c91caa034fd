import { setImmediate } from 'node:timers/promises';
import { hasStopped, type Machine, msToTicks } from '../../core/machine.ts';
import type { Player } from '../../core/player.ts';
import { UartFeeder } from '../../core/uart-feeder.ts';
import { printOutput, resetColours, say } from './exit.ts';
import { StandardInput } from './standard-input.ts';

/**
 * Text is typed at the end of a slice, so slices depend on the program alone, for runs to repeat
 * exactly. They start short after each line, or a long input would spend the run's time in waiting.
 */
const SLICE_MS = 10;
const FIRST_SLICE_TICKS = 1024;
/** How often, by the wall clock, output is passed on. */
const ECHO_MS = 50;

export interface HeadlessOptions {
  readonly until: number;
  readonly maxInstructions: number;
  /** The tick of the key script's last event. Until then, a key may be what the program awaits. */
  readonly keysEnd: number;
  readonly echo: boolean;
  /** The input comes from a replay, and none from standard input. */
  readonly replaying: boolean;
  /** False with `--no-stdin`: standard input is left alone, and counts as empty. */
  readonly readsStdin: boolean;
  /** A key script or a bot works the controls. */
  readonly isScripted: boolean;
}

/** Runs as fast as it can, with standard input and output as the program's console. */
export async function playHeadless(player: Player, options: HeadlessOptions): Promise<void> {
  const { machine } = player;
  const { until, maxInstructions, keysEnd } = options;
  const fullSlice = Math.max(1, msToTicks(machine, SLICE_MS));
  let slice = fullSlice;
  let printed = 0;
  let echoedAt = performance.now();
  const echo = async (): Promise<void> => {
    const text = options.echo ? machine.output.slice(printed) : '';
    if (text) printOutput(text, machine.serialConsole);
    printed += text.length;
    await setImmediate();
    echoedAt = performance.now();
  };
  const stdin = options.readsStdin ? new StandardInput(echo) : undefined;
  let isListening = feedsUart(machine, options) ? machine.detectListening?.() : undefined;
  let feeder: UartFeeder | undefined;

  while (machine.now < until && !hasStopped(machine)) {
    if ((machine.instructions ?? 0) >= maxInstructions) break;
    const keysToCome = machine.now <= keysEnd;
    const listens = !options.replaying && !(keysToCome && process.stdin.isTTY);
    if (machine.status === 'waiting' && listens) {
      const text = await (machine.wantsBytes ? stdin?.block() : stdin?.line());
      if (text) {
        player.input({ type: 'text', text });
        slice = Math.min(fullSlice, FIRST_SLICE_TICKS);
      } else if (!keysToCome && !endInput(player)) break;
    }
    player.run(Math.min(until, machine.now + slice));
    slice = Math.min(fullSlice, 4 * slice);
    if (isListening?.()) {
      isListening = undefined;
      const text = await stdin?.blockForUart();
      if (text) feeder = new UartFeeder(machine, text, until);
    }
    const due = feeder?.takeDue();
    if (due) player.input({ type: 'text', text: due });
    if (performance.now() - echoedAt >= ECHO_MS) await echo();
  }
  await echo();
  if (machine.serialConsole && printed > 0) resetColours();
  if (feeder?.hasUnread) say('The program has not read all of its standard input.');
  await stdin?.close();
}

/** A UART gets a file or a pipe, unless the keys of a serial console are scripted. */
function feedsUart({ serialConsole }: Machine, options: HeadlessOptions): boolean {
  const { readsStdin, replaying, isScripted } = options;
  return readsStdin && !replaying && !process.stdin.isTTY && !(serialConsole && isScripted);
}

/** Tells the program that its input has ended. One that cannot go on without more stays waiting. */
function endInput(player: Player): boolean {
  const { machine } = player;
  const waiting = machine.save();
  machine.input({ type: 'eof' });
  machine.run(machine.now + 1);
  const survives = machine.status !== 'fault';
  machine.restore(waiting);
  if (survives) player.input({ type: 'eof' });
  return survives;
}
