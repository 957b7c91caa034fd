/** What both instruction sets write alike. */

export function barrierOption(option: number): string {
  const [domain, kind] = [['osh', 'nsh', 'ish', ''][option >> 2], ['', 'ld', 'st', ''][option & 3]];
  return option & 3 ? domain + kind || 'sy' : `#0x0${option.toString(16)}`;
}

/** The letters of the low bits that are set, from the highest, with a dash for each that is clear. */
export function flagLetters(names: string, bits: number | bigint): string {
  const isSet = (i: number): number => (Number(bits) >> (names.length - 1 - i)) & 1;
  return [...names].map((letter, i) => (isSet(i) ? letter : '-')).join('');
}
