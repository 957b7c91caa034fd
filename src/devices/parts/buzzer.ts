import { type NoteLog, SQUARE_WAVE } from '../../core/sound.ts';

/** Half a period of 25 Hz. A longer wait between edges is silence. */
const GAP_MS = 20;
/** A long tone is handed over in pieces of this length. */
const PIECE_MS = 60;
/** A pitch is known only afterwards, so every note is heard this long after it began. */
const LAG_MS = 100;
const HIGHEST_HZ = 12_000;
/** A buzzer with its own oscillator sounds at about 2.3 kHz. */
const BEEP_PITCH = 98;
const LONGEST_BEEP_MS = 1500;
const VOLUME = 60;
const MAX_TONES = 4;

/**
 * A buzzer on one pin. A square wave becomes notes of its pitch. Until one has been heard, it is
 * taken for the kind that beeps by itself while the pin is low.
 */
export class Buzzer {
  /** A square wave has been heard. */
  private passive = false;
  private high = true;
  /** The ticks at which the tone began and at which the pin last fell. */
  private began = 0;
  private fell = Number.NEGATIVE_INFINITY;
  private periods = 0;
  /** The tick at which a low pulse ended that may yet prove to be a beep, or -1. */
  private rose = -1;
  /** Finished tones, as their first tick, last tick and periods, until `listen` plays them. */
  private readonly tones = new Float64Array(3 * MAX_TONES);
  private count = 0;
  readonly #notes: NoteLog;
  readonly #ticksPerMs: number;

  constructor(notes: NoteLog, ticksPerSecond: number) {
    this.#notes = notes;
    this.#ticksPerMs = ticksPerSecond / 1000;
  }

  drive(high: boolean, now: number): void {
    if (high === this.high) return;
    this.high = high;
    this.rose = high ? now : -1;
    if (high) return;

    const period = now - this.fell;
    const length = this.fell - this.began;
    const changed = this.periods > 0 && Math.abs(period * this.periods - length) > length / 20;
    if (changed || length >= PIECE_MS * this.#ticksPerMs) this.#endTone();
    if (period > 2 * GAP_MS * this.#ticksPerMs) this.began = now;
    else this.periods++;
    this.fell = now;
  }

  /** Call this every few milliseconds, to play what has been heard. */
  listen(now: number): void {
    const gap = GAP_MS * this.#ticksPerMs;
    if (now - this.fell > 2 * gap) this.#endTone();
    for (let i = 0; i < this.count; i++) this.#play(this.tones.subarray(3 * i), now);
    this.count = 0;
    if (this.rose < 0 || now - this.rose < gap) return;
    const ms = (this.rose - this.fell) / this.#ticksPerMs;
    this.rose = -1;
    if (!this.passive && ms >= GAP_MS / 2 && ms <= LONGEST_BEEP_MS) {
      this.#notes.play(BEEP_PITCH, ms, SQUARE_WAVE, VOLUME);
    }
  }

  #endTone(): void {
    const { began, fell, periods } = this;
    const isHeard =
      periods >= 3 && (1000 * periods * this.#ticksPerMs) / (fell - began) <= HIGHEST_HZ;
    if (isHeard && this.count < MAX_TONES) this.tones.set([began, fell, periods], 3 * this.count++);
    this.passive ||= isHeard;
    this.began = fell;
    this.periods = 0;
  }

  #play([began, ended, periods]: Float64Array, now: number): void {
    const ms = (ended - began) / this.#ticksPerMs;
    const pitch = 69 + 12 * Math.log2((1000 * periods) / ms / 440);
    const delayMs = Math.max(0, LAG_MS - (now - began) / this.#ticksPerMs);
    this.#notes.play(pitch, ms, SQUARE_WAVE, VOLUME, delayMs);
  }
}
