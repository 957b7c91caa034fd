export const TIMER_HZ = 1_000_000;
export const NEVER = Number.POSITIVE_INFINITY;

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

  /** Spends time in a busy wait. */
  delay(microseconds: number): void {
    this.now += Math.max(0, Math.round(microseconds));
  }

  /** Holds back the main loop's next pass. Time always moves, so a loop cannot stall the host. */
  sleep(microseconds: number): void {
    this.alarmAt = this.now + (microseconds >= 1 ? Math.round(microseconds) : 1);
  }

  /** Raises the interrupt every `ms`, counted from now. */
  startInterrupt(ms: number): void {
    this.period = ms >= 0.001 ? Math.round(ms * 1000) : 1;
    this.interruptAt = this.now + this.period;
  }

  stopInterrupt(): void {
    this.interruptAt = NEVER;
  }
}
