import type { Input } from './input.ts';
import type { KeyEvent } from './key-script.ts';
import { hasStopped, type Machine, msToTicks } from './machine.ts';
import type { Bot } from './program.ts';

const REPEAT_DELAY_MS = 170;
const REPEAT_PERIOD_MS = 50;

interface PlayerOptions {
  readonly script?: readonly KeyEvent[];
  readonly bot?: Bot;
  /** The machine's timeline, if it has one, through which it must then be run. */
  readonly timeline?: Pick<Machine, 'run' | 'input'>;
}

interface HeldControl {
  readonly control: string;
  readonly group: string | undefined;
  repeatAt: number;
}

/** What a player holds, and how far they are through their key script. */
export interface PlayerState {
  readonly held: readonly HeldControl[];
  readonly scriptIndex: number;
  readonly botDueAt: number;
  readonly tapped: string | null;
}

/**
 * Works a machine's controls for a person, a key script or a bot. Every host runs its machine
 * through one, so that a held key repeats on emulated time, the same everywhere.
 */
export class Player {
  readonly machine: Machine;
  readonly #driven: Pick<Machine, 'run' | 'input'>;
  readonly #script: readonly KeyEvent[];
  readonly #bot: Bot | undefined;
  /** Oldest first. */
  #held: HeldControl[] = [];
  #scriptIndex = 0;
  #botDueAt: number;
  #tapped: string | null = null;

  constructor(machine: Machine, options: PlayerOptions = {}) {
    this.machine = machine;
    this.#driven = options.timeline ?? machine;
    this.#script = options.script ?? [];
    this.#bot = options.bot;
    this.#botDueAt = options.bot ? machine.now : Number.POSITIVE_INFINITY;
  }

  get state(): PlayerState {
    const held = this.#held.map((hold) => ({ ...hold }));
    return { held, scriptIndex: this.#scriptIndex, botDueAt: this.#botDueAt, tapped: this.#tapped };
  }

  /** Set this along with restoring the machine to the moment at which the state was read. */
  set state({ held, scriptIndex, botDueAt, tapped }: PlayerState) {
    this.#held = held.map((hold) => ({ ...hold }));
    this.#scriptIndex = scriptIndex;
    this.#botDueAt = botDueAt;
    this.#tapped = tapped;
  }

  press(control: string): void {
    if (this.#held.some((hold) => hold.control === control)) return;
    const group = this.machine.controls.find(({ name }) => name === control)?.repeat;
    for (const hold of this.#held) {
      if (hold.group === group) hold.repeatAt = Number.POSITIVE_INFINITY;
    }
    const repeatAt = group ? this.#after(REPEAT_DELAY_MS) : Number.POSITIVE_INFINITY;
    this.#held.push({ control, group, repeatAt });
    this.input({ type: 'press', control });
  }

  release(control: string): void {
    const released = this.#held.find((hold) => hold.control === control);
    if (!released) return;
    this.#held = this.#held.filter((hold) => hold !== released);
    if (Number.isFinite(released.repeatAt)) {
      const older = this.#held.findLast((hold) => hold.group === released.group);
      if (older) older.repeatAt = this.#after(REPEAT_PERIOD_MS);
    }
    this.input({ type: 'release', control });
  }

  /** Passes on any other kind of input. */
  input(input: Input): void {
    this.#driven.input(input);
  }

  /** Releases every control and cancels waiting presses, as on a pause or a loss of focus. */
  releaseAll(): void {
    for (const { control } of this.#held) this.release(control);
    this.input({ type: 'cancel' });
  }

  run(until: number): void {
    const { machine } = this;
    while (!hasStopped(machine)) {
      const event = this.#script.at(this.#scriptIndex);
      const eventAt = event ? msToTicks(machine, event.ms) : Number.POSITIVE_INFINITY;
      let next = Math.min(eventAt, this.#botDueAt);
      for (const { repeatAt } of this.#held) next = Math.min(next, repeatAt);
      this.#driven.run(Math.min(next, until));
      // A watcher may have paused the machine short of the event.
      if (next >= until || machine.now < next || hasStopped(machine)) return;

      if (event && next === eventAt) this.#playScriptEvent(event);
      else if (this.#bot && next === this.#botDueAt) this.#askBot(this.#bot);
      else this.#repeat(next);
    }
  }

  #playScriptEvent({ control, down }: KeyEvent): void {
    this.#scriptIndex++;
    if (down) this.press(control);
    else this.release(control);
  }

  #askBot(bot: Bot): void {
    if (this.#tapped !== null) this.release(this.#tapped);
    this.#tapped = bot.look(this.machine);
    if (this.#tapped !== null) this.press(this.#tapped);
    this.#botDueAt = this.#after(bot.intervalMs);
  }

  #repeat(due: number): void {
    for (const hold of this.#held) {
      if (hold.repeatAt !== due) continue;
      hold.repeatAt = this.#after(REPEAT_PERIOD_MS);
      this.input({ type: 'press', control: hold.control });
    }
  }

  #after(ms: number): number {
    return this.machine.now + msToTicks(this.machine, ms);
  }
}
