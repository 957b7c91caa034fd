import { setImmediate } from 'node:timers/promises';
import { hasStopped, msToTicks } from '../../core/machine.ts';
import type { Player } from '../../core/player.ts';
import { plainText } from './exit.ts';

/** Text is typed at the end of a slice, so its size is fixed for runs to repeat exactly. */
const SLICE_MS = 10;
/** How often, by the wall clock, output is passed on. */
const ECHO_MS = 50;

export interface Headless {
  readonly until: number;
  readonly maxInstructions: number;
  /** The tick of the key script's last event. Until then, a key may be what the program awaits. */
  readonly keysEnd: number;
  readonly echo: boolean;
  /** The input comes from a replay, and none from standard input. */
  readonly replaying: boolean;
}

/** Runs as fast as it can, with standard input and output as the program's console. */
export async function playHeadless(player: Player, options: Headless): Promise<void> {
  const { machine } = player;
  const { until, maxInstructions, keysEnd } = options;
  const slice = Math.max(1, msToTicks(machine, SLICE_MS));
  const stdin = new StandardInput();
  let printed = 0;
  let echoedAt = performance.now();
  const echo = async (): Promise<void> => {
    const text = options.echo ? machine.output.slice(printed) : '';
    if (text) process.stdout.write(process.stdout.isTTY ? plainText(text) : text);
    printed += text.length;
    await setImmediate();
    echoedAt = performance.now();
  };

  while (machine.now < until && !hasStopped(machine)) {
    if ((machine.instructions ?? 0) >= maxInstructions) break;
    const keysToCome = machine.now <= keysEnd;
    const listens = !options.replaying && !(keysToCome && process.stdin.isTTY);
    if (machine.status === 'waiting' && listens) {
      await echo();
      const text = await stdin.read();
      if (text !== undefined) player.input({ type: 'text', text });
      else if (!keysToCome && !endInput(player)) break;
    }
    player.run(Math.min(until, machine.now + slice));
    if (performance.now() - echoedAt >= ECHO_MS) await echo();
  }
  await echo();
  await stdin.close();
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

/** It is opened only when read, so that a run leaves alone what it does not need. */
class StandardInput {
  #chunks: AsyncIterator<Uint8Array> | undefined;
  readonly #decoder = new TextDecoder();

  /** Nothing at its end. */
  async read(): Promise<string | undefined> {
    this.#chunks ??= process.stdin[Symbol.asyncIterator]();
    const { done, value } = await this.#chunks.next();
    return done ? undefined : this.#decoder.decode(value, { stream: true });
  }

  async close(): Promise<void> {
    await this.#chunks?.return?.();
  }
}
