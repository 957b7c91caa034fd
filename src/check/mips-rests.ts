import type { SettingValues } from '../core/settings.ts';
import { LED_BYTES, LED_OFFSET, LED_SIZE } from '../devices/led-panel.ts';
import type { Range } from '../mips/layout.ts';
import type { MipsMachine } from '../mips/machine.ts';
import { parseBase } from '../mips/settings.ts';
import type { Watcher } from '../mips/watcher.ts';
import type { Rests, Runner } from './rests.ts';

const TELL_TIME = 30;
const SLEEP = 32;

// Lengths of time, in ticks, which are instructions while a program is awake.
/** A display left alone for this long is finished. */
const QUIET = 8000;
/** A program is studied for this long, and again if it goes `FIRST_PATIENCE` without a rest. */
const STUDY = 400_000;
const FIRST_PATIENCE = 40_000;
/** A program that polls in a tight loop is looked at no more often than this. */
const POLL_GAP = 400;
const SLEEPS_MAKE_A_HABIT = 3;

type Habit =
  | { readonly rests: 'asleep' | 'quiet' | 'never' | 'framed' }
  /** At the instruction `pc`, which reads the clock or else the keys. */
  | { readonly rests: 'polling'; readonly pc: number; readonly clock: boolean };

interface Memory {
  readonly habit: Habit | null;
  readonly patience: number;
  readonly sleeps: number;
  /** The tick of the rest that was found last. */
  readonly at: number;
}

/** The memory that a display shows, or null for one that cannot be watched so. */
export function displayRange(machine: MipsMachine, settings: SettingValues): Range | null {
  const from = (start: number, length: number): Range => ({ start, end: start + length });
  const page = machine.image.layout.devices.start;
  if (settings.display === 'led-2bit') return from(page + LED_OFFSET, LED_BYTES);
  if (settings.display === 'led-byte') return from(page + LED_OFFSET, LED_SIZE * LED_SIZE);
  // A store here shows a frame.
  if (settings.display === 'led-framed') return from(page, 1);
  if (settings.display !== 'bitmap') return null;
  return from(parseBase(String(settings.base)), 4 * (machine.screen()?.pixels.length ?? 0));
}

/** Learns how a MIPS program rests, and then watches for that alone, which keeps it fast. */
export class MipsRests implements Rests {
  #memory: Memory;
  readonly #runner: Runner;
  readonly #machine: MipsMachine;
  readonly #range: Range;
  readonly #scout: () => MipsMachine;
  readonly #words: Int32Array;
  /** The display's memory at the last rest. */
  readonly #seen: Int32Array;
  #knowsSeen = false;
  #unwatch: (() => void) | null = null;
  #wants: 'nothing' | 'any' | 'change' = 'nothing';
  #found = false;
  /** The instruction count at the last rest, whether it was wanted or not. */
  #restedAt = 0;
  #storedAt: number | null = null;

  /** `scout` starts a second machine of the same program. */
  constructor(runner: Runner, range: Range, framed: boolean, scout: () => MipsMachine) {
    const machine = runner.machine as MipsMachine;
    this.#runner = runner;
    this.#machine = machine;
    this.#range = range;
    this.#scout = scout;
    const shown = framed ? machine.screen()?.pixels : undefined;
    const bytes = shown ?? machine.memory.view(range.start, range.end - range.start);
    this.#words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength >> 2);
    this.#seen = new Int32Array(this.#words.length);
    const habit = framed ? ({ rests: 'framed' } as const) : null;
    this.#memory = { habit, patience: FIRST_PATIENCE, sleeps: 0, at: -1 };
  }

  get memory(): unknown {
    return this.#memory;
  }

  set memory(memory: unknown) {
    this.leave();
    this.#memory = memory as Memory;
    this.#knowsSeen = false;
  }

  leave(): void {
    this.#unwatch?.();
    this.#unwatch = null;
  }

  seek(until: number, changed: boolean): boolean {
    const machine = this.#machine;
    const atRest = machine.now === this.#memory.at || this.#memory.habit?.rests === 'framed';
    if (!changed && (atRest || machine.idleUntil > machine.now + QUIET)) return true;
    this.#wants = changed ? 'change' : 'any';
    this.#found = false;
    this.#restedAt = machine.instructions;
    if (!this.#memory.habit) this.#study();
    if (!this.#unwatch) this.#storedAt = atRest ? null : machine.now;
    while (!this.#found && machine.now < until && !this.#runner.stopped()) this.#advance(until);
    this.#wants = 'nothing';
    if (this.#found) this.#memory = { ...this.#memory, at: machine.now };
    return this.#found;
  }

  #advance(until: number): void {
    const machine = this.#machine;
    const { rests } = this.#memory.habit as Habit;
    this.#unwatch ??= machine.watch(this.#watcherFor(this.#memory.habit as Habit));
    const idle = rests === 'framed' || (rests === 'quiet' && this.#storedAt === null);
    this.#runner.advance(idle ? until : Math.min(until, this.#nextLook(rests)));
    if (idle) this.#restedAt = machine.instructions;
    if (idle || this.#found) return;

    const quiet = rests === 'quiet' && machine.now >= (this.#storedAt as number) + QUIET;
    if (quiet || machine.status === 'waiting') {
      this.#storedAt = null;
      this.#rest();
      const asleep = machine.status === 'running' && machine.idleUntil > machine.now;
      this.#memory = { ...this.#memory, sleeps: asleep ? this.#memory.sleeps + 1 : 0 };
      if (this.#memory.sleeps === SLEEPS_MAKE_A_HABIT) this.#study();
    } else if (machine.instructions - this.#restedAt >= this.#memory.patience) this.#study();
    else if (rests === 'never') this.#found = this.#differs() || this.#wants === 'any';
  }

  /** The tick at which to see how things stand, if no watcher calls a halt before. */
  #nextLook(rests: Habit['rests']): number {
    const { now, idleUntil } = this.#machine;
    if (rests === 'quiet') return (this.#storedAt as number) + QUIET;
    if (rests === 'never') return now + QUIET;
    // Most of a sleeper's ticks are not instructions, and each halt costs time.
    return Math.max(now, idleUntil) + (rests === 'asleep' ? 8 : 1) * this.#memory.patience;
  }

  #watcherFor(habit: Habit): Watcher {
    const machine = this.#machine;
    const ranges = [this.#range];
    switch (habit.rests) {
      case 'asleep':
        return { syscall: (service) => service === SLEEP && this.#rest() };
      case 'framed':
        return { ranges, store: () => this.#rest() };
      case 'never':
        return {};
      case 'polling': {
        const polled = (): boolean =>
          machine.cpu.pc === habit.pc &&
          machine.instructions + machine.cpu.elapsed - this.#restedAt >= POLL_GAP &&
          this.#rest();
        return habit.clock ? { syscall: polled } : { ranges: [keyRange(machine)], load: polled };
      }
      case 'quiet': {
        const store = (): boolean => {
          const starts = this.#storedAt === null;
          this.#storedAt = machine.now;
          return starts && this.#wants !== 'nothing';
        };
        return { ranges, store };
      }
    }
  }

  #rest(): boolean {
    if (this.#wants === 'nothing') return false;
    this.#restedAt = this.#machine.instructions + this.#machine.cpu.elapsed;
    this.#found = this.#differs() || this.#wants === 'any';
    return this.#found;
  }

  #differs(): boolean {
    const [words, seen] = [this.#words, this.#seen];
    let same = 0;
    while (same < words.length && words[same] === seen[same]) same++;
    if (same === words.length && this.#knowsSeen) return false;
    seen.set(words);
    this.#knowsSeen = true;
    return true;
  }

  /** A study that changes nothing is not repeated so soon. */
  #study(): void {
    const scout = this.#scout();
    scout.restore(this.#machine.save());
    const habit = habitOf(scout, this.#range);
    const same = JSON.stringify(habit) === JSON.stringify(this.#memory.habit);
    const patience = same ? 2 * this.#memory.patience : FIRST_PATIENCE;
    this.leave();
    this.#memory = { ...this.#memory, habit, patience };
    this.#restedAt = this.#machine.instructions;
    this.#storedAt = this.#machine.now;
  }
}

function keyRange({ image }: MipsMachine): Range {
  return { start: image.layout.devices.start, end: image.layout.devices.start + LED_OFFSET };
}

/** Runs a spare machine ahead to see how its program rests. */
function habitOf(scout: MipsMachine, display: Range): Habit {
  const polls = new Map<number, { clock: boolean; count: number; lit: number }>();
  const bytes = scout.memory.view(display.start, display.end - display.start);
  let [storedAt, quietTicks, slept] = [scout.now, 0, false];
  const store = (): void => {
    if (scout.now - storedAt >= QUIET) quietTicks += scout.now - storedAt;
    storedAt = scout.now;
  };
  const poll = (clock: boolean): void => {
    const place = polls.get(scout.cpu.pc) ?? { clock, count: 0, lit: 0 };
    polls.set(scout.cpu.pc, place);
    if (place.count++ < 3) place.lit = bytes.reduce((lit, byte) => lit + Math.sign(byte), 0);
  };
  const syscall = (service: number): boolean => {
    if (service === TELL_TIME) poll(true);
    slept ||= service === SLEEP;
    return slept;
  };
  scout.watch({ ranges: [display], store, syscall });
  scout.watch({ ranges: [keyRange(scout)], load: () => poll(false) });
  scout.run(scout.now + STUDY);
  store();
  if (slept) return { rests: 'asleep' };
  // A short gap may be mere thought, in the middle of drawing.
  if (quietTicks > STUDY / 2 || scout.status !== 'running') return { rests: 'quiet' };

  // A loop that erases, polls and then draws has less on show at that poll than at another.
  const most = Math.max(...[...polls.values()].map(({ count }) => count));
  const [best] = [...polls]
    .filter(([, { count }]) => count * 2 >= most)
    .sort(([, a], [, b]) => b.lit - a.lit || Number(a.clock) - Number(b.clock));
  if (best) return { rests: 'polling', pc: best[0], clock: best[1].clock };
  return { rests: quietTicks > 0 ? 'quiet' : 'never' };
}
