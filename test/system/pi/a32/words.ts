/** Seeded words of every form, less what QEMU's user mode cannot judge. */
import { ALWAYS } from '../../../../src/machines/pi/a32/flags.ts';
import { TABLES } from '../../../../src/machines/pi/a32/instructions/index.ts';
import { Encoding } from '../../../../src/machines/pi/arm/encoding.ts';

export const textOf = (word, address = 0) => TABLES[7].disassemble(word, address);
/** The text without a condition or a comment. */
export const plainTextOf = (word) =>
  textOf(word >>> 28 < ALWAYS ? (word & 0xfff_ffff) | (ALWAYS << 28) : word).replace(/ @.*/, '');

/** An encoding in which the bits that a core ignores are as the manual asks. */
const strict = ({ layout }) => new Encoding(layout.replace(/[()]/g, ''), () => undefined, 4);
const STRICT = new Map(TABLES[7].encodings.map((each) => [each, strict(each)]));

export function isCanonical(word) {
  const encoding = STRICT.get(TABLES[7].formOf(word)?.encoding);
  // These share their rows with instructions that do use the field.
  const text = plainTextOf(word);
  if (/^(muls?|smul[btw][bt]) /.test(text) && word & 0xf000) return false;
  if (text === 'clrex' && (word & 15) !== 15) return false;
  return !encoding || (word & encoding.mask) === encoding.bits;
}

const DATA_PROCESSING = /^(and|eor|sub|rsb|add|adc|sbc|rsc|orr|bic|mov|mvn|ls[lr]|asr|ror|rrx)s? /;
/** What Linux takes or forbids, and what needs another mode. */
const SYSTEM =
  /^(svc|smc|hvc|bkpt|eret|cps|srs|rfe|setend|m[cr][cr]|vm[rs]|wf[ie]|\.inst)|spsr|_(usr|fiq|irq|svc|abt|und|mon|hyp)|\^|^msr cpsr_\w*x/;

/** Whether the architecture says what the word does in user mode. */
export function isPredictable(word) {
  const text = plainTextOf(word);
  if (SYSTEM.test(text) || !isCanonical(word)) return false;
  const [n, t, s, m] = [16, 12, 8, 0].map((shift) => (word >> shift) & 15);
  if (DATA_PROCESSING.test(text) || /^(tst|teq|cm[pn]) /.test(text)) {
    const isShiftedByRegister = (word & 0x200_0090) === 0x10;
    const unused =
      text.startsWith('m') || ((word >> 21) & 15) === 13 ? n : /^(t|c)/.test(text) && t;
    return !unused && !/^\w+s pc/.test(text) && !(isShiftedByRegister && [n, t, s, m].includes(15));
  }
  if (/^(ldm|stm|push|pop)/.test(text) && word & 0x800_0000) {
    return n !== 15 && !(word & 0x20_0000 && word & (1 << n));
  }
  if (/^(ldr|str)(?!ex)|^push|^pop/.test(text)) {
    const moved = /^...d/.test(text) ? [t, t + 1] : [t];
    const hasIndex = /, -?(r\d+|sp|lr|pc)\b/.test(text.replace(/^[^[]*/, ''));
    const writesBack = !(word & 0x100_0000) || word & 0x20_0000;
    // A store here could change the code, and a pair of literals could be unaligned.
    if (n === 15 && (text.startsWith('st') || (moved.length > 1 && (hasIndex || word & 3))))
      return false;
    if (writesBack && (n === 15 || moved.includes(n))) return false;
    if (hasIndex && (m === n || m === 15 || (moved.length > 1 && moved.includes(m)))) return false;
    return t !== 15 || /^(ldr|str|push|pop) /.test(text);
  }
  if (/\bpc\b/.test(text)) return /^bx /.test(text);
  if (/^strex/.test(text)) return ![n, m, m + 1].includes(t);
  if (/^swp/.test(text)) return n !== t && n !== m;
  return !/^([su]m[lu][als]l|umaal)/.test(text) || n !== t;
}

/** Linux has uses for some coprocessors' instructions, and QEMU lets a pair of registers start at lr. */
export const isGap = (word) =>
  !TABLES[7].formOf(word) && (word & 0xc00_0000) !== 0xc00_0000 && (word & 0xe00_f090) !== 0xe090;

/** A word of an encoding, with its registers often the same or the pc, and its shift often zero. */
function randomWord(random, { mask, bits }) {
  let word = random.bits(32);
  for (const shift of [0, 8, 12, 16]) {
    if (random.below(3) === 0)
      word = (word & ~(15 << shift)) | ([0, 0, 15][random.below(3)] << shift);
  }
  if (random.below(4) === 0) word &= ~0xf80;
  return (word & ~mask) | bits;
}

/** For each value of each encoding's selectors, a few words. Most have no condition. */
export function wordsOfEveryForm(random, count, isWanted) {
  const words = [];
  for (const [encoding, canonical] of STRICT) {
    const conditions = encoding.layout.startsWith('cond') ? 0xf000_0000 : 0;
    const selectors = encoding.formMask & ~encoding.mask & ~conditions;
    for (let value = selectors; ; value = (value - 1) & selectors) {
      const other = random.below(4) === 0 ? random.below(ALWAYS) : ALWAYS;
      for (let [found, tries] = [0, 0]; found < count && tries < 40 * count; tries++) {
        const condition = ((found % 2 ? other : ALWAYS) << 28) & conditions;
        const operands = randomWord(random, canonical) & ~selectors & ~conditions;
        const word = (operands | value | condition) >>> 0;
        if (!encoding.formOf(word) || !isWanted(word)) continue;
        words.push(word);
        found++;
      }
      if (value === 0) break;
    }
  }
  return words;
}
