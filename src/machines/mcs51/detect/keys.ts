/** Finds where the keys are: on pins, in a matrix, or gated onto an interrupt. */
import type { Snapshot } from '../../../core/state.ts';
import type { Roms } from '../board/board.ts';
import { bitOf, maskOf, NONE, pinsOf, portMask } from '../board/pins.ts';
import type { Mcs51Wiring } from '../board/wiring.ts';
import { findCallbacks } from './callbacks.ts';
import { COMPUTED, type CodeScan, readPins, scanCode } from './code-scan.ts';
import { MS, type PinRead, TrialBoard } from './trial-board.ts';

export interface KeyLayout {
  /** Masks of pins. `loose` keys each have a pin of their own, and are not in a matrix. */
  readonly loose: number;
  /** The loose keys take their pins high. */
  readonly toVcc: boolean;
  readonly rows: number;
  readonly columns: number;
  /** The pins that interrupts watch, among the keys that are not in a matrix. */
  readonly interrupting: number;
  /** The pin that every key also pulls low. */
  readonly interrupt: number;
  readonly tone: number;
  /** When the firmware first reads a key. */
  readonly readyMs: number;
}

const START_UP_MS = 3000;
const STEP_MS = 100;
const TRIAL_MS = 150;
const MAX_KEYS = 32;

/** `named` has the pins that the source calls keys. */
export function findKeys(
  roms: Roms,
  wiring: Mcs51Wiring,
  known: CodeScan,
  named: number,
): KeyLayout {
  // Every pin has a switch, so that key n grounds pin n.
  const trial = new TrialBoard(roms, {
    ...wiring,
    keys: pinsOf(-1).map((pin) => ({ lines: bitOf(pin) })),
  });
  const inputs = trial.free & (~known.outputs | named);
  const expected = [...known.reads.values()].reduce((mask, pins) => mask | pins, 0) & inputs;
  const pinReads: PinRead[] = [];
  let readyMs = 0;
  // Trials start from where the latest new pin was read, and failing that from the end.
  let latest: Snapshot | undefined;
  for (let ms = STEP_MS; trial.spent < START_UP_MS * MS; ms += STEP_MS) {
    const before = readWhileHigh(pinReads) & inputs;
    pinReads.push(...trial.run(STEP_MS));
    const after = readWhileHigh(pinReads) & inputs;
    if (before === 0) readyMs = ms;
    if (after !== before) latest = trial.save();
    if (after !== 0 && pinReads.reduce((rest, { pins }) => rest & ~pins, expected) === 0) break;
  }
  const ready = latest ?? trial.save();
  const runTrial = (...pins: number[]): PinRead[] => {
    trial.restore(ready);
    for (const pin of pins) trial.board.setKey(pin, true);
    return trial.run(TRIAL_MS);
  };
  pinReads.push(...runTrial());

  // A gated key is read just after the interrupt, by code that otherwise does not run.
  const usual = new Set(pinReads.map(({ site }) => site));
  const interrupt =
    pinsOf(known.interrupts & trial.free).find((pin) => {
      const soon = runTrial(pin);
      trial.board.setKey(pin, false);
      soon.push(...trial.run(TRIAL_MS));
      const later = new Set(trial.run(2 * TRIAL_MS).map(({ site }) => site));
      pinReads.push(...soon);
      return soon.some(
        ({ site, pins }) =>
          !usual.has(site) && !later.has(site) && pins & inputs & ~known.interrupts,
      );
    }) ?? NONE;

  // A matrix may be scanned only once a key is down.
  for (const port of [0, 1, 2, 3]) {
    const [pin] = pinsOf(readWhileHigh(pinReads) & inputs & portMask(port));
    if (pin !== undefined)
      pinReads.push(...runTrial(...[pin, interrupt].filter((each) => each !== NONE)));
  }

  const { reads, outputs, constants, raisable, interrupts } = scanCode(roms.code, [
    ...known.reads.keys(),
    ...findCallbacks(roms.code, known),
    ...pinReads.map(({ site }) => site),
  ]);
  // Code that has not run yet is assumed to read keys, except on pins that are held low.
  const lowAtReads = pinReads.reduce((mask, { pins, levels }) => mask | (pins & ~levels), 0);
  const read = readPins({ reads }) | interrupts;
  const unseen = read & trial.free & ~readWhileHigh(pinReads);
  // A pin that the firmware raises itself is an output that it reads back.
  const raised = unseen & (~outputs | named) & ~raisable & clearedPorts(pinReads, constants);
  const { rows, columns } =
    findMatrix(pinReads, trial.free) ?? matrixInCode(constants, unseen & ~raised);
  const possible = trial.free & (~outputs | named) & (~lowAtReads | readWhileHigh(pinReads));
  const room = MAX_KEYS - pinsOf(rows).length * pinsOf(columns).length;
  const grounded = maskOf(
    pinsOf(read & possible & ~rows & ~columns & ~bitOf(interrupt)).slice(0, room),
  );
  const toVcc = raised !== 0 && rows === 0 && (grounded & ~raised) === 0;
  const loose = toVcc ? raised : grounded;
  return {
    loose,
    toVcc,
    rows,
    columns,
    interrupting: interrupts & loose,
    interrupt,
    tone: trial.tone,
    readyMs,
  };
}

/** The pins that were read while the chip left them high. */
function readWhileHigh(pinReads: readonly PinRead[]): number {
  return pinReads.reduce((mask, { pins, levels }) => mask | (pins & levels), 0);
}

/** Keys to VCC are on a port that is given one value, and whose pins are low whenever they are read. */
function clearedPorts(pinReads: readonly PinRead[], constants: CodeScan['constants']): number {
  const read = pinReads.reduce((mask, { pins }) => mask | pins, 0);
  return constants.reduce((mask, values, port) => {
    const pins = portMask(port);
    const isCleared = values.size === 1 && read & pins && !(readWhileHigh(pinReads) & pins);
    return isCleared ? mask | pins : mask;
  }, 0);
}

type Matrix = Pick<KeyLayout, 'rows' | 'columns'>;

/** A port whose reads have not run, but which is scanned. Either half will do as the rows. */
function matrixInCode(constants: CodeScan['constants'], unseen: number): Matrix {
  for (const [port, values] of constants.entries()) {
    for (const half of [0xf0, 0x0f]) {
      const [rows, columns] = [half << (8 * port), (half ^ 0xff) << (8 * port)];
      const isWalked = pinsOf(half).filter((bit) => values.has(0xff ^ (1 << bit))).length >= 3;
      const isTurned = values.has(0x0f) && values.has(0xf0);
      const isComputed = values.has(COMPUTED) && port !== 0 && (unseen & rows) === rows;
      if ((isWalked || isTurned || isComputed) && (unseen & columns) === columns)
        return { rows, columns };
    }
  }
  return { rows: 0, columns: 0 };
}

function findMatrix(pinReads: readonly PinRead[], free: number): Matrix | undefined {
  const fits = (rows: number, columns: number): boolean =>
    columns !== 0 && pinsOf(rows).length * pinsOf(columns).length <= MAX_KEYS;
  for (const port of [0, 1, 2, 3]) {
    const lowAt = ({ levels }: PinRead): number => ~levels & free & portMask(port);

    // Half a port is held low, until a press starts a scan of it or turns the port round.
    const onPort = pinReads.filter(({ pins }) => pins & portMask(port));
    const patterns = [...new Set(onPort.map(lowAt))];
    for (const rows of patterns.filter((low) => [0x0f, 0xf0].includes(low >>> (8 * port)))) {
      const columns =
        readWhileHigh(onPort.filter((pinRead) => lowAt(pinRead) === rows)) & portMask(port);
      const isScanned = (low: number): boolean =>
        low === (portMask(port) & ~rows) || (pinsOf(low).length === 1 && (low & rows) !== 0);
      if (patterns.some(isScanned) && fits(rows, columns)) return { rows, columns };
    }

    // One line after another is taken low, and the same pins are read each time.
    const steady = pinReads.reduce((mask, pinRead) => mask & lowAt(pinRead), -1);
    const byRow = new Map<number, number>();
    for (const pinRead of pinReads) {
      const row = lowAt(pinRead) & ~steady;
      if (pinsOf(row).length === 1)
        byRow.set(row, (byRow.get(row) ?? 0) | readWhileHigh([pinRead]));
    }
    const rows = [...byRow.keys()].reduce((mask, row) => mask | row, 0);
    const columns = [...byRow.values()].reduce((mask, pins) => mask & pins, ~rows);
    // A whole port that is scanned has LEDs on it.
    if (byRow.size >= 3 && byRow.size < 8 && fits(rows, columns)) return { rows, columns };
  }
  return undefined;
}
