import { NEVER } from '../../core/machine.ts';

export const TIMER_HZ = 1_000_000;

/** A 1 MHz system timer: a free-running counter, an alarm and a periodic interrupt. */
export class Timer {
  /** Microseconds since power-on. */
  now = 0;
  alarmAt = NEVER;
  interruptAt = NEVER;
  period = 0;

  /** The counter's low word. It wraps every 72 minutes, so subtract readings with `| 0`. */
  get counter(): number {
    return this.now | 0;
  }

  /** The tick of the alarm or the interrupt, whichever comes first. */
  get nextEvent(): number {
    return Math.min(this.alarmAt, this.interruptAt);
  }

  /** Spends time in a busy wait. */
  delayMicroseconds(microseconds: number): void {
    this.now += Math.max(0, Math.round(checked(microseconds)));
  }

  /** Holds back the main loop's next pass. */
  sleep(ms: number): void {
    this.sleepMicroseconds(checked(ms) * 1000);
  }

  /** Time always moves, so a loop cannot stall the host. */
  sleepMicroseconds(microseconds: number): void {
    this.alarmAt = this.now + (microseconds >= 1 ? Math.round(microseconds) : 1);
  }

  /** Raises the interrupt every `ms`, counted from now. */
  startInterrupt(ms: number): void {
    this.period = checked(ms) >= 0.001 ? Math.round(ms * 1000) : 1;
    this.interruptAt = this.now + this.period;
  }

  stopInterrupt(): void {
    this.interruptAt = NEVER;
  }
}

function checked(time: number): number {
  if (!Number.isFinite(time)) throw new RangeError(`A time cannot be ${time}. Use a number.`);
  return time;
}
