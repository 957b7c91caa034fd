import type { Input } from './input.ts';
import type { KeyEvent } from './key-script.ts';
import { hasStopped, type Machine, msToTicks } from './machine.ts';
import type { Bot } from './program.ts';

const REPEAT_DELAY_MS = 170;
const REPEAT_PERIOD_MS = 50;

interface Hands {
  readonly script?: readonly KeyEvent[];
  readonly bot?: Bot;
  /** The machine's timeline, if it has one, through which it must then be run. */
  readonly timeline?: Pick<Machine, 'run' | 'input'>;
}

interface Hold {
  readonly control: string;
  readonly group: string | undefined;
  repeatAt: number;
}

/** Where a player's hands are: what they hold, and how far they are through their script. */
export interface Grip {
  readonly held: readonly Hold[];
  readonly scriptIndex: number;
  readonly lookAt: number;
  readonly tapped: string | null;
}

/**
 * The hands on a machine's controls: a person's, a key script's or a bot's. Every host runs its
 * machine through one, so that a held key repeats on emulated time, the same everywhere.
 */
export class Player {
  readonly machine: Machine;
  readonly #driven: Pick<Machine, 'run' | 'input'>;
  readonly #script: readonly KeyEvent[];
  readonly #bot: Bot | undefined;
  /** Oldest first. */
  #held: Hold[] = [];
  #scriptIndex = 0;
  #lookAt: number;
  #tapped: string | null = null;

  constructor(machine: Machine, hands: Hands = {}) {
    this.machine = machine;
    this.#driven = hands.timeline ?? machine;
    this.#script = hands.script ?? [];
    this.#bot = hands.bot;
    this.#lookAt = hands.bot ? machine.now : Number.POSITIVE_INFINITY;
  }

  get grip(): Grip {
    const held = this.#held.map((hold) => ({ ...hold }));
    return { held, scriptIndex: this.#scriptIndex, lookAt: this.#lookAt, tapped: this.#tapped };
  }

  /** Goes with restoring the machine to the moment at which the grip was taken. */
  set grip({ held, scriptIndex, lookAt, tapped }: Grip) {
    this.#held = held.map((hold) => ({ ...hold }));
    this.#scriptIndex = scriptIndex;
    this.#lookAt = lookAt;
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

  /** Lets go of everything, as on a pause or a loss of focus. */
  letGo(): void {
    for (const { control } of this.#held) this.release(control);
    this.input({ type: 'cancel' });
  }

  run(until: number): void {
    const { machine } = this;
    while (!hasStopped(machine)) {
      const event = this.#script.at(this.#scriptIndex);
      const eventAt = event ? msToTicks(machine, event.ms) : Number.POSITIVE_INFINITY;
      const next = Math.min(eventAt, this.#lookAt, ...this.#held.map((hold) => hold.repeatAt));
      this.#driven.run(Math.min(next, until));
      // A watcher may have paused the machine short of the event.
      if (next >= until || machine.now < next || hasStopped(machine)) return;

      if (event && next === eventAt) this.#follow(event);
      else if (this.#bot && next === this.#lookAt) this.#ask(this.#bot);
      else this.#repeat(next);
    }
  }

  #follow({ control, down }: KeyEvent): void {
    this.#scriptIndex++;
    if (down) this.press(control);
    else this.release(control);
  }

  #ask(bot: Bot): void {
    if (this.#tapped !== null) this.release(this.#tapped);
    this.#tapped = bot.look(this.machine);
    if (this.#tapped !== null) this.press(this.#tapped);
    this.#lookAt = this.#after(bot.intervalMs);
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
