import { DiagnosticLog } from '../../../core/diagnostic-log.ts';
import type { Screen } from '../../../core/screen.ts';
import { NoteLog } from '../../../core/sound.ts';
import { Buzzer } from '../../../devices/parts/buzzer.ts';
import { SerialTerminal } from '../../../devices/parts/serial-terminal.ts';
import type { ChipBus, Problem } from '../cpu/bus.ts';
import { Chip } from '../cpu/chip.ts';
import type { Rom } from '../cpu/rom.ts';
import { IE } from '../cpu/sfr.ts';
import { WiredDisplay } from './display.ts';
import { Keys } from './keys.ts';
import { Link } from './link.ts';
import { MappedLink, ParallelLink } from './parallel-link.ts';
import { bitOf, interruptPins, portMask, withPort } from './pins.ts';
import { SERIAL_LINKS } from './serial-links.ts';
import { displayPins, type Mcs51Wiring } from './wiring.ts';

/** How often the board polls the keys, buzzer and display for what is due. */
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

/** An 8051 with a display, keys and a buzzer on its ports, and a terminal on its UART. */
export class Mcs51Board implements ChipBus {
  now = 0;
  readonly chip: Chip;
  readonly log = new DiagnosticLog();
  readonly terminal = new SerialTerminal(this.log);
  readonly notes = new NoteLog(this);
  private levels = -1;
  readonly display: WiredDisplay | null;
  private readonly link: Link;
  private readonly keys: Keys;
  private readonly buzzer: Buzzer;
  readonly #buzzerPin: number;
  /** Port 0 is open drain, so without pull-ups its idle pins read low. */
  readonly #floating: number;
  readonly #pollTicks: number;
  readonly #watcher: PinWatcher | undefined;

  constructor(roms: Roms, wiring: Mcs51Wiring, watcher?: PinWatcher) {
    this.chip = new Chip(roms.code, this, wiring.chip);
    const { cyclesPerSecond } = this.chip;
    this.display =
      wiring.display && new WiredDisplay(wiring.display, this.chip, this.log, roms.wideFont);
    this.link = linkFor(this.display, wiring);
    this.keys = new Keys(wiring, cyclesPerSecond);
    this.buzzer = new Buzzer(this.notes, cyclesPerSecond);
    this.#buzzerPin = bitOf(wiring.buzzer);
    this.#floating = wiring.pullUps ? 0 : portMask(0) & ~displayPins(wiring.display);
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

  screen(): Screen | null {
    return this.display?.screen() ?? null;
  }

  writePort(port: number, latch: number): void {
    const before = this.levels;
    const levels = withPort(before, port, latch);
    if (levels === before) return;
    this.levels = levels;
    this.link.change(before, levels);
    this.display?.setLevels(levels);
    if ((before ^ levels) & this.#buzzerPin) {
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
    const low = this.keys.lowPins(this.levels) | this.link.pulled(reading) | this.#floating;
    return (~low >> (8 * port)) & 0xff;
  }

  readExternal(address: number): number {
    return this.link.readExternal(address);
  }

  writeExternal(address: number, byte: number): boolean {
    return this.link.writeExternal(address, byte);
  }

  transmit(byte: number): void {
    this.terminal.receive(byte);
  }

  report({ kind, address, message, remedy }: Problem): void {
    this.log.addOnce(kind, () => ({ severity: 'warning', address, message, remedy }));
  }

  #pollParts(): void {
    // An enabled interrupt watches its pin all the time.
    this.keys.polled(interruptPins(this.chip.sfr[IE]), this.levels, this.now);
    this.#advanceKeys();
    this.buzzer.listen(this.now);
    this.display?.check(this.now);
  }

  #advanceKeys(): void {
    if (this.keys.advance(this.now)) this.chip.pinsChanged();
  }
}

function linkFor(display: WiredDisplay | null, wiring: Mcs51Wiring): Link {
  const pins = wiring.display;
  if (!display || !pins) return new Link();
  if (pins.bus === 'parallel') return new ParallelLink(display, pins, wiring.pullUps);
  if (pins.bus === 'mapped') return new MappedLink(display, pins);
  return new SERIAL_LINKS[pins.bus](display, pins);
}
