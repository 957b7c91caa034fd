/** Loads and stores of one register or two. */
import {
  add,
  type Effect,
  joinFields,
  load,
  type Operand,
  set,
  store,
  sub,
  temporary,
} from '../../../../engine/index.ts';
import { type Fields, line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { NAMES, PC, r, read, SP, type Word, writeLoaded } from '../registers.ts';
import { ADDRESS, isPairAt, LOADED, loadAt, placeOf, type TransferSize } from './access.ts';
import { part } from './parts.ts';
import { names, row, unconditional } from './row.ts';
import { byImmediate, shiftText } from './shifter.ts';

interface Offset {
  readonly value: Word;
  readonly isImmediate?: boolean;
  /** A number of bytes, or a register with any shift. */
  text(o: Numbers): number | string;
}

/** What is moved. The base is written back between the accesses and `results`. */
interface Move {
  readonly name: string;
  readonly accesses: readonly Effect[];
  readonly results?: readonly Effect[];
}

const STACK_ALIASES: Readonly<Record<string, string>> = {
  'str [sp, #-4]!': 'push',
  'ldr [sp], #4': 'pop',
};
const UPPER = temporary('i32', 'upper');

/** Both of these make their accesses so many bytes from `ADDRESS`. */
function single(
  version: number,
  at: Operand,
  L: number,
  size: TransferSize,
  Rt: Word,
  signed = false,
): Move {
  const name = `${L ? 'ldr' : 'str'}${signed ? 's' : ''}${['b', 'h', ''][size >> 1]}`;
  if (!L) return { name, accesses: [store(size, placeOf(version, ADDRESS, at, size), read(Rt))] };
  const extended = signed ? part(LOADED, 8 * size, 0, true) : LOADED;
  return {
    name,
    accesses: [set(LOADED, loadAt(version, ADDRESS, at, size))],
    results: [size === 4 ? writeLoaded(Rt, LOADED) : set(r(Rt), extended)],
  };
}

function double(version: number, at: Operand, L: number, Rt: Word): Move {
  const aligned = set(ADDRESS, placeOf(version, ADDRESS, at));
  const next = add(ADDRESS, 4);
  if (!L) {
    return {
      name: 'strd',
      accesses: [aligned, store(4, ADDRESS, r(Rt)), store(4, next, r(add(Rt, 1)))],
    };
  }
  return {
    name: 'ldrd',
    accesses: [aligned, set(LOADED, load('i32', 4, ADDRESS)), set(UPPER, load('i32', 4, next))],
    results: [set(r(Rt), LOADED), set(r(add(Rt, 1)), UPPER)],
  };
}

function addressText(o: Numbers, offset: Offset, nameOf: (address: number) => string): string {
  const { P = 1, U, W = 0, Rn } = o;
  const amount = offset.text(o);
  const text = `${typeof amount === 'number' ? '#' : ''}${U ? '' : '-'}${amount}`;
  if (!P) return `[${NAMES[Rn]}], ${text}`;
  const inside = `[${NAMES[Rn]}${text === '#0' && !W ? '' : `, ${text}`}]${W ? '!' : ''}`;
  const isLiteral = Rn === PC && typeof amount === 'number';
  return isLiteral ? `${inside} @ ${nameOf(o.pc + 8 + (U ? amount : -amount))}` : inside;
}

/** With no MMU, an access as if from user mode, such as `ldrt`, is like any other. */
function transfer(
  { P, U, W }: Numbers,
  { Rn }: Fields,
  offset: Offset,
  moveAt: (at: Operand) => Move,
): Meaning {
  const isApart = P && offset.isImmediate;
  const move = moveAt(isApart ? (U ? add : sub)(0, offset.value) : 0);
  const moved = (U ? add : sub)(read(Rn), offset.value);
  const isPair = move.name.endsWith('d');
  return {
    text(o, nameOf) {
      const address = addressText(o, offset, nameOf);
      const stack = STACK_ALIASES[`${move.name} ${address}`];
      if (stack && P === W && o.Rt !== SP) return `${stack} {${NAMES[o.Rt]}}`;
      const registers = isPair ? names(o.Rt, o.Rt + 1) : names(o.Rt);
      return line(move.name + (!P && W ? 't' : ''), registers, address);
    },
    effects: [
      set(ADDRESS, P && !isApart ? moved : read(Rn)),
      ...move.accesses,
      ...(W || !P ? [set(r(Rn), moved)] : []),
      ...(move.results ?? []),
    ],
    ...(isPair && { accepts: (word) => isPairAt(word, 12) }),
  };
}

const immediateOffset = ({ imm }: Fields): Offset => ({
  value: imm,
  isImmediate: true,
  text: (o) => o.imm,
});

const shiftedOffset = ({ type }: Numbers, { Rm, amount }: Fields): Offset => ({
  value: byImmediate(type, read(Rm), amount).value,
  text: (o) => [NAMES[o.Rm], shiftText(type, o.amount)].filter(Boolean).join(', '),
});

function wordOrByte(selectors: Numbers, operands: Fields, offset: Offset): Meaning {
  const { version, L, B } = selectors;
  return transfer(selectors, operands, offset, (at) =>
    single(version, at, L, B ? 1 : 4, operands.Rt),
  );
}

function halfOrOther(selectors: Numbers, operands: Fields, offset: Offset): Meaning | undefined {
  const { version, P, W, L, op } = selectors;
  const isPair = !L && op > 1;
  if (op === 0 || (isPair && !P && W)) return undefined;
  return transfer(selectors, operands, offset, (at) =>
    isPair
      ? double(version, at, 3 - op, operands.Rt)
      : single(version, at, L, op === 2 ? 1 : 2, operands.Rt, op > 1),
  );
}

/** Hints to a cache, which there is none of. */
function preload({ data, R, version }: Numbers, offset: Offset): Meaning | undefined {
  const name = ['', 'pli', 'pldw', 'pld'][2 * data + R];
  if (!name || (name !== 'pld' && version < 7)) return undefined;
  return { text: (o, nameOf) => line(name, addressText(o, offset, nameOf)), effects: [] };
}

export const TRANSFERS = [
  row('010 P U B W L Rn Rt #imm:12', (selectors, operands) =>
    wordOrByte(selectors, operands, immediateOffset(operands)),
  ),

  row('011 P U B W L Rn Rt #amount:5 type:2 0 Rm', (selectors, operands) =>
    wordOrByte(selectors, operands, shiftedOffset(selectors, operands)),
  ),

  row('000 P U 1 W L Rn Rt #high:4 1 op:2 1 #low:4', (selectors, operands) =>
    halfOrOther(selectors, operands, {
      value: joinFields(operands.high, operands.low),
      isImmediate: true,
      text: (o) => 16 * o.high + o.low,
    }),
  ),

  row('000 P U 0 W L Rn Rt (0000) 1 op:2 1 Rm', (selectors, operands) =>
    halfOrOther(selectors, operands, { value: read(operands.Rm), text: (o) => NAMES[o.Rm] }),
  ),

  unconditional('1111010 data U R 01 Rn (1111) #imm:12', (selectors, operands) =>
    preload(selectors, immediateOffset(operands)),
  ),

  unconditional('1111011 data U R 01 Rn (1111) #amount:5 type:2 0 Rm', (selectors, operands) =>
    preload(selectors, shiftedOffset(selectors, operands)),
  ),
];
