import { folderOf } from '../../../src/core/files.ts';
import { assemble } from '../../../src/machines/mips/assembler/index.ts';
import { MipsMachine } from '../../../src/machines/mips/machine.ts';

export const CLOCK = 1_000_000;
export const EXIT = 'li $v0, 10\nsyscall\n';

const encode = (data) => (typeof data === 'string' ? new TextEncoder().encode(data) : data);

/** A machine for this source, with options for the assembler and the machine alike. */
export function start(source, { files = {}, ...options } = {}) {
  const entries = Object.entries({ 'main.asm': source, ...files });
  const folder = folderOf(new Map(entries.map(([path, data]) => [path, encode(data)])));
  const image = assemble(folder, ['main.asm'], options);
  return new MipsMachine(image, { seed: 1, clock: CLOCK, folder, ...options });
}

/** Runs a program for up to `seconds` on all of its input. */
export function run(source, { input = '', seconds = 10, ...options } = {}) {
  const machine = start(source, options);
  machine.input({ type: 'text', text: input });
  machine.input({ type: 'eof' });
  machine.run(seconds * machine.ticksPerSecond);
  return machine;
}

/** Source that makes a system call with these values in `$a0` on. A string is a label. */
export function call(number, ...values) {
  const load = (value, i) => `${typeof value === 'string' ? 'la' : 'li'} $a${i}, ${value}\n`;
  return `${values.map(load).join('')}li $v0, ${number}\nsyscall\n`;
}

/** Source that prints registers, each followed by a space. */
export function show(...registers) {
  const saved = registers.map((register, i) => `move $s${i}, ${register}\n`);
  const printed = registers.map((_, i) => `move $a0, $s${i}\n${call(1)}${call(11, 32)}`);
  return [...saved, ...printed].join('');
}
