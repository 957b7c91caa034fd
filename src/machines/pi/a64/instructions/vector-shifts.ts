/** Vector shifts by an immediate, and conversions to and from fixed point, which share their encoding. */
import { choose, type Expression, sub, zeroExtend } from '../../../../engine/index.ts';
import {
  type Encoding,
  encoding,
  type Fields,
  line,
  type Meaning,
  type Numbers,
} from '../../arm/encoding.ts';
import { fromInteger, toInteger } from '../float/conversions.ts';
import { integerType } from '../float/operations.ts';
import { v } from '../registers.ts';
import { inverted, narrowSaturating, selected } from './lane-operations.ts';
import { splat, type Vector, ZEROS } from './lanes.ts';
import { entryOf, type Shape, shapeIn } from './shape.ts';
import { eachLane, floatLanes, integerLanes } from './vector-float.ts';

const SHIFTS: Readonly<Record<number, string>> = {
  0: '?shr bhsd/d',
  2: '?sra bhsd/d',
  4: '?rshr bhsd/d',
  6: '?rsra bhsd/d',
  8: '- sri bhsd/d',
  10: 'shl sli bhsd/d',
  12: '- sqshlu bhsd/bhsd',
  14: '?qshl bhsd/bhsd',
  16: 'shrn sqshrun bhs/bhs',
  17: 'rshrn sqrshrun bhs/bhs',
  18: '?qshrn bhs/bhs',
  19: '?qrshrn bhs/bhs',
  20: '?shll bhs',
  28: '?cvtf sd/sd',
  31: 'fcvtzs fcvtzu sd/sd',
};

/** The count may be the whole width, which WebAssembly would take as zero. */
function shiftRight(t: Shape, vector: Vector, count: Expression<'i32'>, rounds = false): Vector {
  const almost = t.apply('shr_', vector, sub(count, 1));
  const whole = t.apply('shr_', almost, 1);
  return rounds
    ? t.apply('sub', almost, whole)
    : choose(sub(count, t.bits), t.apply('shr_', vector, count), whole);
}

/** `imm` is the count of a left shift. */
function shiftLeft(name: string, t: Shape, { imm, Rn, Rd }: Fields): Meaning {
  const a = v(Rn);
  if (name.endsWith('ll')) {
    return {
      text: (o) =>
        line(
          (o.imm ? name : `${name[0]}xtl`) + t.half,
          t.wide.name(o.Rd),
          t.name(o.Rn),
          o.imm > 0 && `#${o.imm}`,
        ),
      effects: [t.wide.write(Rd, t.wide.apply('shl', t.widen(a), imm))],
    };
  }
  let result = t.apply('shl', a, imm);
  if (name === 'sli') result = selected(t.apply('shl', inverted(ZEROS), imm), result, v(Rd));
  else if (name !== 'shl') {
    const source = t.withSign(name[0] === 's');
    result = source.mapExactly(
      (value, count) => t.saturate(value << count),
      a,
      splat(t.size, zeroExtend(imm)),
    );
  }
  return {
    text: (o) => line(name, t.name(o.Rd), t.name(o.Rn), `#${o.imm}`),
    effects: [t.write(Rd, result)],
  };
}

function shift(
  { Q, U, scalar, opcode }: Numbers,
  fields: Fields,
  size: number,
): Meaning | undefined {
  const entry = entryOf(SHIFTS[opcode], U);
  const t = entry && shapeIn(entry.sizes, size, Q, scalar, !U);
  if (!t) return undefined;
  const [{ name }, { imm, Rn, Rd }] = [entry, fields];
  if (/shl|sli/.test(name)) return shiftLeft(name, t, fields);
  const [a, count, rounds] = [v(Rn), sub(t.bits, imm), name.includes('rs')];
  if (name.endsWith('n')) {
    const [wide, saturates] = [t.wide.withSign(name[0] === 's'), name[1] === 'q'];
    if (scalar && !saturates) return undefined;
    const shifted = shiftRight(wide, a, count, rounds);
    return {
      text: (o) => line(name + t.half, t.name(o.Rd), wide.name(o.Rn), `#${t.bits - o.imm}`),
      effects: [
        t.writeHalf(Rd, saturates ? narrowSaturating(t, wide, shifted) : t.narrow(shifted)),
      ],
    };
  }
  const text = (o: Numbers): string => line(name, t.name(o.Rd), t.name(o.Rn), `#${t.bits - o.imm}`);
  if (name.endsWith('cvtf')) {
    return {
      text,
      effects: eachLane(t, Rd, fromInteger(size, t.signed, count), integerLanes(t, a)),
    };
  }
  if (name.startsWith('fcvt')) {
    return {
      text,
      effects: eachLane(
        t,
        Rd,
        toInteger(integerType(size), t.signed, 'zero', count),
        floatLanes(t, a),
      ),
    };
  }
  let result = shiftRight(t, a, count, rounds);
  if (name === 'sri') result = selected(shiftRight(t, inverted(ZEROS), count), result, v(Rd));
  return {
    text,
    effects: [t.write(Rd, name.endsWith('sra') ? t.apply('add', v(Rd), result) : result)],
  };
}

/** The first one among seven bits gives the size, and the bits after it the count. */
export const VECTOR_SHIFTS: readonly Encoding[] = ['0001', '001', '01', '1'].map((marker, size) =>
  encoding(`0 Q U scalar 11110 ${marker} #imm:${3 + size} opcode:5 1 Rn Rd`, (selectors, fields) =>
    shift(selectors, fields, size),
  ),
);
