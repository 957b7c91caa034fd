/** The logic chips that may lie between the ports and the LEDs, and how their pins drive them. */
import { oneOf, quote, UsageError } from '../../../../core/diagnostic.ts';
import { Cd4511 } from '../../../../devices/logic/cd4511.ts';
import { Hc138 } from '../../../../devices/logic/hc138.ts';
import { Hc164 } from '../../../../devices/logic/hc164.ts';
import { Hc573 } from '../../../../devices/logic/hc573.ts';
import { Hc595 } from '../../../../devices/logic/hc595.ts';
import { maskOf, valueOn } from '../../board/pins.ts';
import { type ChipPins, ONE, OPTIONAL, type PinCounts, parseChipPins } from './chip-text.ts';
import { OUTPUTS } from './lines.ts';

export interface WiredChip {
  readonly device: { readonly outputs: Uint8Array };
  /** Is told of each change of its pins. Says whether its outputs may have changed. */
  change(before: number, levels: number): boolean;
}

interface ChipKind {
  /** Besides these, every kind has `oe`, which switches its outputs off while it is high. */
  readonly pins: PinCounts;
  readonly chains?: true;
  outputs(wiring: ChipPins): number;
  wire(wiring: ChipPins): WiredChip;
}

export interface LogicChip extends ChipPins {
  readonly kind: LogicChipName;
}

/** Gives the function that clocks a shift register, which says whether the register changed. */
export function clocked(register: Hc164, { pins }: ChipPins): WiredChip['change'] {
  const [data, clock, clear] = [pins.data, pins.clock, pins.clear ?? []].map(maskOf);
  return (before, levels) => {
    if (clear & ~levels) register.clear();
    else if (clock & levels & ~before) register.shift(data & levels ? 1 : 0);
    else return false;
    return true;
  };
}

/** A chip whose outputs depend on the levels of its pins now, and at most on what it held. */
function following(device: WiredChip['device'], drive: (levels: number) => void): WiredChip {
  drive(-1);
  return {
    device,
    change(_before, levels) {
      drive(levels);
      return true;
    },
  };
}

const decoder = (least: number, most: number): ChipKind => ({
  pins: { address: [least, most] },
  outputs: ({ pins }) => 1 << pins.address.length,
  wire({ pins }) {
    const device = new Hc138();
    return following(device, (levels) => device.drive(valueOn(pins.address, levels)));
  },
});

const KINDS = {
  '74HC595': {
    pins: { data: ONE, clock: ONE, latch: ONE, clear: OPTIONAL },
    chains: true,
    outputs: ({ chips }) => 8 * chips,
    wire(wiring) {
      const device = new Hc595(wiring.chips);
      const shift = clocked(device.register, wiring);
      const latch = maskOf(wiring.pins.latch);
      return {
        device,
        change(before, levels) {
          const latches = (latch & levels & ~before) !== 0;
          if (latches) device.latch();
          shift(before, levels);
          return latches;
        },
      };
    },
  },
  '74HC164': {
    pins: { data: ONE, clock: ONE, clear: OPTIONAL },
    chains: true,
    outputs: ({ chips }) => 8 * chips,
    wire(wiring) {
      const device = new Hc164(wiring.chips);
      return { device, change: clocked(device, wiring) };
    },
  },
  '74HC138': decoder(2, 3),
  '74HC154': decoder(4, 4),
  '74HC573': {
    pins: { data: [8, 8], latch: ONE },
    outputs: () => 8,
    wire({ pins }) {
      const device = new Hc573();
      const latch = maskOf(pins.latch);
      return following(device, (levels) =>
        device.drive(valueOn(pins.data, levels), (latch & levels) !== 0),
      );
    },
  },
  CD4511: {
    pins: { data: [4, 4] },
    outputs: () => 7,
    wire({ pins }) {
      const device = new Cd4511();
      return following(device, (levels) => device.drive(valueOn(pins.data, levels)));
    },
  },
} satisfies Record<string, ChipKind>;

export type LogicChipName = keyof typeof KINDS;
export const LOGIC_CHIP_KINDS: Readonly<Record<LogicChipName, ChipKind>> = KINDS;

export function parseLogicChip(setting: string, text: string): LogicChip {
  const [, name, rest] = /^(\w*)[ ,]*(.*)$/.exec(text) ?? [];
  const names = Object.keys(KINDS) as LogicChipName[];
  // The other logic families have the same pins.
  const kind = names.find((each) => each === name.toUpperCase().replace(/^74(LS|HCT)/, '74HC'));
  if (!kind) throw new UsageError(`${setting} cannot be a ${quote(name)}. Use ${oneOf(names)}.`);
  const { pins, chains } = LOGIC_CHIP_KINDS[kind];
  const longestChain = chains ? OUTPUTS / 8 : 1;
  return { kind, ...parseChipPins(setting, rest, { ...pins, oe: OPTIONAL }, longestChain) };
}
