/** Loads and stores of one register or a pair, of the general and the vector registers alike. */
import {
  add,
  type Effect,
  type Expression,
  either,
  eq,
  load,
  not,
  type Operand,
  type Size,
  set,
  shl,
  signExtend,
  store,
  type Type,
  temporary,
} from '../../../../engine/index.ts';
import { encoding, line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { extendSign, type Integer, MONITOR, orSp, v, W, WIDTHS, X, x } from '../registers.ts';
import { EXTENDS, extended } from './arithmetic.ts';
import { relative } from './branches.ts';
import { extract, LETTERS, setScalar } from './lanes.ts';

type Address = Expression<'i64'>;

/** What moves between memory and a register. */
interface Transfer {
  /** The logarithm of its bytes. */
  readonly size: number;
  /** Ends the mnemonic. */
  readonly suffix: string;
  name(index: number): string;
  load(address: Address): Expression;
  write(index: Operand, loaded: Expression): Effect;
  store(address: Address, index: Operand): Effect;
}

function general(size: number, signedTo?: typeof X): Transfer {
  const [bytes, r] = [(1 << size) as Size, signedTo ?? (size === 3 ? X : W)];
  return {
    size,
    suffix: signedTo ? `s${'bhw'[size]}` : ('bh'[size] ?? ''),
    name: r.name,
    load: (address) =>
      signedTo ? extendSign(load(r.type, bytes, address), 8 * bytes) : load('i64', bytes, address),
    write: (index, loaded) => r.write(index, loaded as Integer),
    store: (address, index) => store(bytes, address, x(index)),
  };
}

function vector(size: number): Transfer {
  const [bytes, type] = [
    (1 << size) as Size,
    (['i32', 'i32', 'f32', 'f64', 'v128'] as Type[])[size],
  ];
  return {
    size,
    suffix: '',
    name: (index) => LETTERS[size] + index,
    load: (address) => load(type, bytes, address),
    write: setScalar,
    store: (address, index) =>
      store(bytes, address, size === 4 ? v(index) : extract(type, v(index))),
  };
}

const PREFETCH: Transfer = {
  ...general(3),
  name(hint) {
    const [kind, level] = [['pld', 'pli', 'pst'][hint >> 3], ((hint >> 1) & 3) + 1];
    if (kind && level < 4) return `${kind}l${level}${hint & 1 ? 'strm' : 'keep'}`;
    return `#0x${hint.toString(16).padStart(2, '0')}`;
  },
};

/** What the `size`, `V` and `opc` fields of a single load or store select. */
function transferOf({ size, V, opc }: Numbers): [Transfer, loads: boolean] | undefined {
  if (V) return opc > 1 && size > 0 ? undefined : [vector(opc > 1 ? 4 : size), (opc & 1) === 1];
  if (opc < 2) return [general(size), opc === 1];
  if (opc === 3) return size < 2 ? [general(size, W), true] : undefined;
  return [size === 3 ? PREFETCH : general(size, X), true];
}

/** Where an access goes, and what it then does to its base register. */
interface Addressing {
  readonly address: Address;
  readonly writeBack?: Effect;
  text: Meaning['text'];
}

const [POST_INDEX, PRE_INDEX] = [1, 3];
const at = temporary('i64', 'address');

/** The modes other than post-index and pre-index leave the base as it is. */
function byImmediate(
  mode: number,
  Rn: Expression<'i32'>,
  imm: Expression<'i32'>,
  scale: number,
): Addressing {
  const [base, offset] = [x(orSp(Rn)), signExtend(shl(imm, scale))];
  const text = (o: Numbers): string => {
    const [name, amount] = [X.nameOrSp(o.Rn), (o.simm ?? o.imm) << scale];
    if (mode === POST_INDEX) return `[${name}], #${amount}`;
    if (mode === PRE_INDEX) return `[${name}, #${amount}]!`;
    return amount ? `[${name}, #${amount}]` : `[${name}]`;
  };
  if (mode === POST_INDEX) return { address: base, writeBack: set(base, add(at, offset)), text };
  return {
    address: add(base, offset),
    writeBack: mode === PRE_INDEX ? set(base, at) : undefined,
    text,
  };
}

/** A fault leaves every register as it was, so all loads come before the first write. */
function move(
  transfer: Transfer,
  loads: boolean,
  registers: Operand[],
  where: Addressing,
): Effect[] {
  const addresses = registers.map((_, i) => add(at, i << transfer.size));
  const loaded = addresses.map(transfer.load);
  const held = loaded.map(({ type }, i) => temporary(type, `loaded${i}`));
  const steps = loads
    ? [
        ...held.map((each, i) => set(each, loaded[i])),
        ...held.map((each, i) => transfer.write(registers[i], each)),
      ]
    : registers.map((index, i) => transfer.store(addresses[i], index));
  return [set(at, where.address), ...steps, ...(where.writeBack ? [where.writeBack] : [])];
}

/** `stem` is the `r` of `ldr`, or the `ur` of `ldur`. */
function single(
  [transfer, loads]: [Transfer, boolean],
  stem: string,
  Rt: Operand,
  where: Addressing,
): Meaning {
  const prefetches = transfer === PREFETCH;
  const name = prefetches
    ? `prf${stem.slice(0, -1)}m`
    : (loads ? 'ld' : 'st') + stem + transfer.suffix;
  return {
    text: (o, nameOf) => line(name, transfer.name(o.Rt), where.text(o, nameOf)),
    effects: prefetches ? [] : move(transfer, loads, [Rt], where),
  };
}

export const TRANSFERS = [
  encoding('size:2 111 V 01 opc:2 #imm:12 Rn Rt', (selectors, { imm, Rn, Rt }) => {
    const what = transferOf(selectors);
    return what && single(what, 'r', Rt, byImmediate(0, Rn, imm, what[0].size));
  }),

  encoding('size:2 111 V 00 opc:2 0 #simm:9 mode:2 Rn Rt', (selectors, { simm, Rn, Rt }) => {
    const [what, { V, mode }] = [transferOf(selectors), selectors];
    if (!what || (V && mode === 2) || (what[0] === PREFETCH && mode > 0)) return undefined;
    return single(what, ['ur', 'r', 'tr', 'r'][mode], Rt, byImmediate(mode, Rn, simm, 0));
  }),

  encoding('size:2 111 V 00 opc:2 1 Rm option:3 S 10 Rn Rt', (selectors, { Rm, Rn, Rt }) => {
    const [what, { option, S }] = [transferOf(selectors), selectors];
    if (!what || !(option & 2)) return undefined;
    const shift = S ? what[0].size : 0;
    const extend = (option === 3 ? (S ? 'lsl' : '') : EXTENDS[option]) + (S ? ` #${shift}` : '');
    return single(what, 'r', Rt, {
      address: add(x(orSp(Rn)), shl(extended(x(Rm), option) as Address, shift)),
      text: (o) =>
        `[${X.nameOrSp(o.Rn)}, ${WIDTHS[option & 1].name(o.Rm)}${extend && `, ${extend}`}]`,
    });
  }),

  encoding('opc:2 011 V 00 #simm:19 Rt', ({ opc, V }, { simm, Rt }) => {
    if (V && opc === 3) return undefined;
    const transfer = V ? vector(2 + opc) : [general(2), general(3), general(2, X), PREFETCH][opc];
    return single([transfer, true], 'r', Rt, {
      address: relative(simm),
      text: (o, nameOf) => nameOf(o.pc + 4 * o.simm),
    });
  }),

  encoding('opc:2 101 V 0 mode:2 L #simm:7 Rt2 Rn Rt', ({ opc, V, mode, L }, f) => {
    if (opc === 3 || (opc === 1 && !V && !(L && mode))) return undefined;
    const transfer = V ? vector(2 + opc) : [general(2), general(2, X), general(3)][opc];
    const name = `${L ? 'ld' : 'st'}${mode ? '' : 'n'}p${transfer.suffix}`;
    const where = byImmediate(mode, f.Rn, f.simm, transfer.size);
    return {
      text: (o, nameOf) =>
        line(name, transfer.name(o.Rt), transfer.name(o.Rt2), where.text(o, nameOf)),
      effects: move(transfer, L === 1, [f.Rt, f.Rt2], where),
    };
  }),

  // With one core, acquiring and releasing order nothing.
  encoding(
    'size:2 001000 plain L pair Rs ordered Rt2 Rn Rt',
    ({ size, plain, L, pair, ordered }, f) => {
      if (plain ? pair || !ordered : pair && size < 2) return undefined;
      const [transfer, address] = [general(size), x(orSp(f.Rn))];
      const stem = (L ? 'ld' : 'st') + (ordered ? 'la'[L] : '') + (plain ? '' : 'x');
      const where: Addressing = { address, text: (o) => `[${X.nameOrSp(o.Rn)}]` };
      const moves = move(transfer, L === 1, pair ? [f.Rt, f.Rt2] : [f.Rt], where);
      const tries = either(
        eq(MONITOR, not(address)),
        [...moves, set(x(f.Rs), 0)],
        [set(x(f.Rs), 1)],
      );
      const exclusive = L ? [...moves, set(MONITOR, not(at))] : [tries, set(MONITOR, 0)];
      return {
        text: (o, nameOf) =>
          line(
            stem + (pair ? 'p' : `r${transfer.suffix}`),
            !(L || plain) && W.name(o.Rs),
            transfer.name(o.Rt),
            pair === 1 && transfer.name(o.Rt2),
            where.text(o, nameOf),
          ),
        effects: plain ? moves : exclusive,
      };
    },
  ),
];
