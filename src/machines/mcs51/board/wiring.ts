import { UsageError } from '../../../core/diagnostic.ts';
import { BUTTONS, type Button } from '../../../core/input.ts';
import type { SettingValues } from '../../../core/settings.ts';
import type { ChipOptions, Mcs51ModelName } from '../cpu/models.ts';
import { isAttached, type PartType, type WiredPart } from '../parts/part.ts';
import { KNOWN_BOARDS, type KnownBoard } from './known-boards.ts';
import { lineOf, linesOf } from './pin-settings.ts';
import { bitOf, maskOf, NONE, pinsOf } from './pins.ts';

export interface WiredKey {
  /** The pin that it grounds, or the two that it joins. */
  readonly lines: number;
  readonly button?: Button;
  /** It is there only because a button names it. */
  readonly isExtra?: boolean;
}

/** The settings of a board, as numbers. */
export interface Mcs51Wiring {
  readonly chip: ChipOptions;
  readonly board?: KnownBoard;
  readonly parts: readonly WiredPart[];
  readonly pullUps: boolean;
  readonly keys: readonly WiredKey[];
  /** A press takes its pin high, and not low. */
  readonly keysToVcc: boolean;
  /** The pin that every key also pulls low. */
  readonly interrupt: number;
  readonly buzzer: number;
}

const MAX_KEYS = 32;

/** Throws a UsageError for settings that are each allowed but do not fit together. */
export function wiringOf(values: SettingValues, types: readonly PartType[]): Mcs51Wiring {
  return {
    ...bareWiring(values, types),
    chip: {
      model: values.chip as Mcs51ModelName,
      crystal: Math.round(Number(values.crystal) * 1e6),
      clocksPerCycle: Number(values.clocks),
    },
    keys: keysOf(values),
    keysToVcc: values.key_level === 'high',
    interrupt: lineOf(values, 'interrupt'),
    buzzer: lineOf(values, 'buzzer'),
  };
}

/** The board for trials: its chip and parts, with no keys or buzzer and the usual clock. */
export function bareWiring(values: SettingValues, types: readonly PartType[]): Mcs51Wiring {
  return {
    chip: { model: values.chip as Mcs51ModelName },
    board: KNOWN_BOARDS.find(({ name }) => name === values.board),
    parts: types.filter((type) => isAttached(type, values)).map((type) => type.wire(values)),
    pullUps: values.pullups === true,
    keys: [],
    keysToVcc: false,
    interrupt: NONE,
    buzzer: NONE,
  };
}

export function partPins({ parts }: Mcs51Wiring): number {
  return parts.reduce((mask, { pins }) => mask | pins, 0);
}

export function hasScreen({ parts }: Mcs51Wiring): boolean {
  return parts.some((part) => part.hasScreen);
}

/** Single keys, then the matrix row by row, then any other that a pad button names. */
function keysOf(values: SettingValues): WiredKey[] {
  const columns = linesOf(values, 'columns');
  const switches = new Set([
    ...pinsOf(maskOf(linesOf(values, 'keys'))).map(bitOf),
    ...linesOf(values, 'rows').flatMap((row) => columns.map((column) => maskOf([row, column]))),
  ]);
  const keys: WiredKey[] = [...switches].map((lines) => ({ lines }));
  for (const button of BUTTONS) {
    const lines = maskOf(linesOf(values, button));
    if (lines === 0) continue;
    const index = keys.findIndex((key) => key.lines === lines && !key.button);
    keys[index < 0 ? keys.length : index] = { lines, button, isExtra: index < 0 };
  }
  if (values.key_level === 'high' && keys.some(({ lines }) => pinsOf(lines).length > 1)) {
    throw new UsageError(
      'The keys of a matrix join two pins, so key_level cannot be high for them.',
    );
  }
  if (keys.length > MAX_KEYS) {
    throw new UsageError(`These settings make ${keys.length} keys. The limit is ${MAX_KEYS}.`);
  }
  return keys;
}
