/** Finds where the keys are: on pins, in a matrix, or gated onto an interrupt. */
import type { Snapshot } from '../../../core/state.ts';
import type { Roms } from '../board/board.ts';
import { bitOf, maskOf, NONE, pinsOf, portMask } from '../board/pins.ts';
import type { Wiring } from '../board/wiring.ts';
import { COMPUTED, type Survey, surveyCode } from './survey.ts';
import { type Look, MS, TrialBoard } from './trial-board.ts';

export interface KeyLayout {
  /** Masks of pins. */
  readonly loose: number;
  readonly rows: number;
  readonly columns: number;
  /** The pins that interrupts watch, among the loose keys. */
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
export function findKeys(roms: Roms, wiring: Wiring, known: Survey, named: number): KeyLayout {
  // Every pin has a switch, so that key n grounds pin n.
  const trial = new TrialBoard(roms, {
    ...wiring,
    keys: pinsOf(-1).map((pin) => ({ lines: bitOf(pin) })),
  });
  const inputs = trial.free & (~known.outputs | named);
  const expected = [...known.reads.values()].reduce((mask, pins) => mask | pins, 0) & inputs;
  const looks: Look[] = [];
  let readyMs = 0;
  // Trials start from where the latest new pin was read, and failing that from the end.
  let latest: Snapshot | undefined;
  for (let ms = STEP_MS; trial.spent < START_UP_MS * MS; ms += STEP_MS) {
    const before = sensed(looks) & inputs;
    looks.push(...trial.run(STEP_MS));
    const after = sensed(looks) & inputs;
    if (before === 0) readyMs = ms;
    if (after !== before) latest = trial.save();
    if (after !== 0 && looks.reduce((rest, { pins }) => rest & ~pins, expected) === 0) break;
  }
  const ready = latest ?? trial.save();
  const runTrial = (...pins: number[]): Look[] => {
    trial.restore(ready);
    for (const pin of pins) trial.board.setKey(pin, true);
    return trial.run(TRIAL_MS);
  };
  looks.push(...runTrial());

  // A gated key is read just after the interrupt, by code that otherwise does not run.
  const usual = new Set(looks.map(({ site }) => site));
  const interrupt =
    pinsOf(known.interrupts & trial.free).find((pin) => {
      const soon = runTrial(pin);
      trial.board.setKey(pin, false);
      soon.push(...trial.run(TRIAL_MS));
      const later = new Set(trial.run(2 * TRIAL_MS).map(({ site }) => site));
      looks.push(...soon);
      return soon.some(
        ({ site, pins }) =>
          !usual.has(site) && !later.has(site) && pins & inputs & ~known.interrupts,
      );
    }) ?? NONE;

  // A matrix may be scanned only once a key is down.
  for (const port of [0, 1, 2, 3]) {
    const [pin] = pinsOf(sensed(looks) & inputs & portMask(port));
    if (pin !== undefined)
      looks.push(...runTrial(...[pin, interrupt].filter((each) => each !== NONE)));
  }

  const { reads, outputs, constants, interrupts } = surveyCode(roms.code, [
    ...known.reads.keys(),
    ...looks.map(({ site }) => site),
  ]);
  // What has not run yet is taken at its word, except for pins that are held low.
  const lowAtLooks = looks.reduce((mask, { pins, levels }) => mask | (pins & ~levels), 0);
  const read = [...reads.values()].reduce((mask, pins) => mask | pins, interrupts);
  const unseen = read & trial.free & ~sensed(looks);
  const { rows, columns } = findMatrix(looks, trial.free) ?? matrixInCode(constants, unseen);
  const possible = trial.free & (~outputs | named) & (~lowAtLooks | sensed(looks));
  const room = MAX_KEYS - pinsOf(rows).length * pinsOf(columns).length;
  const loose = maskOf(
    pinsOf(read & possible & ~rows & ~columns & ~bitOf(interrupt)).slice(0, room),
  );
  return {
    loose,
    rows,
    columns,
    interrupting: interrupts & loose,
    interrupt,
    tone: trial.tone,
    readyMs,
  };
}

/** The pins that were read while the chip left them high. */
function sensed(looks: readonly Look[]): number {
  return looks.reduce((mask, { pins, levels }) => mask | (pins & levels), 0);
}

type Matrix = Pick<KeyLayout, 'rows' | 'columns'>;

/** A port whose reads have not run, but which is scanned. Either half will do as the rows. */
function matrixInCode(constants: Survey['constants'], unseen: number): Matrix {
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

function findMatrix(looks: readonly Look[], free: number): Matrix | undefined {
  const fits = (rows: number, columns: number): boolean =>
    columns !== 0 && pinsOf(rows).length * pinsOf(columns).length <= MAX_KEYS;
  for (const port of [0, 1, 2, 3]) {
    const lowAt = ({ levels }: Look): number => ~levels & free & portMask(port);

    // Half a port is held low, until a press starts a scan of it or turns the port round.
    const onPort = looks.filter(({ pins }) => pins & portMask(port));
    const patterns = [...new Set(onPort.map(lowAt))];
    for (const rows of patterns.filter((low) => [0x0f, 0xf0].includes(low >>> (8 * port)))) {
      const columns = sensed(onPort.filter((look) => lowAt(look) === rows)) & portMask(port);
      const isScanned = (low: number): boolean =>
        low === (portMask(port) & ~rows) || (pinsOf(low).length === 1 && (low & rows) !== 0);
      if (patterns.some(isScanned) && fits(rows, columns)) return { rows, columns };
    }

    // One line after another is taken low, and the same pins are read each time.
    const steady = looks.reduce((mask, look) => mask & lowAt(look), -1);
    const byRow = new Map<number, number>();
    for (const look of looks) {
      const row = lowAt(look) & ~steady;
      if (pinsOf(row).length === 1) byRow.set(row, (byRow.get(row) ?? 0) | sensed([look]));
    }
    const rows = [...byRow.keys()].reduce((mask, row) => mask | row, 0);
    const columns = [...byRow.values()].reduce((mask, pins) => mask & pins, ~rows);
    if (byRow.size >= 3 && fits(rows, columns)) return { rows, columns };
  }
  return undefined;
}
