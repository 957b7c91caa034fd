import { SET_COLUMN, SET_PAGE } from '../../../../devices/displays/ks0108.ts';
import { isHigh, NONE } from '../../board/pins.ts';
import type { Site } from '../../board/warnings.ts';
import type { PartContext } from '../part.ts';
import { BOTH, type CheckContext, type LcdCheck, LEFT, RIGHT } from './checks/check.ts';
import { MemoryCheck } from './checks/memory.ts';
import { SelectsCheck } from './checks/selects.ts';
import { isLit, StartUpCheck } from './checks/start-up.ts';
import { TextCheck } from './checks/text.ts';
import type { Controller, LcdDevice } from './controllers/type.ts';
import type { LcdPort } from './links/link.ts';
import * as warnings from './warnings.ts';
import type { LcdWiring } from './wiring.ts';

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
  /** A mask of the chips that have been switched on or off since a reset. */
  private switched = 0;
  /** The latest byte written, if it was a command. */
  private previous = -1;
  private readonly checks: readonly LcdCheck[];
  readonly #startUp: StartUpCheck;
  readonly #controllers: readonly Controller[];
  readonly #wiring: LcdWiring;
  readonly #context: PartContext;
  #levels = -1;
  #address = 0;

  constructor(wiring: LcdWiring, context: PartContext) {
    const { type } = wiring;
    const { chip, roms } = context;
    this.device = type.create(wiring, context);
    this.#controllers = type.chips(this.device);
    this.#wiring = wiring;
    this.#context = context;
    const seen: CheckContext = {
      wiring,
      device: this.device,
      controllers: this.#controllers,
      code: roms.code.bytes,
      site: (passed) => context.warnings.site(passed),
      seconds: () => chip.cycles / chip.cyclesPerSecond,
      selected: () => this.selected,
      warn: (kind, build, site) => this.warn(kind, build, site),
    };
    this.#startUp = new StartUpCheck(seen);
    this.checks = [
      this.#startUp,
      ...(type.graphics ? [new MemoryCheck(seen, type.graphics)] : []),
      ...(type.text ? [new TextCheck(seen, type.text)] : []),
      ...(this.#controllers.length > 1 ? [new SelectsCheck(seen)] : []),
    ];
  }

  /** Gives the levels of the pins, and the address of any MOVX, for the call that follows. */
  setLines(levels: number, address = 0): void {
    this.#levels = levels;
    this.#address = address;
  }

  reset(): void {
    if (this.#controllers.some(isLit)) this.#startUp.switchOff();
    for (const controller of this.#controllers) controller.reset?.();
    this.switched = 0;
    this.#startUp.reset();
  }

  write(isData: boolean, byte: number): void {
    this.#checkPins();
    if (!isData) this.#checkCommand(byte);
    this.previous = isData ? -1 : byte;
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

  poll(): void {
    for (const check of this.checks) check.poll();
  }

  misaddressed(address: number): void {
    this.#startUp.misaddressed(address);
  }

  warn(...[kind, build, site]: Parameters<CheckContext['warn']>): void {
    const log = this.#context.warnings;
    const siteOf = typeof site === 'function' ? site : () => site ?? log.site();
    log.add(this.#wiring.nameOf(kind), () => build(this.#wiring), siteOf);
  }

  #writeData(side: number, byte: number): void {
    const controller = this.#controllers[side];
    if (!(this.switched & (1 << side))) controller.on = true;
    for (const check of this.checks) check.data?.(byte, side);
    controller.write(byte);
  }

  #writeCommand(side: number, byte: number): void {
    const controller = this.#controllers[side];
    const [switches, wasLit] = [controller.switches(byte), isLit(controller)];
    for (const check of this.checks) check.command?.(byte, side);
    controller.command(byte);
    if (switches) this.switched |= 1 << side;
    if (switches && controller.on) this.#startUp.switchOn(side);
    if (wasLit && !isLit(controller)) this.#startUp.switchOff(byte);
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
    if (!foreign) return;
    const site = (): Site => this.#context.warnings.site([byte]);
    this.warn('foreign', (wiring) => warnings.otherController(wiring, byte), site);
  }

  #isHigh(line: number): boolean {
    return isHigh(line, this.#levels, this.#address);
  }
}

function isPlace(page: number, column: number): boolean {
  return (page & ~7) === SET_PAGE && (column & ~63) === SET_COLUMN;
}
