import { restoreState, type Snapshot, saveState } from '../../../core/state.ts';
import { Mcs51Board, type PinWatcher, type Roms } from '../board/board.ts';
import { bitOf, interruptPins } from '../board/pins.ts';
import { type Mcs51Wiring, partPins } from '../board/wiring.ts';
import { IE } from '../cpu/sfr.ts';
import { instructionAt } from '../flow.ts';
import { pinsReadBy } from './code-scan.ts';

/** A read of pins that are not the display's. */
export interface PinRead {
  readonly site: number;
  readonly pins: number;
  readonly levels: number;
}

/** Trials count a million cycles to the second, whatever the crystal. */
export const MS = 1000;
/** A change of the pins takes about as long to emulate as this many cycles. */
const CHANGE_CYCLES = 16;
/** A tone is this many even periods in a row, of an audible length. */
const TONE = { periods: 24, shortest: 120, longest: 10_000, endless: 1000 * MS };

/** A board for trials: its keys are pressed to see what the firmware does. */
export class TrialBoard implements PinWatcher {
  readonly board: Mcs51Board;
  /** The pin that a tone was heard on, as a mask. */
  tone = 0;
  /** The work done so far in all trials, in cycles. */
  spent = 0;
  readonly #free: number;
  readonly #gate: number;
  readonly #roms: Roms;
  readonly #pinsAt = new Map<number, number>();
  #pinReads = new Map<number, PinRead>();
  /** The pins whose wave goes on too long for a note, as one that shows a timer's ticks does. */
  #endless = 0;
  readonly #wave = { pin: 0, fellAt: 0, period: 0, count: 0 };

  constructor(roms: Roms, wiring: Mcs51Wiring) {
    this.board = new Mcs51Board(
      roms,
      { ...wiring, chip: { model: wiring.chip.model, clocksPerCycle: 12 } },
      this,
    );
    this.#roms = roms;
    this.#gate = bitOf(wiring.interrupt);
    this.#free = ~partPins(wiring) & (wiring.pullUps ? -1 : ~0xff);
  }

  get free(): number {
    return this.#free;
  }

  /** The pins that enabled interrupts watch, which is all of them where every key is gated to one. */
  get interrupting(): number {
    const pins = interruptPins(this.board.chip.sfr[IE]);
    return pins & this.#gate ? -1 : pins;
  }

  /** Runs on, and returns each distinct read of the pins that the firmware made meanwhile. */
  run(ms: number): PinRead[] {
    this.#pinReads = new Map();
    this.board.run(this.board.now + ms * MS);
    this.spent += ms * MS;
    return [...this.#pinReads.values()];
  }

  tap(key: number): void {
    this.board.setKey(key, true);
    this.board.setKey(key, false);
  }

  save(): Snapshot {
    return saveState(this.board);
  }

  restore(snapshot: Snapshot): void {
    restoreState(this.board, snapshot);
  }

  read(reading: number, levels: number): void {
    if (!(reading & this.#free)) return;
    const site = this.board.chip.at;
    const id = site + 0x10000 * ((levels & this.#free) >>> 0);
    if (this.#pinReads.has(id)) return;
    const meant =
      this.#pinsAt.get(site) ?? pinsReadBy(this.#roms.code, instructionAt(this.#roms.code, site));
    this.#pinsAt.set(site, meant);
    if (meant & this.#free) this.#pinReads.set(id, { site, pins: meant & this.#free, levels });
  }

  /** A clock line has even periods too, but its data line moves between them. */
  changed(before: number, levels: number): void {
    this.spent += CHANGE_CYCLES;
    const pin = (before ^ levels) & this.#free;
    const wave = this.#wave;
    if (pin === 0 || (pin === wave.pin && pin & levels)) return;
    const period = this.board.chip.cycles - wave.fellAt;
    const isEven = pin === wave.pin && Math.abs(period - wave.period) < period / 8;
    wave.count = isEven && period >= TONE.shortest && period <= TONE.longest ? wave.count + 1 : 0;
    wave.pin = pin;
    wave.period = period;
    wave.fellAt += period;
    if (wave.count * period > TONE.endless) this.#endless |= pin;
    if (wave.count === TONE.periods && (pin & (pin - 1)) === 0) this.tone ||= pin;
    this.tone &= ~this.#endless;
  }
}
