/** The instructions that put a core to sleep and wake it: `wfi`, `wfe`, `sev` and `sevl`. */
import type { HostFunction } from '../../../engine/index.ts';
import type { CpuBoard } from '../cpu.ts';

/** `wfe` may wake for no reason, and programs written on QEMU count on that: it never sleeps there. */
const WFE_SECONDS = 0.001;

export class Sleep {
  /** See `PiCpu.asleepUntil`. */
  until = 0;
  /** The event register: the next `wfe` does not sleep. */
  event = false;

  reset(): void {
    this.until = 0;
    this.event = false;
  }

  /** An interrupt line is active. A masked interrupt ends `wfi`, but not `wfe`. */
  interrupt(isTaken: boolean): void {
    if (isTaken || this.until === Number.POSITIVE_INFINITY) this.until = 0;
  }

  /** The table's calls, by the instructions' names. */
  calls(board: CpuBoard, endBurst: () => void): Record<string, HostFunction> {
    const sleepUntil = (tick: number): void => {
      this.until = tick;
      endBurst();
    };
    return {
      wfi: () => sleepUntil(Number.POSITIVE_INFINITY),
      wfe: () => {
        const { counter } = board;
        const count = counter.countAt(board.now()) + Math.ceil(counter.hertz * WFE_SECONDS);
        if (!this.event) sleepUntil(counter.tickOf(count));
        this.event = false;
      },
      sev: () => {
        board.sendEvent?.();
        this.event = true;
      },
      sevl: () => {
        this.event = true;
      },
    };
  }
}
