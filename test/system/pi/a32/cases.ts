/** Seeded cases in the layout of judge.c, and our own run of them. */
import { A32 } from '../../../../src/machines/pi/a32/index.ts';
import { BANKS } from '../../../../src/machines/pi/a32/registers.ts';
import { BareCore } from '../../../pi/bare-core.ts';
import { CORES } from './tools.ts';
import { plainTextOf, textOf } from './words.ts';

export const CODE = 0x2345_0000;
const WINDOW = CODE + 0x1000;
const RAM_BYTES = 0x1_0000;
/** Places in a case, in words. */
const [PC, CPSR, SIGNAL, WORDS, MEMORY, END] = [15, 16, 17, 18, 20, 68];
export const CASE_WORDS = END;
const [USER_MODE, THUMB, USER_BITS] = [0x10, 0x20, 0xf80f_0000];
const SIGNALS = { undefined: 4, unmapped: 11 };
export const [NOP, UDF] = [0xe1a0_0000, 0xe7f0_00f0];
/** `tst`, `teq`, `cmp` and `cmn` of two registers, which leave the flags in each of their lazy forms. */
const COMPARISONS = [0xe110_0000, 0xe130_0000, 0xe150_0000, 0xe150_0000, 0xe170_0000];

export const wordsOf = (state) => state.subarray(WORDS, MEMORY);

/** A word that is most often at some edge, as a whole or in its halves or bytes. */
function edgyWord(random) {
  const pick = (...choices) => choices[random.below(choices.length)];
  const bits = pick(32, 32, 32, 16, 8);
  let word = 0;
  for (let at = 0; at < 32; at += bits) {
    const [any, power] = [random.bits(32), 2 ** pick(bits - 1, random.below(bits))];
    const value = pick(any, any, any, random.below(70) - 3, 0, -1, power, power - 1, -power);
    word |= (value & (2 ** bits - 1)) << at;
  }
  return word;
}

export class Runner {
  constructor(version, mode, ramBytes = RAM_BYTES) {
    const ram = { start: CODE, end: CODE + ramBytes };
    const { cpu } = new BareCore({ type: A32, part: CORES[version].part, mode, ram }).load(
      [],
      CODE,
    );
    this.cpu = cpu;
    this.r = cpu.engine.view(Uint32Array, BANKS.r);
    this.monitor = cpu.engine.view(Uint32Array, BANKS.monitor);
    this.ignoredBits = cpu.engine.view(Uint32Array, BANKS.ignoredBits);
    cpu.engine.memory.checksAlignment = false;
  }

  /** Returns the case as it ends, and its fault. QEMU's ARM1176 ignores no bits of an address. */
  run(before, at = CODE, ignoredBits = 0) {
    const { engine, modes } = this.cpu;
    const after = before.slice();
    const bytesOf = (words) => new Uint8Array(words.slice().buffer);
    modes.cpsr = before[CPSR];
    this.r.set(before.subarray(0, PC));
    [this.monitor[0], this.ignoredBits[0]] = [0, ignoredBits];
    engine.ram.write(at, bytesOf(Uint32Array.of(...wordsOf(before), UDF)));
    engine.ram.write(WINDOW, bytesOf(before.subarray(MEMORY)));
    engine.pc = at;
    // The engine may end a burst early, to look for an idle loop.
    let trap = null;
    for (let i = 0; i < 3 && !trap && engine.pc === at + 4 * i; i++) ({ trap } = engine.run(1000));
    after.set(this.r);
    after[PC] = engine.pc;
    after[CPSR] = modes.cpsr;
    after.set(new Uint32Array(engine.ram.view(WINDOW, 4 * (END - MEMORY)).slice().buffer), MEMORY);
    const fault = engine.pc === at + 4 ? trap?.fault : undefined;
    after[SIGNAL] = SIGNALS[fault?.kind ?? 'none'] ?? 0;
    return { after, fault };
  }

  /** A random state for a word, after a comparison or not. Any access is aimed at the window. */
  caseFor(word, random) {
    const state = Uint32Array.from({ length: END }, (_, i) =>
      i < PC ? edgyWord(random) : random.bits(32),
    );
    const comparison = COMPARISONS[random.below(8)] | (random.below(4) << 16) | random.below(4);
    state.set([CODE, (random.bits(32) & USER_BITS) | USER_MODE, 0], PC);
    state.set([comparison >>> 28 ? comparison : NOP, word], WORDS);
    const [text, n] = [plainTextOf(word), (word >> 16) & 15];
    if (/^(ld|st|push|pop|swp)/.test(text) && n !== PC) {
      // The address that faults with a base of zero is the offset.
      const probe = state.slice();
      probe[n] = 0;
      probe.set([NOP, (word & 0xfff_ffff) | 0xe000_0000], WORDS);
      const offset = Number(this.run(probe).fault?.address ?? 0);
      const mayBeUnaligned = /^(ldr|str)(s?[bh])?t? (?!pc)/.test(text) && random.below(2);
      const place = 32 + random.below(64);
      state[n] = WINDOW + (mayBeUnaligned ? place : place & ~7) - offset;
    }
    // Half of the words that might be jumped to are not Thumb code.
    if (/\bpc[,}]|^bl?x/.test(text) && random.below(2)) {
      for (let i = 0; i < END; i++) if (i >= MEMORY || (i < PC && i !== n)) state[i] &= ~3;
    }
    return state;
  }
}

/** Whether a case stays out of what QEMU has mapped for itself, and out of unaligned code. */
export function canJudge({ before, after, fault }) {
  const isFree = (address) =>
    address < 0xffff_0000 &&
    ![0x3f, 0x40, 0x5a].includes(address >>> 24) &&
    address >>> 16 !== CODE >>> 16;
  // QEMU would go on with Thumb code that lies near the pc.
  if (fault?.kind === 'unsupported') return !/, \[?pc/.test(textOf(wordsOf(before)[1]));
  if (fault) return fault.kind !== 'unmapped' || isFree(Number(fault.address));
  return after[PC] === CODE + 8 || (isFree(after[PC]) && after[PC] % 4 === 0);
}

/** Says how a judge's result differs from ours, if it does. */
export function difference({ before, after: ours, fault }, theirs) {
  const [first, word] = wordsOf(before);
  const hex = (value) => value.toString(16);
  const intro = `${hex(word)} ${textOf(word)} after ${textOf(first)}`;
  if (fault?.feature === 'Thumb code') {
    return theirs[CPSR] & THUMB ? undefined : `${intro} stays out of Thumb`;
  }
  // A signal matters only if it is the instruction's own.
  if (theirs[PC] !== CODE + 4) theirs[SIGNAL] = 0;
  const at = ours.findIndex((value, i) => value !== theirs[i]);
  if (at < 0) return undefined;
  const place = at < MEMORY ? (['cpsr', 'signal'][at - CPSR] ?? `r${at}`) : 'memory';
  const inputs = [...before.subarray(0, SIGNAL)].map(hex);
  return `${intro}: ${place} is ${hex(ours[at])}, not ${hex(theirs[at])}, from ${inputs}`;
}
