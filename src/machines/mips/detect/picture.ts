/** Works out the Bitmap Display's base and picture from what a trial run stored. */

import { GP } from '../registers.ts';
import { SBRK } from '../system/services.ts';
import type { FlowGraph } from './flow.ts';
import { BASES } from './stated-settings.ts';
import type { MipsTrial } from './trial.ts';
import type { Variables } from './variables.ts';

const FEWEST_UNITS = 4;
const GAP = 2048;

/** The words from a base upwards, with variables left out. */
export interface StoredPicture {
  readonly base: number;
  readonly stored: Uint8Array;
  readonly values: Uint32Array;
}

export function pictureAt(base: number, trial: MipsTrial, variables: Variables): StoredPicture {
  if (base >= BASES.mmio) {
    const [stored, values] = [new Uint8Array(0x4000), new Uint32Array(0x4000)];
    for (const [offset, { size, value }] of trial.devices.stores) {
      if (size === 4) [stored[offset / 4], values[offset / 4]] = [1, value];
    }
    return { base, stored, values };
  }
  const first = (base - BASES.global) / 4;
  const end = (endOfPicture(base, trial, variables) - BASES.global) / 4;
  const stored = trial.stored.slice(first, end);
  const values = trial.values.subarray(first, end);
  for (let i = 0; i < stored.length; i++) {
    const isPointer = values[i] >>> 22 === BASES.global >>> 22;
    if (stored[i] && (isPointer || variables.at(base + 4 * i))) stored[i] = 0;
  }
  return { base, stored, values };
}

/** Stores beyond the space set aside for it, or in a later segment after a gap, are other data. */
function endOfPicture(base: number, { stored }: MipsTrial, variables: Variables): number {
  const gapBefore = (address: number): boolean => {
    const word = (address - BASES.global) / 4;
    return address > base && !stored.subarray(word - GAP, word).some(Boolean);
  };
  const end = [BASES.static, BASES.heap].find(gapBefore) ?? BASES.global + 4 * stored.length;
  return Math.min(end, variables.endOfSpaceAt(base) ?? end);
}

/** The colours in the first `units` of a picture. Small numbers are seldom colours. */
export function coloursIn({ stored, values }: StoredPicture, units: number): number[] {
  const colours: number[] = [];
  for (let i = 0; i < Math.min(units, stored.length); i++) {
    if (stored[i] && (values[i] & 0xffffff) >= 0x80) colours.push(values[i]);
  }
  return colours;
}

/** The lowest base that the program names and stores colours just above. */
export function findPicture(
  flow: FlowGraph,
  trial: MipsTrial,
  variables: Variables,
): StoredPicture | undefined {
  const holds = (address: number): boolean =>
    flow.steps.some(({ rsValue, rtValue }) => rsValue === address || rtValue === address);
  const named: [number, boolean, number][] = [
    [BASES.global, holds(BASES.global), BASES.gp],
    [BASES.gp, holds(BASES.gp) || flow.steps.some(({ reads }) => reads & (1 << GP)), BASES.static],
    [BASES.static, true, BASES.heap],
    [BASES.heap, holds(BASES.heap) || flow.steps.some(({ v0Value }) => v0Value === SBRK), 2 ** 32],
  ];
  const candidates = named
    .filter(([, isNamed]) => isNamed)
    .map(([base, , next]) => {
      const picture = pictureAt(base, trial, variables);
      return { picture, units: coloursIn(picture, (next - base) / 4).length };
    });
  const most = Math.max(...candidates.map(({ units }) => units));
  return candidates.find(({ units }) => units >= Math.max(FEWEST_UNITS, most / 50))?.picture;
}
