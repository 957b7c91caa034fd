/** One sound, in General MIDI terms. */
export interface Note {
  /** The tick on which the machine played it. */
  readonly at: number;
  /** How long after that it is to be heard, as the later notes of a tune are. */
  readonly delayMs: number;
  /** 60 is middle C. Fractions lie between the keys. */
  readonly pitch: number;
  readonly ms: number;
  readonly instrument: number;
  /** 0 to 127. */
  readonly volume: number;
}

export const SQUARE_WAVE = 80;
export const NOISE = 127;

const REMEMBERED = 64;
const FIELDS = 6;

/** The latest notes that a machine has played. Playing one allocates nothing. */
export class NoteLog {
  private readonly fields = new Float64Array(REMEMBERED * FIELDS);
  private count = 0;
  readonly #clock: { readonly now: number };

  constructor(clock: { readonly now: number }) {
    this.#clock = clock;
  }

  play(pitch: number, ms: number, instrument = SQUARE_WAVE, volume = 100, delayMs = 0): void {
    if (!Number.isFinite(pitch + ms + instrument + volume + delayMs)) {
      throw new RangeError('A note needs numbers: a pitch, such as 60, and milliseconds.');
    }
    const start = (this.count++ % REMEMBERED) * FIELDS;
    this.fields[start] = this.#clock.now;
    this.fields[start + 1] = delayMs;
    this.fields[start + 2] = pitch;
    this.fields[start + 3] = ms;
    this.fields[start + 4] = instrument;
    this.fields[start + 5] = volume;
  }

  /** Plays pitches one after another, each for `ms`. */
  tune(pitches: readonly number[], ms: number, instrument = SQUARE_WAVE, volume = 100): void {
    for (let i = 0; i < pitches.length; i++) this.play(pitches[i], ms, instrument, volume, i * ms);
  }

  since(tick: number): Note[] {
    const notes: Note[] = [];
    for (let i = this.count - 1; i >= Math.max(0, this.count - REMEMBERED); i--) {
      const start = (i % REMEMBERED) * FIELDS;
      if (this.fields[start] < tick) break;
      const [at, delayMs, pitch, ms, instrument, volume] = this.fields.subarray(start);
      notes.push({ at, delayMs, pitch, ms, instrument, volume });
    }
    return notes.reverse();
  }
}
