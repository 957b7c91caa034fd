/** A Pi's whole state, and the steps that move it on in time. */
import type { Advice } from '../../core/diagnostic.ts';
import { DiagnosticLog } from '../../core/diagnostic-log.ts';
import { NEVER, type Status } from '../../core/machine.ts';
import type { Clock } from '../../devices/pi/peripheral.ts';
import type { CodeCache, Hook, Mode } from '../../engine/index.ts';
import { framebufferAliases } from './board/aliases.ts';
import { RaspberryPiBoard, SECOND_CORE } from './board/board.ts';
import { writeBootTags } from './board/boot-tags.ts';
import { systemCounter } from './board/counter.ts';
import { stubHooks } from './board/stub.ts';
import type { PiWiring } from './board/wiring.ts';
import { type Fault, FaultTrap, type PiCpu, unsupported } from './cpu.ts';
import { explainFault } from './explain/fault.ts';
import { diagnose, imageRange, type PiProgramState } from './explain/program-state.ts';
import { stackInImage } from './explain/stack.ts';
import { HALTED, isParked, PARKED, RESET, STUCK } from './explain/stop.ts';
import { nullPointer, unaligned } from './explain/warnings.ts';
import { FaultHistory } from './fault-history.ts';
import type { PiImage } from './image.ts';

export interface ExecutionOptions {
  readonly mode?: Mode;
  readonly codeCache?: CodeCache;
}

/** How often the machine looks at the stack, and whether the program is in its final loop. */
const END_CHECK_MICROSECONDS = 100_000;

export class PiExecution implements Clock {
  readonly ticksPerMicrosecond: number;
  ticks = 0;
  instructions = 0;
  status: Status = 'running';
  readonly faults = new FaultHistory();
  readonly log = new DiagnosticLog();
  readonly board: RaspberryPiBoard;
  readonly cpu: PiCpu;
  /** After the one warning, unaligned accesses are let through at full speed. */
  private checksAlignment = true;
  private endCheckAt = 0;
  readonly #image: PiImage;
  readonly #wiring: PiWiring;
  /** The next event, as it stood when the burst under way was planned. */
  #plannedEvent = NEVER;
  #trappedAt = 0;

  constructor(image: PiImage, wiring: PiWiring, seed: number, options: ExecutionOptions) {
    const { model, loadAddress, speed } = wiring;
    this.#image = image;
    this.#wiring = wiring;
    this.ticksPerMicrosecond = speed;
    this.board = new RaspberryPiBoard(wiring, seed, {
      clock: this,
      log: this.log,
      warn: (key, message, remedy) => this.#warn(key, () => ({ message, remedy })),
      cpu: () => this.cpu,
    });
    const is32Bit = image.cpu.pointerBytes === 4;
    const aliases = is32Bit ? framebufferAliases(model, () => this.cpu) : [];
    this.cpu = image.cpu.create({
      ...options,
      ram: { start: 0, end: model.gpuMemory.end },
      image: { start: loadAddress, end: loadAddress + image.bytes.length },
      devices: [this.board.bus(() => this.#deviceChanged()), ...aliases],
      part: model.part,
      counter: systemCounter(model.crystalHertz, speed),
      now: () => this.now,
      unaligned: (access, address, size) => {
        this.#warn('unaligned', () => unaligned(image.cpu, access, address, size));
        this.checksAlignment = false;
        this.restored();
      },
      // With no stub, the other cores wait inside the image, and only an event can be for them.
      sendEvent: () => loadAddress === 0 && unsupported(SECOND_CORE),
    });
    if (is32Bit && loadAddress > 0) writeBootTags(this.cpu, model);
    this.cpu.engine.ram.write(loadAddress, image.bytes);
    this.cpu.reset(loadAddress);
  }

  get now(): number {
    // The board reads the clock as it is built, before there is a CPU.
    return this.ticks + (this.cpu?.engine.elapsed ?? 0);
  }

  get asleep(): boolean {
    return this.wakeAt > this.ticks;
  }

  /** The instruction whose fault `advance` has just reported. */
  get trappedAt(): number {
    return this.#trappedAt;
  }

  get state(): PiProgramState {
    return { image: this.#image, wiring: this.#wiring, cpu: this.cpu };
  }

  get wakeAt(): number {
    return Math.max(this.cpu.asleepUntil, this.board.busyUntil);
  }

  get #nextEvent(): number {
    const { board, cpu } = this;
    return Math.min(board.alarmAt, board.watchdog.resetAt, cpu.nextTimerTick, this.endCheckAt);
  }

  /** The engine does not save `checksAlignment`, so this sets it after a restore or a change. */
  restored(): void {
    this.cpu.engine.memory.checksAlignment = this.checksAlignment;
  }

  hooks(): Hook[] {
    return stubHooks(imageRange(this.state), this.cpu, this.#image.cpu, (access, address) =>
      this.#warn('null', () => nullPointer(access, address)),
    );
  }

  /** Does what is due before the next instruction. Returns whether it took an interrupt (one tick). */
  takeEvents(): boolean {
    const { board, cpu, ticks } = this;
    if (board.alarmAt <= ticks) board.alarm();
    if (board.watchdog.resetAt <= ticks) this.#stop('ended', RESET);
    else if (this.endCheckAt <= ticks) {
      const overflow = stackInImage(this.state);
      if (overflow) this.#warn('stack', () => overflow);
      this.#checkForEnd();
    }
    if (!board.armed) return false;
    const isTaken = (board.fiq && cpu.interrupt('fiq')) || (board.irq && cpu.interrupt('irq'));
    // The moment before an interrupt must differ from the moment after, for a debugger to show both.
    if (isTaken) [this.ticks, this.instructions] = [ticks + 1, this.instructions + 1];
    return isTaken;
  }

  /** Runs or sleeps towards a tick. Returns whether a fault entered the program's own handler. */
  advance(until: number, mostInstructions = NEVER): boolean {
    const { engine } = this.cpu;
    this.#plannedEvent = this.#nextEvent;
    const ticks = Math.min(until, this.#plannedEvent) - this.ticks;
    if (this.asleep) {
      this.ticks += Math.min(ticks, this.wakeAt - this.ticks);
      return false;
    }
    const instructions = Math.min(ticks, mostInstructions);
    const skip = engine.skipIdleLoop(this.ticks, { ticks, instructions });
    if (skip) {
      this.ticks += skip.ticks;
      this.instructions += skip.instructions;
      return false;
    }
    const { started, trap } = engine.run(instructions);
    if (trap instanceof FaultTrap) return this.#fail(trap.fault, started - 1);
    if (started === 0) {
      return this.#fail({ kind: 'unmapped', access: 'fetch', address: BigInt(engine.pc) }, 0);
    }
    this.ticks += started;
    this.instructions += started;
    return false;
  }

  #fail(fault: Fault, finished: number): boolean {
    const { cpu } = this;
    const { pc } = cpu.engine;
    this.ticks += finished;
    this.instructions += finished;
    const isFirst = !this.faults.first;
    const isMistake = fault.kind !== 'call';
    const isStuck = isMistake && this.faults.add(fault, cpu.engine, this.ticks);
    // Entering the handler changes the registers that the explanation reads.
    const advice = isMistake && isFirst ? explainFault(this.state, fault) : undefined;
    if (isStuck || fault.kind === 'unsupported' || !cpu.deliver(fault)) {
      this.#stop('fault', isStuck ? STUCK : (advice ?? explainFault(this.state, fault)));
      return false;
    }
    this.ticks++;
    this.instructions++;
    this.#trappedAt = pc;
    if (advice) {
      const message = `${advice.message} The program's exception handler takes over.`;
      this.log.add(diagnose(this.#image, { address: pc, ...advice, message }, 'warning'));
    }
    return true;
  }

  #checkForEnd(): void {
    const period = END_CHECK_MICROSECONDS * this.ticksPerMicrosecond;
    this.endCheckAt = this.ticks + period;
    if (this.ticks === 0 || this.board.armed || !isParked(this.state)) return;
    if (this.ticks - this.faults.lastTick <= period) this.#stop('fault', HALTED);
    else this.#stop('ended', PARKED);
  }

  #stop(status: Status, advice: Advice): void {
    this.status = status;
    const severity = status === 'fault' ? 'error' : 'info';
    this.log.add(diagnose(this.#image, { address: this.cpu.engine.pc, ...advice }, severity));
  }

  #warn(key: string, advise: () => Advice): void {
    this.log.addOnce(key, () =>
      diagnose(this.#image, { address: this.cpu.engine.pc, ...advise() }, 'warning'),
    );
  }

  /** A store may have raised an interrupt or set an alarm, which must be seen straight after it. */
  #deviceChanged(): void {
    const { board } = this;
    const mustWait = board.busyUntil > this.now;
    const isSooner = Math.min(board.alarmAt, board.watchdog.resetAt) < this.#plannedEvent;
    if (mustWait || isSooner || (board.armed && (board.irq || board.fiq)))
      this.cpu.engine.endBurst();
  }
}
