/** Without their `$`, by number. */
// biome-ignore format: eight to a row
export const REGISTER_NAMES: readonly string[] = [
  'zero', 'at', 'v0', 'v1', 'a0', 'a1', 'a2', 'a3',
  't0', 't1', 't2', 't3', 't4', 't5', 't6', 't7',
  's0', 's1', 's2', 's3', 's4', 's5', 's6', 's7',
  't8', 't9', 'k0', 'k1', 'gp', 'sp', 'fp', 'ra',
];

export const AT = 1;
export const V0 = 2;
export const V1 = 3;
export const A0 = 4;
export const A1 = 5;
export const GP = 28;
export const SP = 29;
export const FP = 30;
export const RA = 31;

// Coprocessor 0 has these four registers alone.
export const VADDR = 8;
export const STATUS = 12;
export const CAUSE = 13;
export const EPC = 14;

/** The bit of Status that is set while an exception is being handled. */
export const EXCEPTION_LEVEL = 2;

/** A mask with a bit for each register whose name matches. */
export function registerMask(names: RegExp): number {
  return REGISTER_NAMES.reduce((mask, name, i) => mask | (Number(names.test(name)) << i), 0);
}

/** The lowest register in a mask. */
export function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}
