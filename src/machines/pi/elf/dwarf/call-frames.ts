/** Call-frame information, from `.debug_frame` and `.eh_frame` (DWARF 5, section 6.4). */

import { type Range, rangeAt } from '../../../../core/ranges.ts';
import { type ElfFile, sectionReader } from '../file.ts';
import type { ByteReader } from '../reader.ts';
import { readContribution } from './forms.ts';

/** A value in terms of a function's registers, by their DWARF numbers, and memory. */
export type Formula =
  | { readonly register: number; readonly offset: number }
  | { readonly load: Formula; readonly offset: number };

/** How to get from a function's registers at one instruction to its caller's. */
export interface UnwindRule {
  /** The stack pointer before the call. */
  readonly cfa: Formula;
  readonly returnAddress: Formula;
  /** Those that are not listed have not changed, and null is for one that is lost. */
  readonly registers: ReadonlyMap<number, Formula | null>;
}

/** A common information entry. */
interface Cie {
  readonly codeFactor: number;
  readonly dataFactor: number;
  readonly returnRegister: number;
  readonly encoding: number;
  readonly hasAugmentation: boolean;
  readonly instructions: ByteReader;
}

interface Fde extends Range {
  readonly cie: Cie;
  readonly instructions: ByteReader;
}

interface Row {
  cfa: { register: number; offset: number };
  readonly saved: Map<number, { atCfa: number } | { register: number } | null>;
}

const PC_RELATIVE = 0x10;
const MAX_REGISTER = 300;
const MAX_REMEMBERED = 100;

export class CallFrames {
  readonly #fdes: readonly Fde[];

  /** `isLive` tells the functions that the linker has kept. */
  constructor(elf: ElfFile, isLive: (range: Range) => boolean) {
    this.#fdes = [...readFdes(elf, '.debug_frame'), ...readFdes(elf, '.eh_frame')]
      .filter(isLive)
      .sort((a, b) => a.start - b.start);
  }

  /** Undefined where the file does not say, or says it with an expression. */
  ruleAt(pc: number): UnwindRule | undefined {
    const fde = rangeAt(this.#fdes, pc);
    const empty = { cfa: { register: -1, offset: 0 }, saved: new Map() };
    const initial = fde && execute(fde.cie.instructions, fde.cie, empty, Number.POSITIVE_INFINITY);
    const row = initial && execute(fde.instructions, fde.cie, initial, pc - fde.start);
    if (!row) return undefined;
    const { cfa } = row;
    const registers = new Map<number, Formula | null>();
    for (const [number, rule] of row.saved) {
      const slot = rule && 'atCfa' in rule && { ...cfa, offset: cfa.offset + rule.atCfa };
      registers.set(number, rule && ({ ...(slot ? { load: slot } : rule), offset: 0 } as Formula));
    }
    const register = fde.cie.returnRegister;
    const returnAddress = registers.has(register)
      ? registers.get(register)
      : { register, offset: 0 };
    return returnAddress ? { cfa, returnAddress, registers } : undefined;
  }
}

function readFdes(elf: ElfFile, name: string): Fde[] {
  const isEh = name === '.eh_frame';
  const base = elf.sections.find((each) => each.name === name)?.address ?? 0;
  const cies = new Map<number, Cie | undefined>();
  const fdes: Fde[] = [];
  const pointer = (reader: ByteReader, encoding: number): number => {
    const origin = encoding & PC_RELATIVE ? base + reader.offset : 0;
    const size = [elf.pointerBytes, 0, 2, 4, 8][encoding & 7] ?? 0;
    const value = reader.bigUint(size);
    return origin + Number(encoding & 8 ? BigInt.asIntN(8 * size, value) : value);
  };
  for (const section = sectionReader(elf, name); !section.done; ) {
    const offset = section.offset;
    const { body, offsetSize } = readContribution(section);
    if (body.done) continue;
    const [idAt, id] = [body.offset, body.uint(offsetSize)];
    if (isEh ? id === 0 : id >= 0xffffffff) cies.set(offset, readCie(body, pointer));
    const cie = cies.get(isEh ? idAt - id : id);
    if (!cie) continue;
    const start = pointer(body, cie.encoding);
    const end = start + pointer(body, cie.encoding & 7);
    if (cie.hasAugmentation) body.take(body.uleb());
    fdes.push({ start, end, cie, instructions: body });
  }
  return fdes;
}

function readCie(
  body: ByteReader,
  pointer: (reader: ByteReader, encoding: number) => number,
): Cie | undefined {
  const [version, augmentation] = [body.u8(), body.string()];
  const hasAugmentation = augmentation.startsWith('z');
  if (augmentation && !hasAugmentation) return undefined;
  if (version >= 4) body.take(2);
  const [codeFactor, dataFactor] = [body.uleb(), body.sleb()];
  const returnRegister = version === 1 ? body.u8() : body.uleb();
  const data = body.part(hasAugmentation ? body.uleb() : 0);
  let encoding = 0;
  for (const letter of augmentation) {
    if (letter === 'R') encoding = data.u8();
    else if (letter === 'L') data.u8();
    else if (letter === 'P') pointer(data, data.u8());
  }
  return { codeFactor, dataFactor, returnRegister, encoding, hasAugmentation, instructions: body };
}

/** Runs instructions from `initial` to the row for the address that is `distance` bytes in. */
function execute(
  instructions: ByteReader,
  cie: Cie,
  initial: Row,
  distance: number,
): Row | undefined {
  const code = instructions.at(instructions.offset);
  const copy = ({ cfa, saved }: Row): Row => ({ cfa, saved: new Map(saved) });
  const remembered: Row[] = [];
  let [row, left] = [copy(initial), distance];
  const advance = (steps: number): number => (left -= steps * cie.codeFactor);
  const save = (number: number, slots: number): unknown =>
    row.saved.set(number, { atCfa: slots * cie.dataFactor });
  const restore = (number: number): unknown => {
    const rule = initial.saved.get(number);
    return rule === undefined ? row.saved.delete(number) : row.saved.set(number, rule);
  };
  const define = (register: number, offset: number): unknown => (row.cfa = { register, offset });
  const operations: Record<number, () => unknown> = {
    0: /* nop */ () => undefined,
    2: /* advance_loc1 */ () => advance(code.u8()),
    3: /* advance_loc2 */ () => advance(code.uint(2)),
    4: /* advance_loc4 */ () => advance(code.uint(4)),
    5: /* offset_extended */ () => save(code.uleb(), code.uleb()),
    6: /* restore_extended */ () => restore(code.uleb()),
    7: /* undefined */ () => row.saved.set(code.uleb(), null),
    8: /* same_value */ () => row.saved.delete(code.uleb()),
    9: /* register */ () => row.saved.set(code.uleb(), { register: code.uleb() }),
    10: /* remember_state */ () => remembered.push(copy(row)),
    11: /* restore_state */ () => (row = remembered.pop() ?? row),
    12: /* def_cfa */ () => define(code.uleb(), code.uleb()),
    13: /* def_cfa_register */ () => define(code.uleb(), row.cfa.offset),
    14: /* def_cfa_offset */ () => define(row.cfa.register, code.uleb()),
    17: /* offset_extended_sf */ () => save(code.uleb(), code.sleb()),
    18: /* def_cfa_sf */ () => define(code.uleb(), code.sleb() * cie.dataFactor),
    19: /* def_cfa_offset_sf */ () => define(row.cfa.register, code.sleb() * cie.dataFactor),
    45: /* AARCH64_negate_ra_state */ () => undefined,
    46: /* GNU_args_size */ () => code.uleb(),
  };
  while (!code.done && left >= 0) {
    const op = code.u8();
    if (op >> 6 === 1) advance(op & 63);
    else if (op >> 6 === 2) save(op & 63, code.uleb());
    else if (op >> 6 === 3) restore(op & 63);
    else if (op in operations) operations[op]();
    else return undefined;
    if (row.saved.size > MAX_REGISTER || remembered.length > MAX_REMEMBERED) return undefined;
  }
  return row;
}
