import type { Diagnostic } from '../core/diagnostic.ts';
import type { Control } from '../core/input.ts';
import { msToTicks, type Standing, type Status, ticksToMs } from '../core/machine.ts';
import { Player } from '../core/player.ts';
import type { Program } from '../core/program.ts';
import type { Screen } from '../core/screen.ts';
import { type Choices, type SettingInForce, valuesOf } from '../core/settings.ts';
import type { Note } from '../core/sound.ts';
import { runWithin } from './pace.ts';

/** The most wall time that one frame's run may take. */
const FRAME_BUDGET_MS = 12;

export interface Launch {
  /** What the program's best scores are stored under. */
  readonly name: string;
  readonly choices: Choices;
  readonly seed: number;
  readonly bestScores: Readonly<Record<string, number>>;
  /** Let the program's bot play. */
  readonly bot?: boolean;
}

/** What a host shows after some time has passed. It is plain data, to cross from a worker. */
export interface Frame {
  readonly timeMs: number;
  readonly status: Status;
  readonly standing: Standing | null;
  readonly diagnostics: readonly Diagnostic[];
  /** A copy of the picture, unless it is the same as in the last frame. */
  readonly screen: Screen | null;
  /** The notes and output since the last frame. */
  readonly notes: readonly Note[];
  readonly output: string;
}

/** One live run of a program, as the interactive hosts drive it. */
export class Session {
  readonly player: Player;
  readonly settings: readonly SettingInForce[];
  /** Names the best score for this program with these settings. */
  readonly scoreKey: string;
  #dueMs = 0;
  #shown: Screen | null = null;
  #shownAt = 0;
  #shownOutput = 0;

  constructor(program: Program, launch: Launch) {
    this.settings = program.settings(launch.choices);
    const ranked = this.settings.filter((setting) => setting.ranked);
    this.scoreKey = [launch.name, ...ranked.map(({ name, value }) => `${name}=${value}`)].join(' ');
    const values = { ...valuesOf(this.settings) };
    if (values.best === 0) values.best = launch.bestScores[this.scoreKey] ?? 0;
    const bot = launch.bot ? program.bot?.(values) : undefined;
    this.player = new Player(program.start(values, launch.seed), { bot });
  }

  get controls(): readonly Control[] {
    return this.player.machine.controls;
  }

  /** Plays `ms` more. A machine that cannot keep up runs slow, and builds no backlog. */
  advance(ms: number): void {
    const { machine } = this.player;
    this.#dueMs += ms;
    const until = msToTicks(machine, this.#dueMs);
    runWithin(this.player, until, FRAME_BUDGET_MS);
    if (machine.now < until) this.#dueMs = ticksToMs(machine, machine.now);
  }

  frame(): Frame {
    const { machine } = this.player;
    const { status, standing, diagnostics, output } = machine;
    // A note played by an input on the last frame's own tick is heard in this one.
    const notes = machine.notes(this.#shownAt);
    this.#shownAt = Math.max(machine.now, (notes.at(-1)?.at ?? -1) + 1);
    const frame: Frame = {
      timeMs: ticksToMs(machine, machine.now),
      status,
      standing: standing && { ...standing },
      diagnostics,
      screen: this.#changedScreen(machine.screen()),
      notes,
      output: output.slice(this.#shownOutput),
    };
    this.#shownOutput = output.length;
    return frame;
  }

  #changedScreen(screen: Screen | null): Screen | null {
    if (!screen || (this.#shown && sameScreen(screen, this.#shown))) return null;
    this.#shown = { ...screen, pixels: screen.pixels.slice() };
    return this.#shown;
  }
}

function sameScreen(a: Screen, b: Screen): boolean {
  if (a.width !== b.width || a.height !== b.height || a.palette !== b.palette) return false;
  for (let i = 0; i < a.pixels.length; i++) if (a.pixels[i] !== b.pixels[i]) return false;
  return true;
}
