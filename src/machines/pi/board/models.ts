/** What differs from one Raspberry Pi to the next. */
import type { BoardFacts } from '../../../devices/pi/firmware.ts';
import {
  BCM2711_INTERRUPTS,
  BCM2835_INTERRUPTS,
  type LegacyLayout,
} from '../../../devices/pi/legacy-interrupts.ts';
import { BCM2711_RNG, BCM2835_RNG, type RngLayout } from '../../../devices/pi/rng.ts';
import type { Range } from '../../../engine/index.ts';

export interface Model extends BoardFacts {
  readonly title: string;
  /** The core's name, for `CpuBoard`. */
  readonly part: string;
  /** All addresses that belong to devices, whether or not they are modelled. */
  readonly window: Range;
  readonly peripheralBase: number;
  readonly coreBase: number;
  readonly gicBase?: number;
  /** The rate of the generic counter. */
  readonly crystalHertz: number;
  readonly interrupts: LegacyLayout;
  readonly rng: RngLayout;
}

/** RAM ends with the GPU's share. A Pi 4 is given no more than a Pi 3, so that either fits a phone. */
const GPU_MEMORY = { start: 0x3c00_0000, end: 0x3f00_0000 };

/** An image that suits several boards runs on the first. */
export const MODELS = {
  pi4: {
    title: 'Pi 4',
    part: 'cortex-a72',
    revision: 0xa03111,
    armHertz: { least: 600e6, most: 1500e6 },
    gpuMemory: GPU_MEMORY,
    window: { start: 0xfc00_0000, end: 0xff85_0000 },
    peripheralBase: 0xfe00_0000,
    coreBase: 0xff80_0000,
    gicBase: 0xff84_0000,
    crystalHertz: 54e6,
    interrupts: BCM2711_INTERRUPTS,
    rng: BCM2711_RNG,
  },
  pi3: {
    title: 'Pi 3',
    part: 'cortex-a53',
    revision: 0xa02082,
    armHertz: { least: 600e6, most: 1200e6 },
    gpuMemory: GPU_MEMORY,
    window: { start: 0x3f00_0000, end: 0x4000_1000 },
    peripheralBase: 0x3f00_0000,
    coreBase: 0x4000_0000,
    crystalHertz: 19.2e6,
    interrupts: BCM2835_INTERRUPTS,
    rng: BCM2835_RNG,
  },
} as const satisfies Record<string, Model>;

export type ModelName = keyof typeof MODELS;

export const MODEL_NAMES = Object.keys(MODELS) as ModelName[];

export function contains({ start, end }: Range, address: number | bigint): boolean {
  return address >= start && address < end;
}

/** The board that has a device at this address. */
export function modelWithDeviceAt(address: number | bigint): ModelName | undefined {
  return MODEL_NAMES.find((name) => contains(MODELS[name].window, address));
}
