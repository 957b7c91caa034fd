/**
 * The PWM controller at offset 0x20C000, and its clock at 0x1010A0. A square wave in mark-space mode
 * is heard as notes, as from a buzzer. Any other use, such as sampled sound, has no effect.
 */
import { NEVER } from '../../core/machine.ts';
import { type NoteLog, SQUARE_WAVE } from '../../core/sound.ts';
import { type Clock, constant, type Peripheral, type Reading, type Warn } from './peripheral.ts';

const [CTL, STA, FIF1] = [0x00, 0x04, 0x18];
/** Each channel has a byte of CTL, and a range register that its data register follows. */
const CHANNELS = [
  { shift: 0, range: 0x10 },
  { shift: 8, range: 0x20 },
];
const [ENABLE, SERIALISE, USE_FIFO, MARK_SPACE] = [0x01, 0x02, 0x20, 0x80];
const FIFO_EMPTY = 0x2;

const PASSWORD = 0x5a;
const [FROM_CRYSTAL, CLOCK_ENABLE, CLOCK_BUSY] = [1, 0x10, 0x80];

/** Slower pulses are for servos, and a narrow or wide one is for dimming a light. */
const HEARD_HZ = { least: 60, most: 12_000 };
const LEAST_DUTY = 0.4;
/** A note's length is known only afterwards, so it is heard this late. A longer one is cut up. */
const LAG_MS = 100;
const SHORTEST_MS = 2;
const VOLUME = 60;

export class Pwm implements Peripheral {
  /** The tick at which `alarm` is next due. */
  alarmAt = NEVER;
  private readonly registers = new Uint32Array(10);
  /** The clock's control and divisor. */
  private readonly clockRegisters = new Uint32Array(2);
  /** The tone that is sounding, or 0, and the tick from which it has not been played. */
  private hertz = 0;
  private began = 0;
  readonly #clock: Clock;
  readonly #notes: NoteLog;
  readonly #crystalHertz: number;
  readonly #warn: Warn;

  constructor(clock: Clock, notes: NoteLog, crystalHertz: number, warn: Warn) {
    this.#clock = clock;
    this.#notes = notes;
    this.#crystalHertz = crystalHertz;
    this.#warn = warn;
  }

  read(offset: number): number {
    return offset === STA ? FIFO_EMPTY : (this.registers[offset >> 2] ?? 0);
  }

  write(offset: number, value: number): void {
    if (offset === FIF1) {
      const message = "Dotcade does not model the PWM's FIFO, so sampled sound is silent.";
      this.#warn('PWM', message, 'Square waves in mark-space mode are heard.');
      return;
    }
    this.registers[offset >> 2] = value;
    this.#retune();
  }

  predict(offset: number): Reading {
    return constant(this.read(offset));
  }

  /** The two registers of the clock manager that belong to the PWM. */
  clockManager(): Peripheral {
    const read = (offset: number): number => {
      const value = this.clockRegisters[offset >> 2];
      return offset === 0 && value & CLOCK_ENABLE ? value | CLOCK_BUSY : value;
    };
    const write = (offset: number, value: number): void => {
      if (value >>> 24 !== PASSWORD) return;
      this.clockRegisters[offset >> 2] = value & (offset === 0 ? 0x77f : 0xff_ffff);
      this.#retune();
    };
    return { read, write, predict: (offset) => constant(read(offset)) };
  }

  /** Plays the tone so far. */
  alarm(): void {
    const { now, ticksPerMicrosecond } = this.#clock;
    const ms = (now - this.began) / ticksPerMicrosecond / 1000;
    if (this.hertz > 0 && ms >= SHORTEST_MS) {
      const pitch = 69 + 12 * Math.log2(this.hertz / 440);
      this.#notes.play(pitch, ms, SQUARE_WAVE, VOLUME, Math.max(0, LAG_MS - ms));
    }
    this.began = now;
    this.alarmAt = now + LAG_MS * 1000 * ticksPerMicrosecond;
  }

  #retune(): void {
    const hertz = CHANNELS.map((channel) => this.#toneOf(channel)).find(Boolean) ?? 0;
    if (hertz === this.hertz) return;
    this.alarm();
    this.hertz = hertz;
    if (hertz === 0) this.alarmAt = NEVER;
  }

  #toneOf({ shift, range }: (typeof CHANNELS)[number]): number {
    const [control, divisor] = this.clockRegisters;
    const mode = (this.read(CTL) >> shift) & (ENABLE | SERIALISE | USE_FIFO | MARK_SPACE);
    if (mode !== (ENABLE | MARK_SPACE) || !(control & CLOCK_ENABLE)) return 0;
    if ((control & 0xf) !== FROM_CRYSTAL) {
      this.#warn('PWM clock', 'Dotcade models the PWM only with the crystal as its clock source.');
      return 0;
    }
    const period = this.read(range);
    const hertz = this.#crystalHertz / (divisor >> 12) / period;
    const duty = this.read(range + 4) / period;
    const isSquare = Math.min(duty, 1 - duty) >= LEAST_DUTY;
    return isSquare && hertz >= HEARD_HZ.least && hertz <= HEARD_HZ.most ? hertz : 0;
  }
}
