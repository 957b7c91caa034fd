/** What the rows of the A32 table share: a condition, a version of the architecture, and their text. */
import { when } from '../../../../engine/index.ts';
import { type Define, Encoding } from '../../arm/encoding.ts';
import { ALWAYS, CONDITIONS, holds } from '../flags.ts';
import { NAMES } from '../registers.ts';

/** The Pi 1's ARM1176 has ARMv6K. The later cores run ARMv7, with division and Hyp mode. */
export type Version = 6 | 7;

/** An encoding, once the version is known. */
export type A32Row = (version: Version) => Encoding;

const REGISTER_BITS = 4;

/** `define` finds `version` among its selectors. */
export function unconditional(layout: string, define: Define): A32Row {
  return (version) =>
    new Encoding(
      layout,
      (selectors, operands) => define({ ...selectors, version }, operands),
      REGISTER_BITS,
    );
}

/** The layout leaves out the condition, which is added to the effects and to the mnemonic. */
export function row(layout: string, define: Define): A32Row {
  return unconditional(`cond:4 ${layout}`, (selectors, operands) => {
    const { cond } = selectors;
    const meaning = cond <= ALWAYS ? define(selectors, operands) : undefined;
    if (!meaning || cond === ALWAYS) return meaning;
    return {
      ...meaning,
      text: (o, nameOf) => meaning.text(o, nameOf).replace(/^\S+/, `$&${CONDITIONS[cond]}`),
      effects: [when(holds(cond), ...meaning.effects)],
    };
  });
}

/** The row is a gap on the ARM1176. */
export const sinceV7 =
  (define: Define): Define =>
  (selectors, operands) =>
    selectors.version < 7 ? undefined : define(selectors, operands);

export const names = (...indexes: number[]): string => indexes.map((i) => NAMES[i]).join(', ');

/** Large numbers are nearly always addresses, masks or colours. */
export const immediate = (value: number): string =>
  value >>> 0 < 256 ? `#${value}` : `#0x${(value >>> 0).toString(16)}`;
