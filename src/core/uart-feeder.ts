/**
 * Decides when text from a pipe or a rubric is typed on a UART. Programs drain their receive queue, as
 * they start or before each prompt, which loses what was typed ahead. So the text is tried first, and
 * again with one character changed. If the two runs end in the same state, the program has discarded
 * that character.
 */
import { dequal } from 'dequal';
import { hasStopped, type Machine, msToTicks } from './machine.ts';

const STEP_MS = 10;
/** How long a trial waits for a character to be taken. */
const LOOK_AHEAD_MS = 5000;
/** Time for the next character to overwrite a discarded one, even at 300 baud. */
const OVERWRITE_MS = 40;
/**
 * How long to wait after each discard before the next try. A program that still discards after the
 * last is taken to be waiting for any key.
 */
const RETRY_MS = [10, 20, 40, 80, 160, 320];

interface Trial {
  readonly takenAt: number;
  readonly isDiscarded: boolean;
}

export class UartFeeder {
  readonly #machine: Machine;
  /** The end of the run, beyond which no trial looks. */
  readonly #until: number;
  /** What has yet to be typed, with the next piece last. */
  readonly #pieces: string[];
  readonly #lineEndBytes: number;
  /** The tick at which to type the next piece, once that has been found. */
  #dueAt: number | undefined;

  constructor(machine: Machine, text: string, until: number) {
    this.#machine = machine;
    this.#until = until;
    this.#lineEndBytes = /.(\r?\n|\r)$/.exec(text)?.[1].length ?? 0;
    this.#dueAt = this.#findDueTick(text);
    this.#pieces = this.#split(text, this.#dueAt).reverse();
  }

  /** Whether all of the text has been typed. */
  get isDone(): boolean {
    return this.#pieces.length === 0;
  }

  /** Whether the program has yet to take some of the text, other than a line end after the rest. */
  get hasUnread(): boolean {
    return !this.isDone || this.#unread > this.#lineEndBytes;
  }

  /** The text to type now, if any. Call it between short runs. It leaves the machine as it was. */
  takeDue(): string | undefined {
    const piece = this.#pieces.at(-1);
    if (piece === undefined || this.#unread > 0) return undefined;
    this.#dueAt ??= this.#findDueTick(piece);
    if (this.#machine.now < this.#dueAt) return undefined;
    this.#dueAt = undefined;
    return this.#pieces.pop();
  }

  get #unread(): number {
    return this.#machine.unreadBytes ?? 0;
  }

  /** Text that would not be kept at any later tick is due at once. */
  #findDueTick(text: string): number {
    return this.#undoing(() => this.#runUntilKept(text)) ?? this.#machine.now;
  }

  /** The longest pieces that the program does not drain: the whole text, lines or characters. */
  #split(text: string, start: number): string[] {
    const isDrained = (pieces: readonly string[], at: number): boolean =>
      at > 0 && at < pieces.length && this.#isDrainedBefore(pieces, at, start);
    // A program that takes one key may well mean to drain the line end after it.
    const firstTwo = [...(/^../u.exec(text)?.[0] ?? '')];
    if (isDrained(firstTwo, 1)) return text.match(/\r\n|./gsu) ?? [];
    const lines = text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
    // A drain that takes the whole queue reaches the last line. One on an 8051 takes only a byte.
    return isDrained(lines, 1) || isDrained(lines, lines.length - 1) ? lines : [text];
  }

  /** Whether a piece is discarded if it is typed ahead at `start`, and kept if it is typed later. */
  #isDrainedBefore(pieces: readonly string[], index: number, start: number): boolean {
    return this.#undoing(() => {
      this.#machine.run(start);
      this.#type(pieces.slice(0, index).join(''));
      if (!this.#try(pieces[index])?.isDiscarded) return false;
      return this.#runUntilUnread(0) && this.#runUntilKept(pieces[index]) !== undefined;
    });
  }

  /** Runs to a tick at which the program would keep the text's first character, if it finds one. */
  #runUntilKept(text: string): number | undefined {
    for (let tries = 0; ; tries++) {
      const trial = this.#try(text);
      if (trial && !trial.isDiscarded) return this.#machine.now;
      if (!trial || tries === RETRY_MS.length) return undefined;
      this.#machine.run(this.#after(RETRY_MS[tries], trial.takenAt));
    }
  }

  /** What would become of the text's first character. Undefined if it would not be taken. */
  #try(text: string): Trial | undefined {
    const machine = this.#machine;
    const [first] = text;
    const changed = String.fromCodePoint((first.codePointAt(0) as number) ^ 1);
    // The space overwrites the character in a drain's variable, even if nothing else follows it.
    const rest = `${text.slice(first.length)} `;
    const runWith = (character: string) =>
      this.#undoing(() => {
        this.#type(character);
        const ahead = this.#unread;
        this.#type(rest);
        const behind = this.#unread - ahead;
        // With nothing behind it, the character has met a full queue.
        if (behind === 0 || !this.#runUntilUnread(behind)) return undefined;
        const takenAt = machine.now;
        machine.run(this.#after(OVERWRITE_MS));
        return { takenAt, state: machine.save() };
      });
    const run = runWith(first);
    return run && { takenAt: run.takenAt, isDiscarded: dequal(run, runWith(changed)) };
  }

  /** Says whether the queue came down to this many bytes in time. */
  #runUntilUnread(bytes: number): boolean {
    const machine = this.#machine;
    const end = this.#after(LOOK_AHEAD_MS);
    while (this.#unread > bytes && machine.now < end && !hasStopped(machine)) {
      machine.run(this.#after(STEP_MS));
    }
    return this.#unread <= bytes;
  }

  #type(text: string): void {
    this.#machine.input({ type: 'text', text });
  }

  #after(ms: number, from = this.#machine.now): number {
    return Math.min(this.#until, from + Math.max(1, msToTicks(this.#machine, ms)));
  }

  #undoing<Result>(work: () => Result): Result {
    const saved = this.#machine.save();
    const result = work();
    this.#machine.restore(saved);
    return result;
  }
}
