import type { Diagnostic } from '../core/diagnostic.ts';
import { hasStopped, type Status } from '../core/machine.ts';
import type { Hook } from './boards/board.ts';
import { Cpu } from './cpu/cpu.ts';
import type { Advice, Exception } from './cpu/exception.ts';
import { Memory } from './cpu/memory.ts';
import { explainException, explainJump } from './explain/fault.ts';
import { lostReturn, type Runaway } from './explain/runaway.ts';
import { diagnose, type Scene } from './explain/scene.ts';
import { type Image, type Place, placeOf } from './image.ts';
import { Idler } from './jit/idler.ts';
import { Jit } from './jit/jit.ts';
import { hex } from './layout.ts';
import type { MachineOptions } from './options.ts';

/** A fault in MARS's words. A bad program counter has no place. */
export interface Failure {
  readonly text: string;
  readonly address: number;
  readonly place: Place | null;
}

/** Numbers of instructions, by how they were run. */
export interface Effort {
  readonly interpreted: number;
  readonly compiled: number;
  readonly skipped: number;
}

/**
 * Bursts end on multiples of this many instructions, where a runaway is looked for. V8 also needs
 * calls to end, since it swaps in optimised code only between them.
 */
const CHECKPOINT = 2 ** 18;
const MAX_WARNINGS = 20;

/** Takes a program through time: its bursts of instructions, waits, exceptions and end. */
export class Execution {
  ticks = 0;
  status: Status = 'running';
  instructions = 0;
  /** Instructions from user text, with a jump to itself counted once. */
  fetches = 0;
  exitStatus = 0;
  failure: Failure | null = null;
  diagnostics: readonly Diagnostic[];
  /** The bit of Cause that a device has asked for, or 0. */
  pendingInterrupt = 0;
  readonly memory: Memory;
  readonly cpu: Cpu;
  wakeAt = 0;
  /** The last instruction jumped to itself. */
  private spinning = false;
  private warnings = 0;
  readonly #scene: Scene;
  readonly #clock: number;
  readonly #stepLimit: number;
  readonly #stopsRunaways: boolean;
  readonly #jit: Jit;
  readonly #idler: Idler | undefined;
  readonly #effort = { interpreted: 0, compiled: 0, skipped: 0 };

  constructor(image: Image, options: MachineOptions, syscall: () => void) {
    this.diagnostics = Object.freeze([...(options.diagnostics ?? [])]);
    this.memory = new Memory(image, options.selfModifying ?? false);
    this.cpu = new Cpu(image, this.memory, () => {
      this.#idler?.calling(this.ticks + this.cpu.elapsed);
      syscall();
    });
    this.#scene = { image, cpu: this.cpu, memory: this.memory };
    this.#clock = options.clock;
    this.#stepLimit = options.stepLimit ?? Number.POSITIVE_INFINITY;
    this.#stopsRunaways = !options.outside;
    this.#jit = new Jit(this.#scene, options.engine ?? 'adaptive');
    if (options.engine !== 'interpreter') this.#idler = new Idler(this.#scene, options);
  }

  get scene(): Scene {
    return this.#scene;
  }

  get effort(): Effort {
    return { ...this.#effort };
  }

  /** Sets the hooks, and the instructions before which a burst ends. A restore needs this too. */
  remap(hooks: readonly Hook[], stops: ReadonlySet<number>): void {
    this.memory.setHooks(hooks);
    this.#jit.remap(stops);
  }

  /** Makes some progress towards tick `until`, in at most `most` instructions. */
  advance(until: number, most = Number.POSITIVE_INFINITY): void {
    if (this.status === 'waiting') this.#sleep(until);
    else if (this.ticks < this.wakeAt) this.#sleep(Math.min(until, this.wakeAt));
    else if (most > 1 && this.#idler?.due && !this.spinning) this.#skipIdling(this.#idler, until);
    else this.#execute(until, most);
  }

  interrupt(cause: number): void {
    this.pendingInterrupt = cause;
    this.cpu.endBurst();
  }

  waitUntil(tick: number): void {
    this.wakeAt = Math.max(this.wakeAt, Math.ceil(tick));
    this.memory.journal.waited = true;
    this.cpu.endBurst();
  }

  exit(status: number): void {
    this.exitStatus = status;
    this.status = 'ended';
    this.cpu.endBurst();
  }

  /** Stops for good, blaming the instruction at an address. */
  stop(status: 'fault' | 'limit', address: number, advice: Advice): void {
    this.status = status;
    this.report(diagnose(this.#scene.image, address, advice));
    this.cpu.endBurst();
  }

  warn(advice: Pick<Diagnostic, keyof Advice>): void {
    if (this.warnings >= MAX_WARNINGS) return;
    if (this.diagnostics.some(({ message }) => message.startsWith(advice.message))) return;
    this.warnings++;
    this.report(diagnose(this.#scene.image, this.cpu.pc, advice, 'warning'));
  }

  report(diagnostic: Diagnostic): void {
    this.diagnostics = Object.freeze([...this.diagnostics, diagnostic]);
  }

  #sleep(until: number): void {
    this.#jit.slept((until - this.ticks) / this.#clock);
    this.#idler?.slept(until - this.ticks);
    this.ticks = until;
  }

  /** Runs on a little, and if that has come full circle, counts as many more laps as will fit. */
  #skipIdling(idler: Idler, until: number): void {
    const lap = idler.findLap(this, (most) => {
      this.#execute(until, most);
      if (this.memory.journal.disturbed || this.#jit.stopsAt(this.cpu.pc)) return false;
      if (this.spinning || hasStopped(this)) return false;
      this.ticks = Math.max(this.ticks, Math.min(until, this.wakeAt));
      return this.ticks < until;
    });
    if (!lap) return;
    let room = this.#stepLimit - this.instructions;
    // A lost return is found at the next checkpoint, so that is not to be skipped.
    const toCheckpoint = this.#toCheckpoint();
    if (until - this.ticks >= toCheckpoint && this.#lost()) room = Math.min(room, toCheckpoint);
    const end = Math.min(until, lap.goodUntil);
    const laps = Math.floor(
      Math.min((end - this.ticks) / lap.ticks, (room - 1) / lap.instructions),
    );
    idler.skipped(lap, end);
    if (laps <= 0) return;
    if (this.memory.journal.waited) this.wakeAt += laps * lap.ticks;
    this.ticks += laps * lap.ticks;
    this.instructions += laps * lap.instructions;
    this.fetches += laps * lap.fetches;
    this.#effort.skipped += laps * lap.instructions;
  }

  #execute(until: number, most: number): void {
    const { cpu, memory } = this;
    const budget = Math.min(most, until - this.ticks, this.#stepLimit - this.instructions);
    const code = memory.codeAt(cpu.pc);
    const inUserText = code === memory.text;
    if (!code?.has(cpu.pc)) {
      // A program that runs out of instructions has simply ended.
      this.status = 'ended';
      if (inUserText) this.fetches++;
      return;
    }

    if (this.pendingInterrupt !== 0) {
      const cause = this.pendingInterrupt;
      this.pendingInterrupt = 0;
      this.#count(1, inUserText);
      this.#raise({ kind: 'interrupt', cause, text: 'External Interrupt' });
    } else {
      const toCheckpoint = this.#toCheckpoint();
      this.#jit.prepare();
      const allowed = Math.min(budget, toCheckpoint, this.#idler?.allowance ?? budget);
      const { started, abandoned } = cpu.burst(code, allowed);
      this.#idler?.ran(started);
      this.#effort.compiled += cpu.compiled;
      this.#effort.interpreted += started - cpu.compiled;
      this.#jit.ran(started, started - cpu.compiled);
      const blocked = abandoned !== null && abandoned.exception === null;
      const repeated = this.spinning && started === 1;
      this.#count(blocked ? started - 1 : started, inUserText);
      if (this.spinning && inUserText) this.fetches--;
      this.spinning = !abandoned && cpu.pc === cpu.last && code.has(cpu.pc);

      if (blocked) this.status = 'waiting';
      else if (abandoned?.exception) this.#raise(abandoned.exception);
      // A jump that has come back to itself twice will do so for as long as it is let.
      else if (repeated && this.spinning) this.#count(budget - 1, false);
      if (blocked) return;
    }
    if (!hasStopped(this)) this.#check();
  }

  #toCheckpoint(): number {
    return CHECKPOINT - (this.instructions & (CHECKPOINT - 1));
  }

  #count(instructions: number, fetched: boolean): void {
    this.ticks += instructions;
    this.instructions += instructions;
    if (fetched) this.fetches += instructions;
  }

  /** Looks at where the last instruction has left the program. */
  #check(): void {
    const { cpu, memory } = this;
    if (this.instructions >= this.#stepLimit) {
      this.stop('limit', cpu.pc, {
        message: `The program reached its limit of ${this.#stepLimit} instructions.`,
        remedy: 'Look for a loop that does not end, or raise the limit.',
      });
    } else if (!memory.codeAt(cpu.pc)) {
      this.#leaveCode();
    } else if (this.spinning || this.#toCheckpoint() === CHECKPOINT) {
      const lost = this.#lost();
      if (lost) this.stop('fault', lost.address, lost.advice);
    }
  }

  #lost(): Runaway | undefined {
    if (!this.#stopsRunaways || this.#handler() !== undefined) return undefined;
    const lost = lostReturn(this.#scene);
    return lost?.callsSystem ? undefined : lost;
  }

  #leaveCode(): void {
    const { cpu } = this;
    const { image } = this.#scene;
    const target = cpu.pc;
    const jump = cpu.last - (image.delayedBranching ? 4 : 0);
    if (target === 0 && image.dialect.breakPauses) {
      cpu.pc = jump;
      this.#raise({ kind: 'jumpToZero', text: 'attempting to jump to address 0' });
      return;
    }
    const text = `invalid program counter value: ${hex(target)}`;
    cpu.record({ kind: 'load', problem: 'outside', address: target, size: 4, text });
    this.failure = Object.freeze({ text, address: target, place: null });
    this.stop('fault', jump, explainJump(this.#scene, jump, target));
  }

  #handler(): number | undefined {
    return this.memory.instructionAt(this.#scene.image.layout.exceptionHandler)?.address;
  }

  #raise(exception: Exception): void {
    const { cpu } = this;
    const { image } = this.#scene;
    const handler = exception.kind === 'fatal' ? undefined : this.#handler();
    this.spinning = false;
    this.memory.journal.disturb();
    // A system call may meet a limit and then a bad address.
    if (hasStopped(this)) return;
    cpu.record(exception);
    if (exception.kind === 'break' && image.dialect.breakPauses) {
      this.warn({ message: 'The program stopped at a break, where this build of MARS pauses.' });
      this.status = 'ended';
    } else if (handler !== undefined) {
      cpu.enterHandler(handler);
    } else {
      const place = placeOf(image, cpu.pc) ?? null;
      this.failure = Object.freeze({ text: exception.text, address: cpu.pc, place });
      this.stop('fault', cpu.pc, explainException(this.#scene, exception));
    }
  }
}
