/** What differs from one Raspberry Pi to the next. */
import { within } from '../../../core/ranges.ts';
import type { BoardFacts } from '../../../devices/pi/firmware.ts';
import {
  BCM2711_INTERRUPTS,
  BCM2835_INTERRUPTS,
  type LegacyLayout,
} from '../../../devices/pi/legacy-interrupts.ts';
import { BCM2711_RNG, BCM2835_RNG, type RngLayout } from '../../../devices/pi/rng.ts';
import type { Range } from '../../../engine/index.ts';
import type { CpuType } from '../cpu.ts';

export interface PiModel extends BoardFacts {
  readonly title: string;
  /** The core's name, for `CpuBoard`. */
  readonly part: string;
  /** All addresses that belong to devices, whether or not they are modelled. */
  readonly window: Range;
  readonly peripheralBase: number;
  /** A Pi 1 has one core, and so no per-core block. */
  readonly coreBase?: number;
  readonly gicBase?: number;
  /** Millions of instructions a second with the caches off, if not `BOARD_SPEED`. */
  readonly speed?: number;
  /** The rate of the generic counter. */
  readonly crystalHertz: number;
  readonly interrupts: LegacyLayout;
  readonly rng: RngLayout;
}

/** RAM ends with the GPU's share. A Pi 4 is given no more than a Pi 3, so that either fits a phone. */
const GPU_MEMORY = { start: 0x3c00_0000, end: 0x3f00_0000 };

const PI_3 = {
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
} as const;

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
  pi3: PI_3,
  pi2: {
    ...PI_3,
    title: 'Pi 2',
    part: 'cortex-a7',
    revision: 0xa01041,
    armHertz: { least: 600e6, most: 900e6 },
  },
  pi1: {
    ...PI_3,
    title: 'Pi 1',
    part: 'arm1176',
    revision: 0x10,
    armHertz: { least: 700e6, most: 700e6 },
    gpuMemory: { start: 0x1c00_0000, end: 0x1f00_0000 },
    window: { start: 0x2000_0000, end: 0x2100_0000 },
    peripheralBase: 0x2000_0000,
    coreBase: undefined,
    speed: 26,
  },
} as const satisfies Record<string, PiModel>;

export type PiModelName = keyof typeof MODELS;

export const MODEL_NAMES = Object.keys(MODELS) as PiModelName[];

/** The boards that run an instruction set. An image that suits several runs on the first. */
export function modelsFor({ pointerBytes }: CpuType): readonly PiModelName[] {
  return pointerBytes === 8 ? ['pi4', 'pi3'] : ['pi2', 'pi1', 'pi3', 'pi4'];
}

/** The board that has a device at this address. */
export function modelWithDeviceAt(cpu: CpuType, address: number | bigint): PiModelName | undefined {
  return modelsFor(cpu).find((name) => within(MODELS[name].window, address));
}
