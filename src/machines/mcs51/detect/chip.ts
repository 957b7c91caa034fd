import type { Detected, Detections } from '../../../core/settings.ts';
import { MODELS } from '../cpu/models.ts';
import type { Activity } from './activity.ts';
import { type SourceFile, withoutComments } from './declarations.ts';

/** The port mode registers of STC's one-clock parts, P0M1 to P3M0. */
const PORT_MODES = [0x91, 0x92, 0x93, 0x94, 0x95, 0x96, 0xb1, 0xb2];
/** T2H and T2L, which the STC15 has and the STC12 has not. */
const STC15_TIMER = [0xd6, 0xd7];
const WITH_PDATA_INSIDE = 'stc89c58rd+';
const HEADER = /#[ \t]*include[ \t]*["<][^">\n]*?\b(stc1[0125]|stc8[a-h])[^">\n]*/i;
const CRYSTAL =
  /#[ \t]*define[ \t]+(\w*(?:F_?OSC|OSC_?FREQ|XTAL|F_CPU|SYSCLK|CRYSTAL)\w*)[ \t(]+(\d+(?:\.\d+)?)[ul)]*[ \t]*$/im;

/** A HEX file names neither its chip nor its crystal, but its registers or its source may. */
export function findChip(activity: Activity, files: readonly SourceFile[]): Detections {
  const { scan, isSlow } = activity;
  const found: Record<string, Detected> = {};
  for (const file of files) {
    const text = withoutComments(file);
    const [, name, number] = CRYSTAL.exec(text) ?? [];
    const megahertz = [1, 1e3, 1e6]
      .map((unit) => Number(number) / unit)
      .find((each) => each >= 1 && each <= 48);
    if (megahertz) found.crystal ??= { value: megahertz, evidence: `from ${name} in ${file.path}` };
    const family = HEADER.exec(text)?.[1].toLowerCase();
    if (family) {
      const value = /stc1[012]/.test(family) ? 'stc12c5a60s2' : 'stc15f2k60s2';
      found.chip ??= { value, evidence: `from the header that ${file.path} includes` };
    }
  }
  const { registers } = scan;
  const evidence = 'from the registers that it writes';
  if (STC15_TIMER.every((address) => registers.has(address))) {
    found.chip ??= { value: 'stc15f2k60s2', evidence };
  } else if (PORT_MODES.filter((address) => registers.has(address)).length >= 2) {
    found.chip ??= { value: 'stc12c5a60s2', evidence };
  }
  if (!found.chip && ignoresPaging(activity)) {
    found.chip = { value: WITH_PDATA_INSIDE, evidence: 'it uses pdata while P2 does other work' };
  } else if (isSlow && !found.chip) {
    found.clocks = { value: 2, evidence: 'its delays are so long that they suit a one-clock chip' };
  }
  return found;
}

/**
 * Outside the chip, P2 gives the upper half of a `pdata` address. So firmware that reads its
 * variables back with P2 changed was written for a chip that has that RAM inside.
 */
function ignoresPaging({ trace, lcds }: Activity): boolean {
  if (lcds.some(({ bus }) => bus === 'mapped')) return false;
  // An address that P2 did not give came from DPTR, and may need more RAM than such a chip has.
  const isPaged = (address: number, levels: number): boolean =>
    address >> 8 === ((levels >> 16) & 0xff);
  const { xram } = MODELS[WITH_PDATA_INSIDE];
  if (trace.external.some(({ address, levels }) => address >= xram && !isPaged(address, levels))) {
    return false;
  }
  const written = new Set<number>();
  const offsets = new Set<number>();
  return trace.external.some(({ address, byte, levels }) => {
    const paged = isPaged(address, levels);
    if (byte === undefined) return paged && !written.has(address) && offsets.has(address & 0xff);
    written.add(address);
    if (paged) offsets.add(address & 0xff);
    return false;
  });
}
