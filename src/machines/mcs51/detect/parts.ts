/**
 * This folder works out a board's wiring, which a HEX file does not describe. Its evidence is a
 * scan of the code (`code-scan.ts`), a recording of the pins (`pin-recorder.ts`), trial runs that
 * press keys (`trial-board.ts`) and any source nearby. This file runs each part's detector, and
 * turns the findings into settings.
 */
import {
  type Choices,
  type Detections,
  resolveSettings,
  type Setting,
  type SettingInForce,
  type SettingValues,
  valuesOf,
  withDetected,
} from '../../../core/settings.ts';
import type { Roms } from '../board/board.ts';
import { KNOWN_BOARDS, type KnownBoard } from '../board/known-boards.ts';
import { bareWiring, type Mcs51Wiring } from '../board/wiring.ts';
import { type Mcs51ModelName, MODELS } from '../cpu/models.ts';
import { PARTS } from '../parts/index.ts';
import { isAttached, type PartType } from '../parts/part.ts';
import { SETTINGS } from '../settings.ts';
import type { Activity } from './activity.ts';
import { findChip } from './chip.ts';
import type { SourceHints } from './source.ts';

/** What a detector has to go on. */
export interface DetectorInput {
  readonly roms: Roms;
  readonly activity: Activity;
  readonly named: SourceHints;
  /** The chip and the parts that are listed before this one, with no keys. Trials may run on it. */
  readonly wiring: Mcs51Wiring;
}

export function settingsWith(found: Detections, choices: Choices): SettingInForce[] {
  return resolveSettings(withDetected(SETTINGS, found), choices);
}

/** Runs the detectors. Each sees the user's choices for the parts before it, and runs once for them. */
export class PartFinder {
  readonly #seen: Omit<DetectorInput, 'wiring'>;
  readonly #chip: Detections;
  readonly #results = new Map<string, Detections>();

  constructor(seen: Omit<DetectorInput, 'wiring'>) {
    this.#seen = seen;
    this.#chip = findChip(seen.activity, seen.named.files);
  }

  /** Finds the chip, the parts and the board. */
  find(choices: Choices): Detections {
    const settings = settingsWith({}, choices);
    const chosen = valuesOf(settings.filter(({ source }) => source === 'user'));
    const defaults = valuesOf(settings);
    const given = boardValues(KNOWN_BOARDS.find(({ name }) => name === chosen.board));
    let found = { ...this.#chip, ...given };
    const values = (): SettingValues => ({ ...defaults, ...valuesIn(found), ...chosen });
    for (const [index, type] of PARTS.entries()) {
      if (type.detect && !type.settings.every(({ name }) => name in chosen)) {
        const detected = this.on(PARTS.slice(0, index), values(), type.title, type.detect);
        found = { ...found, ...detected, ...given };
      }
      if (isAttached(type, values())) found = { ...found, ...type.implied?.(values()) };
    }
    const board = 'board' in chosen ? undefined : recogniseBoard(values());
    if (board) {
      const named = { value: board.name, evidence: 'from its wiring' };
      found = { ...withoutRewired(boardValues(board), found), ...found, board: named };
    }
    return { ...found, ...clocksOf(values().chip as Mcs51ModelName) };
  }

  /** Runs a detector, known by its `name`, on a board with those of `types` that are attached. */
  on(
    types: readonly PartType[],
    values: SettingValues,
    name: string,
    detect: (evidence: DetectorInput) => Detections,
  ): Detections {
    const attached = types.filter((type) => isAttached(type, values));
    const names = attached.flatMap(({ settings }) => settings.map((setting) => setting.name));
    const id = JSON.stringify([
      name,
      ['chip', 'pullups', 'board', ...names].map((each) => values[each]),
    ]);
    const result =
      this.#results.get(id) ?? detect({ ...this.#seen, wiring: bareWiring(values, attached) });
    this.#results.set(id, result);
    return result;
  }
}

function valuesIn(found: Detections): SettingValues {
  return Object.fromEntries(Object.entries(found).map(([name, { value }]) => [name, value]));
}

function recogniseBoard(values: SettingValues): KnownBoard | undefined {
  return KNOWN_BOARDS.find((board) =>
    board.recognisedBy.some((names) => names.every((name) => values[name] === board.values[name])),
  );
}

function boardValues(board: KnownBoard | undefined): Detections {
  const evidence = `as on the ${board?.title}`;
  const entries = Object.entries(board?.values ?? {});
  return Object.fromEntries(entries.map(([name, value]) => [name, { value, evidence }]));
}

/** A part that was found on other pins than the board's takes none of the board's values. */
function withoutRewired(given: Detections, found: Detections): Detections {
  const differs = ({ name }: Setting): boolean =>
    name in given && name in found && given[name].value !== found[name].value;
  const rewired = PARTS.flatMap(({ settings }) => (settings.some(differs) ? settings : []));
  return Object.fromEntries(
    Object.entries(given).filter(([name]) => !rewired.some((setting) => setting.name === name)),
  );
}

function clocksOf(chip: Mcs51ModelName): Detections {
  const value = MODELS[chip].clocksPerCycle;
  return value === 12 ? {} : { clocks: { value, evidence: `near the ${chip}'s speed` } };
}
