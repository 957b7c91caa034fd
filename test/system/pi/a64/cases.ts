/** Seeded cases of one instruction each, in the layout of judge.c, and our own run of them. */
import {
  disassemble,
  ENCODINGS,
  formOf,
} from '../../../../src/machines/pi/a64/instructions/index.ts';
import { BANKS, SP } from '../../../../src/machines/pi/a64/registers.ts';
import { BareCore } from '../../../pi/bare-core.ts';

export const CODE = 0x2000_0000;
const WINDOW = CODE + 0x1000;
/** Places in a case, in units of 8 bytes. */
const [PC, WORD, FLAGS, V, MEMORY, END] = [32, 33, 34, 35, 99, 123];
export const CASE_BYTES = 8 * END;
const SIGNALS = { undefined: 4, unmapped: 11 };

const words = (state) => new Uint32Array(state.buffer, state.byteOffset, 2 * END);
export const wordOf = (state) => words(state)[2 * WORD];
export const textOf = (word) => disassemble(word, CODE);

const FORMATS = { 16: 10, 32: 23, 64: 52 };

/** An integer or a float of so many bits, most often one at some edge. */
function element(random, bits, float) {
  const any = BigInt.asUintN(
    bits,
    (BigInt(random.bits(32) >>> 0) << 32n) | BigInt(random.bits(32) >>> 0),
  );
  const pick = (...choices) => choices[random.below(choices.length)];
  if (!float) {
    const power = 1n << BigInt(pick(bits - 1, bits / 2 - 1, bits / 2, random.below(bits)));
    const small = BigInt(random.below(2 * bits + 5) - bits - 2);
    return BigInt.asUintN(
      bits,
      pick(any, any, any >> BigInt(random.below(bits)), small, 0n, -1n, power, power - 1n, -power),
    );
  }
  const width = FORMATS[bits];
  const [top, ones] = [2 ** (bits - 1 - width) - 1, (1n << BigInt(width)) - 1n];
  const near = (exponent) => Math.min(top, (top >> 1) + exponent);
  const usual = near(random.below(8) - 3);
  const exponent = pick(
    0,
    1,
    top,
    top - 1,
    random.below(top),
    near(pick(15, 23, 31, 32, 52, 63, 64) - random.below(2)),
    usual,
    usual,
    usual,
    usual,
  );
  const short = (any << BigInt(width - random.below(5))) & ones;
  const fraction = pick(0n, 1n, ones, short, short, short | 1n, any & ones, any & ones, any & ones);
  return (BigInt((random.below(2) ? top + 1 : 0) + exponent) << BigInt(width)) | fraction;
}

/** Making values is slow, so cases draw them from pools: of integers and floats of each size. */
export function valuePools(random) {
  const pool = (bits, float) =>
    BigUint64Array.from({ length: 1024 }, () => {
      let value = 0n;
      for (let i = 0; i < 64; i += bits)
        value = (value << BigInt(bits)) | element(random, bits, float);
      return value;
    });
  return {
    integers: [8, 16, 32, 64].map((bits) => pool(bits, false)),
    floats: [16, 32, 64].map((bits) => pool(bits, true)),
  };
}

/** System instructions, which Linux takes or forbids, and what the architecture leaves unpredictable. */
export function canJudge(word) {
  if (word >>> 25 === 0x6a || word >>> 23 === 0x1ad) return false;
  if (!formOf(word)) return true;
  const text = textOf(word);
  if (text.endsWith(`0x${CODE.toString(16)}`)) return false;
  const [t, n, t2, s] = [0, 5, 10, 16].map((shift) => (word >> shift) & 31);
  const pair = /^(ld|st)\w*p(sw)? /.test(text);
  if (pair && text.startsWith('ld') && t === t2) return false;
  if (/^(ld|st)\w+ [wx].*(\]!|\], )/.test(text))
    return n === 31 || (t !== n && !(pair && t2 === n));
  // The base is aimed at the window, which fails if it is also the index.
  if (/\[x(\d+), [wx]\1\b/.test(text)) return false;
  if (((word >> 24) & 63) !== 8) return true;
  return (pair || t2 === 31) && (/^stl?x/.test(text) ? ![t, t2, n].includes(s) : s === 31);
}

/** A word of an encoding, with its registers often the same or number 31. */
export function randomWord(random, { mask, bits, layout }) {
  let word = random.bits(32);
  const put = (shift, width, value) => {
    word = (word & ~((2 ** width - 1) << shift)) | (value << shift);
  };
  for (const shift of [0, 5, 10, 16])
    if (random.below(4) === 0) put(shift, 5, [0, 31, 31][random.below(3)]);
  if (layout.includes('Rs ')) for (const shift of [10, 16]) if (random.below(2)) put(shift, 5, 31);
  if (layout.includes('V 00 #simm:19')) put(5, 19, (WINDOW - CODE) / 4 + random.below(32));
  return ((word & ~mask) | bits) >>> 0;
}

/** A word for each value of each encoding's selectors: of its form if it has one, or else of the gap. */
export function wordsOfEveryForm(random) {
  const words = [];
  for (const encoding of ENCODINGS) {
    const selectors = encoding.formMask & ~encoding.mask;
    for (let value = selectors; ; value = (value - 1) & selectors) {
      const next = () => ((randomWord(random, encoding) & ~selectors) | value) >>> 0;
      let word = next();
      const isGap = [0, ~encoding.formMask].every(
        (operands) => !encoding.formOf(encoding.bits | value | operands),
      );
      for (let i = 0; i < (isGap ? 0 : 200) && !(encoding.formOf(word) && canJudge(word)); i++)
        word = next();
      if (canJudge(word)) words.push(word);
      if (value === 0) break;
    }
  }
  return words;
}

export class Runner {
  constructor(mode, ram = 0x1_0000) {
    const { cpu } = new BareCore({ mode, ram: { start: CODE, end: CODE + ram } }).load([], CODE);
    this.cpu = cpu;
    this.x = cpu.engine.view(BigUint64Array, BANKS.x);
    this.v = cpu.engine.view(BigUint64Array, BANKS.v);
    this.monitor = cpu.engine.view(BigUint64Array, BANKS.monitor);
    cpu.engine.memory.checksAlignment = false;
  }

  /** Returns the case as it ends, and its fault. */
  run(before, at = CODE) {
    const { engine, system } = this.cpu;
    const after = before.slice();
    const [word, , nzcv, fpcr] = words(before).subarray(2 * WORD);
    this.x.set(before.subarray(0, 31));
    this.x[SP] = before[31];
    this.v.set(before.subarray(V, MEMORY));
    this.monitor[0] = 0n;
    system.write('nzcv', BigInt(nzcv));
    system.write('fpcr', BigInt(fpcr));
    engine.ram.write(at, new Uint8Array(Uint32Array.of(word).buffer));
    engine.ram.write(
      WINDOW,
      new Uint8Array(before.buffer, before.byteOffset + 8 * MEMORY, 8 * (END - MEMORY)),
    );
    engine.pc = at;
    const { trap } = engine.run(1000);
    // The engine may end a burst early, to look for an idle loop.
    if (!trap && engine.pc === at + 4) engine.run(1);
    after.set(this.x.subarray(0, 31));
    after[31] = this.x[SP];
    after[PC] = BigInt(engine.pc);
    after.set(this.v, V);
    after.set(
      new BigUint64Array(engine.ram.view(WINDOW, 8 * (END - MEMORY)).slice().buffer),
      MEMORY,
    );
    const fault = engine.pc === at ? trap?.fault : undefined;
    words(after)[2 * WORD + 1] = SIGNALS[fault?.kind ?? 'none'] ?? 0;
    words(after)[2 * FLAGS] = Number(system.read('nzcv'));
    return { after, fault };
  }

  /**
   * A random state for a word, in which any access that it makes falls in the window. In a `usual`
   * one the access is aligned and FPCR is zero.
   */
  caseFor(word, random, { integers, floats }, usual = false) {
    const state = new BigUint64Array(END);
    const fill = (from, to, pool) => {
      const start = random.below(pool.length - (to - from));
      state.set(pool.subarray(start, start + to - from), from);
    };
    const [text, n] = [textOf(word), (word >> 5) & 31];
    const pools = /^f/.test(text)
      ? [floats[0], floats[1], floats[1], floats[1], floats[2], floats[2], floats[2]]
      : integers;
    fill(0, 32, integers[2 + random.below(2)]);
    fill(V, MEMORY, pools[random.below(pools.length)]);
    fill(MEMORY, END, integers[0]);
    state[PC] = BigInt(CODE);
    const fpcr = !usual && random.below(2) ? random.bits(5) << 22 : 0;
    words(state).set([word, 0, random.bits(4) << 28, fpcr], 2 * WORD);
    if (/^(br|blr|ret)\b/.test(text))
      state[n] = BigInt(CODE + 0x1_0000 + 4 * random.below(2 ** 20));
    if (!/^(ld|st).*\[/.test(text)) return state;
    // The address that faults with a base of zero is the offset.
    state[n] = 0n;
    const aligned = n === 31 || ((word >> 24) & 63) === 8 || random.below(2);
    const offset = this.run(state).fault?.address ?? 0n;
    state[n] = BigInt(WINDOW + 32 + random.below(64)) - offset;
    if (usual && n !== 31) state[n] -= (state[n] + offset) & 15n;
    else if (aligned) state[n] &= ~15n;
    return state;
  }
}

/** Says how a judge's result differs from ours, if it does. */
export function difference(before, ours, theirs) {
  // A signal matters only if it is the instruction's own.
  for (const each of [ours, theirs]) if (each[PC] !== before[PC]) words(each)[2 * WORD + 1] = 0;
  const bytes = (state) => Buffer.from(state.buffer, state.byteOffset, CASE_BYTES);
  if (bytes(ours).equals(bytes(theirs))) return undefined;
  const [word, at] = [wordOf(before), ours.findIndex((value, i) => value !== theirs[i])];
  const hex = (value) => value.toString(16);
  const place =
    at < PC
      ? `x${at}`
      : at < V
        ? ['pc', 'signal', 'flags'][at - PC]
        : at < MEMORY
          ? `v${(at - V) / 2}`
          : 'memory';
  const inputs = [0, 5, 16, 10].map((shift) => (word >> shift) & 31);
  const vectors = inputs.map((i) => hex((before[V + 2 * i + 1] << 64n) | before[V + 2 * i]));
  return `${hex(word)} ${textOf(word)}: ${place} is ${hex(ours[at])}, not ${hex(theirs[at])}, with x ${inputs.map((i) => hex(before[i]))}, v ${vectors}, fpcr and flags ${hex(before[FLAGS])}`;
}
