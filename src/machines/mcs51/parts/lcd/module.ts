import type { Diagnostic } from '../../../../core/diagnostic.ts';
import type { DiagnosticLog } from '../../../../core/diagnostic-log.ts';
import { SET_COLUMN, SET_PAGE } from '../../../../devices/displays/ks0108.ts';
import { isHigh, NONE } from '../../board/pins.ts';
import type { ChipView, PartContext } from '../part.ts';
import type { Controller, LcdDevice } from './controllers/type.ts';
import type { LcdPort } from './links/link.ts';
import * as warnings from './warnings.ts';
import type { LcdWiring } from './wiring.ts';

const LEFT = 1;
const RIGHT = 2;
export const BOTH = LEFT | RIGHT;
/** Firmware may draw first and switch on afterwards, so it is given time to. */
const DRAWN_AND_IDLE_SECONDS = 0.25;
const STILL_DRAWING_SECONDS = 1.5;
const SILENT_SECONDS = 5;
/** How an ST7920 or a character LCD is started. None means anything to a KS0108. */
const TEXT_LCD_COMMANDS = [0x30, 0x34, 0x36, 0x38, 0x0c, 0x0e, 0x0f];

/**
 * A display module as its board sees it: every byte, whatever the bus, passes through here.
 *
 * The devices keep to their datasheets. Much real firmware was only ever run in a simulator that
 * does not, so this lets such code work, and says that a real module would not.
 */
export class LcdModule implements LcdPort {
  readonly device: LcdDevice;
  /** Masks of the controllers that were ever switched on or off, switched on, and drawn on. */
  private switched = 0;
  private switchedOn = 0;
  private drawn = 0;
  private firstDrawnAt = 0;
  private drawnBy = 0;
  private lastWriteAt = 0;
  private hasDrawn = false;
  /** The latest byte written, if it was a command. */
  private previous = -1;
  readonly #controllers: readonly Controller[];
  readonly #wiring: LcdWiring;
  readonly #chip: ChipView;
  readonly #log: DiagnosticLog;
  #levels = -1;
  #address = 0;

  constructor(wiring: LcdWiring, context: PartContext) {
    this.device = wiring.type.create(wiring, context);
    this.#controllers = wiring.type.chips(this.device);
    this.#wiring = wiring;
    this.#chip = context.chip;
    this.#log = context.log;
  }

  /** Gives the levels of the pins, and the address of any MOVX, for the call that follows. */
  setLines(levels: number, address = 0): void {
    this.#levels = levels;
    this.#address = address;
  }

  reset(): void {
    for (const controller of this.#controllers) controller.reset?.();
    this.switched = this.switchedOn = this.drawn = 0;
  }

  write(isData: boolean, byte: number): void {
    this.#checkPins();
    if (!isData) this.#checkCommand(byte);
    this.previous = isData ? -1 : byte;
    this.lastWriteAt = this.#chip.cycles;
    const { selected } = this;
    for (let side = 0; side < this.#controllers.length; side++) {
      if (!(selected & (1 << side))) continue;
      if (isData) this.#writeData(side, byte);
      else this.#writeCommand(side, byte);
    }
  }

  /** Where two chips answer, a low level wins. */
  output(isData: boolean): number {
    const { selected } = this;
    let byte = 0xff;
    for (let side = 0; side < this.#controllers.length; side++) {
      const controller = this.#controllers[side];
      if (selected & (1 << side)) byte &= (isData ? controller.data : controller.status) ?? 0xff;
    }
    return byte;
  }

  read(): void {
    const { selected } = this;
    for (let side = 0; side < this.#controllers.length; side++) {
      if (selected & (1 << side)) this.#controllers[side].read?.();
    }
  }

  /** Warns if, after a while, nothing has been sent or the display is still off. */
  check(now: number): void {
    const { at, cyclesPerSecond } = this.#chip;
    if (!this.hasDrawn && now >= SILENT_SECONDS * cyclesPerSecond) {
      this.#log.addOnce('silent', () => warnings.nothingSent(at, SILENT_SECONDS));
    }
    const dark = this.drawn & ~this.switchedOn;
    const overdue =
      now - this.lastWriteAt >= DRAWN_AND_IDLE_SECONDS * cyclesPerSecond ||
      now - this.firstDrawnAt >= STILL_DRAWING_SECONDS * cyclesPerSecond;
    if (dark === 0 || !overdue) return;
    const half = `its ${dark === LEFT ? 'left' : 'right'} half`;
    const part = this.switchedOn === 0 ? 'the display' : half;
    this.#log.addOnce(this.#wiring.nameOf('never-on'), () =>
      warnings.neverOn(this.#wiring, this.drawnBy, part),
    );
  }

  /** Gives a warning about the instruction that is running. */
  warn(kind: string, build: (wiring: LcdWiring, at: number) => Diagnostic): void {
    this.#log.addOnce(this.#wiring.nameOf(kind), () => build(this.#wiring, this.#chip.at));
  }

  #writeData(side: number, byte: number): void {
    const controller = this.#controllers[side];
    if (!(this.switched & (1 << side))) controller.on = true;
    controller.write(byte);
    if (byte === 0) return;
    this.hasDrawn = true;
    if (this.drawn === 0) {
      this.firstDrawnAt = this.lastWriteAt;
      this.drawnBy = this.#chip.at;
    }
    this.drawn |= 1 << side;
  }

  #writeCommand(side: number, byte: number): void {
    const controller = this.#controllers[side];
    const switches = controller.switches(byte);
    controller.command(byte);
    if (!switches) return;
    this.switched |= 1 << side;
    if (controller.on) this.switchedOn |= 1 << side;
  }

  /**
   * A bit for each chip that is selected. Equal levels select both halves. With one select line,
   * the other is its inverse.
   */
  get selected(): number {
    const { cs1, cs2, select, swap } = this.#wiring;
    if (this.#controllers.length === 1 || (cs1 === NONE && cs2 === NONE)) return BOTH;
    const first = cs1 === NONE ? !this.#isHigh(cs2) : this.#isHigh(cs1);
    if (cs1 !== NONE && cs2 !== NONE && first === this.#isHigh(cs2)) return BOTH;
    return (first === (select !== 'low')) !== swap ? LEFT : RIGHT;
  }

  #checkPins(): void {
    const { type, bus, cs1, cs2, select, rst, psb } = this.#wiring;
    if (rst !== NONE && !this.#isHigh(rst)) this.warn('reset', warnings.resetHeld);
    if (type.name === 'st7920' && psb !== NONE && this.#isHigh(psb) === (bus === 'serial')) {
      this.warn('psb', warnings.wrongInterface);
    }
    if (type.name !== 'ks0108' || select === 'unknown' || cs1 === NONE || cs2 === NONE) return;
    const idle = select === 'low';
    if (this.#isHigh(cs1) === idle && this.#isHigh(cs2) === idle) {
      this.warn('unselected', warnings.notSelected);
    }
  }

  #checkCommand(byte: number): void {
    const controller = this.#wiring.type.name;
    const { previous } = this;
    const foreign =
      controller === 'ks0108'
        ? TEXT_LCD_COMMANDS.includes(byte)
        : controller === 'st7920' && (isPlace(previous, byte) || isPlace(byte, previous));
    if (foreign) this.warn('foreign', (wiring, at) => warnings.otherController(wiring, at, byte));
  }

  #isHigh(line: number): boolean {
    return isHigh(line, this.#levels, this.#address);
  }
}

function isPlace(page: number, column: number): boolean {
  return (page & ~7) === SET_PAGE && (column & ~63) === SET_COLUMN;
}
