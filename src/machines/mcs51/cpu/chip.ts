/**
 * This folder is the processor: an 8051 or 8052, exact to the machine cycle at the end of each
 * instruction. `Chip`, in this file, joins its interpreter, registers and ROM to `../peripherals`.
 *
 * Not modelled: watchdogs, writes to flash, and the extra timers, UARTs, interrupts and converters
 * of later parts. Their registers are plain storage. RAM starts at 0, where a real chip's is
 * random.
 */
import { type Edit, valueOfEdit } from '../../../core/input.ts';
import { type CodeWatcher, Watchers } from '../../../core/watchers.ts';
import { SOURCES, vectorOf } from '../peripherals/interrupts.ts';
import { Peripherals } from '../peripherals/peripherals.ts';
import { Xram } from '../peripherals/xram.ts';
import type { ChipBus, Problem } from './bus.ts';
import { CpuState, interpreter, type Mcs51SlowPaths } from './interpreter.ts';
import { type ChipOptions, DEFAULT_CRYSTAL, type Mcs51Model, MODELS } from './models.ts';
import { ProblemReporter } from './problems.ts';
import { Registers } from './registers.ts';
import { EMPTY, type Rom, STOP } from './rom.ts';
import { byteOfBit, IDL, P0, PCON, PD, PORTS, SP } from './sfr.ts';

export const INTERRUPT_CYCLES = 2;
/** Keeps the interpreter's counts in small integers. */
const MAX_BURST = 1 << 24;

export interface ChipWatcher extends CodeWatcher {
  problem?(problem: Problem): unknown;
}

export class Chip {
  readonly cyclesPerSecond: number;
  readonly ram: Uint8Array;
  /** By address, so the lower half is unused. It is up to date between runs. */
  readonly sfr = new Uint8Array(256);
  readonly xram: Xram;
  private readonly progress = new CpuState();
  private readonly peripherals: Peripherals;
  private readonly registers: Registers;
  private readonly problems: ProblemReporter;
  readonly #rom: Rom;
  readonly #host: Mcs51SlowPaths;
  readonly #interpret = interpreter();
  #watchers = new Watchers<ChipWatcher>();
  /** The ROM with the watchers' stops in it. */
  #marked: Rom;
  #paused = false;

  constructor(rom: Rom, bus: ChipBus, options: ChipOptions = {}) {
    const model: Mcs51Model = MODELS[options.model ?? 'generic'];
    const {
      crystal = DEFAULT_CRYSTAL,
      clocksPerCycle = model.clocksPerCycle,
      externalRam = model.externalRam,
    } = options;
    const { sfr, progress } = this;
    const problems = new ProblemReporter(rom, {
      report: (problem) => {
        bus.report(problem);
        if (!this.#watchers.ask((watcher) => watcher.problem?.(problem))) return;
        this.#paused = true;
        progress.endBurst();
      },
    });
    const peripherals = new Peripherals(sfr, bus, model, { crystal, clocksPerCycle });
    const registers = new Registers(model, { sfr, bus, progress, peripherals, problems });
    const xram = new Xram(model.xram, externalRam, {
      sfr,
      bus,
      // The generic chip's RAM may stand for RAM inside a real one, which leaves the ports alone.
      usedPort0: model === MODELS.generic ? () => {} : () => registers.write(P0, 0xff, 0xff),
      missing: (address, size) => problems.noXram(progress.at, address, size),
    });
    this.cyclesPerSecond = Math.round(crystal / clocksPerCycle);
    this.ram = new Uint8Array(model.ram);
    this.xram = xram;
    this.peripherals = peripherals;
    this.registers = registers;
    this.problems = problems;
    this.#rom = rom;
    this.#marked = rom;
    this.#host = {
      special: registers.special,
      read: (address, mask) => registers.read(address, mask),
      readLatch: (address) => registers.readLatch(address),
      write: (address, byte, mask) => registers.write(address, byte, mask),
      readExternal: (address, paged) => xram.read(address, paged),
      writeExternal: (address, paged, byte) => xram.write(address, paged, byte),
      endInterrupt: () => {
        peripherals.interrupts.finish(progress.cycles);
        progress.endBurst();
      },
      stackOverflow: () => problems.stackOverflow(progress.at, model.ram),
      badOpcode: () => problems.badOpcode(progress.at),
      emptyRom: (from) => problems.emptyRom(from, progress.at),
    };
  }

  get rom(): Rom {
    return this.#rom;
  }

  get cycles(): number {
    return this.progress.cycles;
  }

  /** Up to date between runs, like `pc`. */
  get instructions(): number {
    return this.progress.instructions;
  }

  /** The address of the next instruction. */
  get pc(): number {
    return this.progress.pc;
  }

  /** The address of the instruction that is running, or that ran last. */
  get at(): number {
    return this.progress.at;
  }

  get sleep(): 'awake' | 'idle' | 'power-down' {
    if (this.sfr[PCON] & PD) return 'power-down';
    return this.sfr[PCON] & IDL ? 'idle' : 'awake';
  }

  /** A watcher has made the last run end early. */
  get paused(): boolean {
    return this.#paused;
  }

  /** Makes the run under way end after the instruction that is running. */
  pause(): void {
    this.#paused = true;
    this.progress.endBurst();
  }

  latch(port: number): number {
    return this.sfr[PORTS[port]];
  }

  /**
   * Runs every instruction that starts before cycle `until`, so it may end up to 3 cycles later.
   * How a run is cut into calls makes no difference, and `run(cycles + 1)` is a single step.
   */
  run(until: number): void {
    const { progress, peripherals } = this;
    // A pin may be held low from the start.
    if (progress.cycles === 0) this.pinsChanged();
    this.#paused = false;
    while (progress.cycles < until && !this.#paused) {
      const now = progress.cycles;
      const source = peripherals.interrupts.accept(now);
      if (source >= 0) this.#enter(source);
      else {
        progress.end = Math.min(until, peripherals.nextEvent());
        if (!(this.sfr[PCON] & (IDL | PD)) && !this.#execute(now)) break;
      }
      peripherals.catchUp(progress.cycles);
    }
    this.registers.updateParity();
  }

  /** Tells the chip that something outside changed a pin, between runs. */
  pinsChanged(): void {
    this.peripherals.samplePins(this.cycles);
  }

  /** How many bytes are queued for the UART. */
  get unreceived(): number {
    return this.peripherals.uart.queued;
  }

  /** Queues bytes for the UART. */
  receive(bytes: Uint8Array): void {
    this.peripherals.uart.queue(bytes);
  }

  /** Adds a watcher, and gives the function that takes it away. Do neither during a run. */
  watch(watcher: ChipWatcher): () => void {
    const change = (list: readonly ChipWatcher[]): void => {
      const { bytes, opcodes } = this.#rom;
      this.#watchers = new Watchers(list);
      const { stops } = this.#watchers;
      this.#marked = stops.size > 0 ? { bytes, opcodes: opcodes.slice() } : this.#rom;
      for (const address of stops) this.#marked.opcodes[address] = STOP;
    };
    change([...this.#watchers.list, watcher]);
    return () => change(this.#watchers.list.filter((each) => each !== watcher));
  }

  /** A register is written as an instruction would write it. What names nothing is ignored. */
  edit(edit: Edit): void {
    const { space, address, size, value } = edit;
    const write = (at: number, byte: number, mask = 0xff): void => {
      if (at < 0x80) this.ram[at] = (this.ram[at] & ~mask) | (byte & mask);
      else if (at <= 0xff) this.registers.write(at, byte & mask, mask);
    };
    if (space === 'pc') this.progress.pc = value & 0xffff;
    if (space === 'bit' && address <= 0xff)
      write(byteOfBit(address), -Number(value !== 0), 1 << (address & 7));
    for (let at = address; at < address + size; at++) {
      const byte = Number((valueOfEdit(edit) >> BigInt(8 * (at - address))) & 0xffn);
      if (space === 'sfr') write(at, byte);
      else if (space === 'ram') this.ram[at] = byte;
      else if (space === 'xram') this.xram.memoryAt(at)[at] = byte;
    }
    this.registers.updateParity();
  }

  /** Runs a burst, or one instruction if that is watched. False if a watcher pauses first. */
  #execute(now: number): boolean {
    const { progress } = this;
    const { pc } = progress;
    const watchers = this.#watchers;
    if (!watchers.everywhere && this.#marked.opcodes[pc] !== STOP) {
      this.#burst(now, this.#marked);
      return true;
    }
    progress.end = now;
    this.#paused = watchers.at('before', pc);
    if (this.#paused) return false;
    progress.end = now + 1;
    this.#burst(now, this.#rom);
    if (watchers.at('step', pc)) this.#paused = true;
    return true;
  }

  #burst(now: number, rom: Rom): void {
    const { progress } = this;
    progress.left = Math.min(progress.end - now, MAX_BURST) | 0;
    progress.end = now + progress.left;
    this.#interpret(progress, this.ram, this.sfr, rom, this.#host);
    progress.endBurst();
  }

  #enter(source: number): void {
    const { progress, ram, sfr, problems } = this;
    for (const byte of [progress.pc, progress.pc >> 8]) {
      if (++sfr[SP] >= ram.length) problems.stackOverflow(progress.at, ram.length, SOURCES[source]);
      ram[sfr[SP]] = byte;
    }
    sfr[PCON] &= ~(IDL | PD);
    progress.pc = vectorOf(source);
    progress.end += INTERRUPT_CYCLES;
    if (this.#rom.opcodes[progress.pc] === EMPTY)
      problems.noHandler(progress.at, SOURCES[source], progress.pc);
    if (this.#watchers.ask((watcher) => watcher.trap?.())) this.#paused = true;
  }
}
