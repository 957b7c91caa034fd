/**
 * This folder is the board around the chip. `wiring.ts` reads the settings as pins, and this file
 * connects the keys, the buzzer, the serial terminal and the parts from `../parts` to them.
 */
import type { Cells } from '../../../core/cells.ts';
import { DiagnosticLog } from '../../../core/diagnostic-log.ts';
import { joinCells, joinScreens } from '../../../core/panels.ts';
import type { Screen } from '../../../core/screen.ts';
import { NoteLog } from '../../../core/sound.ts';
import { Buzzer } from '../../../devices/parts/buzzer.ts';
import { SerialTerminal } from '../../../devices/parts/serial-terminal.ts';
import type { ChipBus, Problem } from '../cpu/bus.ts';
import { Chip } from '../cpu/chip.ts';
import type { Rom } from '../cpu/rom.ts';
import { IE } from '../cpu/sfr.ts';
import type { Part, PartDisplay } from '../parts/part.ts';
import { BoardKeys } from './keys.ts';
import { bitOf, interruptPins, portMask, withPort } from './pins.ts';
import { FirmwareWarnings, type LineFinder, type Site } from './warnings.ts';
import { type Mcs51Wiring, partPins } from './wiring.ts';

/** How often the board polls the keys, buzzer and parts for what is due. */
const POLLS_PER_SECOND = 200;

/** What is fixed in a board's chips. */
export interface Roms {
  readonly code: Rom;
  /** The ST7920's Chinese characters. */
  readonly wideFont?: Uint8Array;
}

/** Observes the pins without changing them. */
export interface PinWatcher {
  changed(before: number, levels: number): void;
  read(pins: number, levels: number): void;
}

type PartWith<Member extends keyof Part> = Required<Pick<Part, Member>>;

/** An 8051 with parts, keys and a buzzer on its ports, and a terminal on its UART. */
export class Mcs51Board implements ChipBus {
  now = 0;
  readonly chip: Chip;
  readonly log = new DiagnosticLog();
  readonly terminal = new SerialTerminal(this.log);
  readonly notes = new NoteLog(this);
  private levels = -1;
  readonly parts: readonly Part[];
  private readonly keys: BoardKeys;
  private readonly buzzer: Buzzer;
  readonly #watching: readonly PartWith<'watches' | 'change'>[];
  readonly #driving: readonly PartWith<'pulled'>[];
  readonly #displays: readonly PartDisplay[];
  readonly #buzzerPin: number;
  /** Port 0 is open drain, so without pull-ups its idle pins read low. */
  readonly #floating: number;
  readonly #pollTicks: number;
  readonly #watcher: PinWatcher | undefined;
  readonly #warnings: FirmwareWarnings;

  constructor(roms: Roms, wiring: Mcs51Wiring, watcher?: PinWatcher, lineAt?: LineFinder) {
    this.chip = new Chip(roms.code, this, wiring.chip);
    const { cyclesPerSecond } = this.chip;
    this.#warnings = new FirmwareWarnings(this.chip, roms.code, this.log, lineAt);
    const context = { chip: this.chip, warnings: this.#warnings, roms, pullUps: wiring.pullUps };
    this.parts = wiring.parts.map((part) => part.build(context));
    this.#watching = this.#partsWith('watches', 'change');
    this.#driving = this.#partsWith('pulled');
    this.#displays = this.parts.flatMap((part) => part.displays ?? []);
    this.keys = new BoardKeys(wiring, cyclesPerSecond);
    this.buzzer = new Buzzer(this.notes, cyclesPerSecond);
    this.#buzzerPin = bitOf(wiring.buzzer);
    this.#floating = wiring.pullUps ? 0 : portMask(0) & ~partPins(wiring);
    this.#pollTicks = Math.ceil(cyclesPerSecond / POLLS_PER_SECOND);
    this.#watcher = watcher;
  }

  /** Polls fall on fixed ticks, so that how a run is cut makes no difference. */
  run(until: number): void {
    while (this.now < until) {
      const pollAt = this.now - (this.now % this.#pollTicks) + this.#pollTicks;
      const end = Math.min(pollAt, until);
      this.chip.run(end);
      this.now = Math.min(end, this.chip.cycles);
      if (this.now === pollAt) this.#pollParts();
      if (this.chip.paused) return;
    }
  }

  setKey(key: number, down: boolean): void {
    this.keys.set(key, down);
    this.#advanceKeys();
  }

  cancelKeys(): void {
    this.keys.cancel();
    this.#advanceKeys();
  }

  get warnings(): FirmwareWarnings {
    return this.#warnings;
  }

  /** In the order of the screen's panels. */
  get displays(): readonly PartDisplay[] {
    return this.#displays;
  }

  screen(): Screen | null {
    if (this.#displays.length === 0) return null;
    return joinScreens(this.#displays.map((each) => each.screen()));
  }

  cells(): Cells | null {
    const own = this.#displays.map((each) => each.cells?.());
    return own.some(Boolean) ? joinCells(this.screen() as Screen, own) : null;
  }

  writePort(port: number, latch: number): void {
    const before = this.levels;
    const levels = withPort(before, port, latch);
    if (levels === before) return;
    this.levels = levels;
    const changed = before ^ levels;
    for (const part of this.#watching) if (changed & part.watches) part.change(before, levels);
    if (changed & this.#buzzerPin) {
      this.buzzer.drive((levels & this.#buzzerPin) !== 0, this.chip.cycles);
    }
    this.#watcher?.changed(before, levels);
  }

  readPort(port: number, mask: number): number {
    const reading = mask << (8 * port);
    if (reading !== 0) {
      this.keys.polled(reading, this.levels, this.chip.cycles);
      this.#watcher?.read(reading, this.levels);
    }
    let low = this.keys.lowPins(this.levels) | this.#floating;
    for (const part of this.#driving) low |= part.pulled(reading, this.levels);
    return (~low >> (8 * port)) & 0xff;
  }

  heldHigh(port: number): number {
    return (this.keys.highPins >> (8 * port)) & 0xff;
  }

  readExternal(address: number): number {
    let byte = -1;
    // Where two parts answer, a low level wins.
    for (const part of this.parts) byte &= part.readExternal?.(address, this.levels) ?? -1;
    return byte;
  }

  writeExternal(address: number, byte: number): boolean {
    let isTaken = false;
    for (const part of this.parts) {
      if (part.writeExternal?.(address, byte, this.levels)) isTaken = true;
    }
    return isTaken;
  }

  transmit(byte: number): void {
    this.terminal.receive(byte);
  }

  report(problem: Problem): void {
    const site = (): Site => ({ ...this.#warnings.site(), at: problem.address });
    this.#warnings.add(problem.kind, () => problem, site);
  }

  #partsWith<Member extends keyof Part>(...members: Member[]): (Part & PartWith<Member>)[] {
    return this.parts.filter((part): part is Part & PartWith<Member> =>
      members.every((member) => part[member] !== undefined),
    );
  }

  #pollParts(): void {
    // An enabled interrupt watches its pin all the time.
    this.keys.polled(interruptPins(this.chip.sfr[IE]), this.levels, this.now);
    this.#advanceKeys();
    this.buzzer.listen(this.now);
    for (const part of this.parts) part.poll?.(this.now);
  }

  #advanceKeys(): void {
    if (this.keys.advance(this.now)) this.chip.pinsChanged();
  }
}
