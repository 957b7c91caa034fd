/** A small 64-bit CPU that exists nowhere else, and uses all that the engine offers. */
import {
  add,
  and,
  apply,
  call,
  canonicalNaN,
  choose,
  computed,
  Decoder,
  either,
  eq,
  field,
  helper,
  joinFields,
  jump,
  leU,
  load,
  lowWord,
  lt,
  ltU,
  mul,
  ne,
  or,
  pattern,
  pc,
  raise,
  register,
  registerFile,
  resume,
  returnAddress,
  set,
  shl,
  shrU,
  signExtend,
  store,
  sub,
  temporary,
  when,
  xor,
  zeroExtend,
} from '../../src/engine/index.ts';

export const BANKS = registerFile({
  x: { count: 16, size: 8, zero: 0 },
  v: { count: 4, size: 16 },
  /** N, Z, C and V. */
  flags: { count: 4, size: 4 },
  /** Where an interrupt came. */
  saved: { count: 1, size: 8 },
});
export const LINK = 15;

const x = (index) => register('i64', BANKS.x, index);
const [d, a, b] = [20, 16, 12].map((shift) => x(field(shift, 4)));
const [vd, va, vb] = [20, 16, 12].map(
  (shift) =>
    (type, lane = 0) =>
      register(type, BANKS.v, field(shift, 2), lane),
);
const [N, Z, C, V] = [0, 1, 2, 3].map((index) => register('i32', BANKS.flags, index));
const imm = signExtend(field(0, 12, true));
/** A branch's distance is split around its registers, as `encode` does it. */
const target = add(pc('i64'), signExtend(shl(joinFields(field(20, 4, true), field(0, 12)), 2)));
/** A run of ones, rotated, as a logical immediate is on ARM. */
const ones = computed('i64', (word) => {
  const run = (2n << BigInt(word & 63)) - 1n;
  return (run >> BigInt((word >> 6) & 63)) | (run << BigInt(64 - ((word >> 6) & 63)));
});
const [result, address] = [temporary('i64', 'result'), temporary('i64', 'address')];
const offset = add(a, imm);

const subtract = (right) => [
  set(result, sub(a, right)),
  set(N, lt(result, 0)),
  set(Z, eq(result, 0)),
  set(C, leU(right, a)),
  set(V, lowWord(shrU(and(xor(a, right), xor(a, result)), 63))),
  set(d, result),
];
export const CONDITIONS = ['eq', 'ne', 'lo', 'hs', 'lt', 'ge'];
const condition = field(12, 3);
const holds = xor(
  choose(ltU(condition, 2), Z, choose(ltU(condition, 4), xor(C, 1), ne(N, V))),
  and(condition, 1),
);

/** Moves the registers named by the low 12 bits, and moves the base on. */
const multiple = (move) => [
  set(address, a),
  ...Array.from({ length: 12 }, (_, i) =>
    when(field(i, 1), move(x(i + 1)), set(address, add(address, 8))),
  ),
  set(a, address),
];

const TABLE = {
  add: [set(d, add(a, b))],
  addi: [set(d, add(a, imm))],
  addw: [set(d, zeroExtend(add(register('i32', BANKS.x, field(16, 4)), lowWord(imm))))],
  sub: [set(d, sub(a, b))],
  subs: subtract(b),
  subsi: subtract(imm),
  mul: [set(d, mul(a, b))],
  xor: [set(d, xor(a, b))],
  andm: [set(d, and(a, ones))],
  orm: [set(d, or(a, ones))],
  lsl: [set(d, shl(a, imm))],
  lsr: [set(d, shrU(a, imm))],
  sethigh: [set(register('i32', BANKS.x, field(20, 4), 1), lowWord(a))],
  csel: [either(holds, [set(d, a)], [set(d, imm)])],
  mulh: [
    set(
      d,
      helper('i64', (left, right) => (left * right) >> 64n, a, b),
    ),
  ],
  /** Its register depends on a register, so it is never compiled. */
  pick: [set(d, x(and(lowWord(a), 15)))],
  ldb: [set(d, load('i64', 1, offset))],
  ldw: [set(d, load('i64', 4, offset))],
  ld: [set(d, load('i64', 8, offset))],
  ldx: [set(d, load('i64', 8, add(a, shl(and(b, 15), 3))))],
  literal: [set(d, load('i64', 4, add(pc('i64'), shl(imm, 2))))],
  stb: [store(1, offset, d)],
  stw: [store(4, offset, d)],
  st: [store(8, offset, d)],
  /** It changes its base before it stores. */
  push: [set(result, d), set(a, offset), store(8, a, result)],
  ldm: multiple((each) => set(each, load('i64', 8, address))),
  stm: multiple((each) => store(8, address, each)),
  ldq: [set(vd('v128'), load('v128', 16, offset))],
  stq: [store(16, offset, vd('v128'))],
  stqq: [store(16, offset, vd('v128')), store(16, add(offset, 16), vb('v128'))],
  vdup: [set(vd('v128'), apply('v128', 'i32x4.splat', lowWord(a)))],
  vadd: [set(vd('v128'), apply('v128', 'i32x4.add', va('v128'), vb('v128')))],
  vget: [set(d, zeroExtend(va('i32', field(0, 2))))],
  vset: [set(vd('i64', field(0, 1)), a)],
  vbyte: [set(d, zeroExtend(apply('i32', 'i8x16.extract_lane_u 5', va('v128'))))],
  fadd: [
    set(vd('f64'), canonicalNaN(apply('f64', 'f64.add', va('f64'), vb('f64')))),
    set(vd('i64', 1), 0),
  ],
  fmuls: [set(vd('f32'), canonicalNaN(apply('f32', 'f32.mul', va('f32'), vb('f32', 1))))],
  b: [jump(target)],
  bc: [when(holds, jump(target))],
  cbnz: [when(ne(a, 0), jump(target))],
  bl: [set(x(LINK), returnAddress('i64')), jump(target)],
  br: [jump(a)],
  blr: [set(result, a), set(x(LINK), returnAddress('i64')), jump(result)],
  /** Pops the pc. */
  popj: [set(result, load('i64', 8, a)), set(a, add(a, 8)), jump(result)],
  div: [when(eq(b, 0), raise('divide')), set(d, apply('i64', 'i64.div_u', a, b))],
  count: [call('count', [], d)],
  /** It is compiled, and must not have moved `a` on when it leaves for its call. */
  countodd: [set(a, add(a, 1)), when(and(lowWord(b), 1), call('count', [], d))],
  wfe: [call('wfe')],
  eret: [call('unmask'), resume(register('i64', BANKS.saved, 0))],
};

export const FORMS = Object.entries(TABLE).map(([name, effects], i) => ({
  name,
  ...pattern(`${(i + 1).toString(2).padStart(8, '0')} dddd aaaa bbbb iiii iiii iiii`),
  accepts: (word) => !['bc', 'csel'].includes(name) || ((word >> 12) & 7) < CONDITIONS.length,
  effects,
}));

/** Every third form is left for the engine to generate when it is met. */
export const TOY = { forms: FORMS.filter((_, i) => i % 3), banks: BANKS, addressType: 'i64' };
export const decoder = new Decoder({ ...TOY, forms: FORMS });

/**
 * Lines are `label: name d a b imm`, with `-` for zero. A label stands for its distance in words, a
 * condition for its number, and `word N` is data. Returns the words and the labels' addresses.
 */
export function assemble(source, origin) {
  const labels = {};
  const lines = [];
  for (const line of source.split(/[\n;]/)) {
    const parts = line.trim().split(/\s+/).filter(Boolean);
    while (parts[0]?.endsWith(':')) labels[parts.shift().slice(0, -1)] = origin + 4 * lines.length;
    if (parts.length > 0) lines.push(parts);
  }
  const words = lines.map(([name, ...operands], i) => {
    const numberOf = (text = '-') => {
      if (text in labels) return (labels[text] - origin) / 4 - i;
      return CONDITIONS.includes(text) ? CONDITIONS.indexOf(text) : text === '-' ? 0 : Number(text);
    };
    const [d, a, b, imm] = [0, 1, 2, 3].map((index) => numberOf(operands[index]));
    if (name === 'word') return d;
    const top = ['b', 'bc', 'cbnz', 'bl'].includes(name) ? (imm >> 12) & 15 : d;
    return (
      FORMS.find((form) => form.name === name).bits |
      (top << 20) |
      (a << 16) |
      (b << 12) |
      (imm & 0xfff)
    );
  });
  return { bytes: new Uint8Array(Int32Array.from(words).buffer), labels };
}
