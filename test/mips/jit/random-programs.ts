import { FORMS } from '../../../src/machines/mips/instructions/index.ts';
import { may } from '../../../src/machines/mips/instructions/usage.ts';

/** Registers that start as addresses, and that only a few instructions change. */
const POINTERS = ['$s0', '$s1', '$s2', '$sp', '$gp'];
const VALUES = ['$zero', '$v1', '$a1', '$t0', '$t1', '$t2', '$t3', '$t4', '$t5'];
const NUMBERS = [0, 1, -1, 2, 31, 0x7fff_ffff, -0x8000_0000, 0x7fc0_0001, 0x7f80_0001, 0x3ff0_0000];

const does = (form, kind) => may({ form, word: 0 }, kind);
const isTransfer = ({ syntax }) => syntax.includes('(base)');
const isBranch = ({ syntax }) => /label|target/.test(syntax);
const TRANSFERS = FORMS.filter(isTransfer);
const BRANCHES = FORMS.filter(isBranch);
const OTHERS = FORMS.filter(
  (form) => !isTransfer(form) && !['jump', 'resume', 'syscall'].some((kind) => does(form, kind)),
);

/** Goes on after whatever instruction raised the exception, and takes any key. */
const HANDLER = `
.ktext 0x80000180
mfc0 $k0, $14
addiu $k0, $k0, 4
mtc0 $k0, $14
lui $k1, 0xffff
lw $k1, 4($k1)
eret`;

/** Source made of every kind of instruction, with loops, calls, faults and device accesses. */
export function randomProgram(random, { selfModifying, length }) {
  const pick = (list) => list[random.below(list.length)];
  const rarely = (odds = 12) => random.below(odds) === 0;
  const near = (line) => {
    const to = rarely(6) ? random.below(length) : line + random.below(14) - 4;
    return `line${Math.max(0, Math.min(length, to))}`;
  };
  const written = (form, line) => {
    const value = () => pick(VALUES);
    const float = () => `$f${2 * random.below(3) + Number(rarely(8))}`;
    const operands = {
      ...{ rd: value, rs: value, rt: value, fd: float, fs: float, ft: float },
      base: () => (rarely(30) ? value() : pick(POINTERS)),
      offset: () => 4 * random.below(12) + (rarely() ? random.below(4) - 6 : 0),
      imm: () => pick([0, 1, -1, 5, -32768, 32767]),
      uimm: () => pick([0, 1, 0xff, 0x8000, 0xffff]),
      control: () => pick(['$8', '$13']),
      shamt: () => random.below(32),
      code: () => random.below(9),
      cc: () => random.below(3),
      flag: () => random.below(3),
      label: () => near(line),
      target: () => near(line),
    };
    const [mnemonic, ...rest] = form.syntax.split(' ');
    return `${mnemonic} ${rest.join(' ').replace(/[a-z]+/g, (name) => operands[name]())}`;
  };
  const call = (service) => `li $a0, ${random.below(2)}\nli $v0, ${service}\nsyscall`;
  const makers = [
    [30, (line) => written(pick(OTHERS), line)],
    [14, (line) => written(pick(TRANSFERS), line)],
    [9, (line) => written(pick(BRANCHES), line)],
    [4, () => `li ${pick(VALUES.slice(1))}, ${rarely(3) ? random.bits(32) : pick(NUMBERS)}`],
    [3, () => `${pick(['lw', 'sw', 'lb', 'sh'])} ${pick(VALUES)}, words+${2 * random.below(9)}`],
    [2, () => `addiu ${pick(POINTERS)}, ${pick(POINTERS)}, ${pick([4, -8, 8, 4096, -4096])}`],
    [2, (line) => `addiu $s3, $s3, 1\nandi $s4, $s3, 7\nbnez $s4, line${Math.max(0, line - 5)}`],
    [2, () => 'jr $ra'],
    [1, (line) => `la $t6, ${near(line)}\n${pick(['jr $t6', 'jalr $t6', 'jalr $t5, $t6'])}`],
    [1, () => `${call(pick([30, 41, 32]))}\nmove $t0, $a0`],
    [selfModifying ? 2 : 0, (line) => `lw $t7, ${near(line)}\nsw $t7, ${near(line)}`],
  ].flatMap(([weight, make]) => Array(weight).fill(make));

  const lines = Array.from({ length }, (_, line) => `line${line}: ${pick(makers)(line)}`);
  return `
.data
words: .word ${Array.from({ length: 32 }, () => pick(NUMBERS))}
.text
main: la $s0, words
li $s1, 0xffff0000
li $s2, 0x10040ff0
li $sp, 0x7fffeff8
li $gp, 0x10008000
la $ra, main
${lines.join('\n')}
line${length}: nop
j main
nop
${HANDLER}`;
}
