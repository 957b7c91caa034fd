import { join } from 'node:path';
import { readRubric } from '../../src/hosts/library/open.ts';
import { gradeFiles } from '../check/support.ts';
import { scratch } from '../support/cli.ts';

/** `;` separates statements, as a line end does. */
export const asm = (source) => source.replaceAll(';', '\n');

export const EXIT = 'li $v0, 10; syscall';
export const READ = 'li $v0, 5; syscall';
export const printInt = (register) => `move $a0, ${register}; li $v0, 1; syscall`;
export const printing = (text) =>
  asm(`.data; text: .asciiz "${text}"; .text; main: la $a0, text; li $v0, 4; syscall; ${EXIT}`);
export const DOUBLER = asm(`main: ${READ}; addu $t0, $v0, $v0; ${printInt('$t0')}; ${EXIT}`);

export function rubricOf(yaml, files = {}) {
  return readRubric(join(scratch({ 'rubric.yaml': yaml, ...files }), 'rubric.yaml'));
}

/** Grades a program, or several files, on one check that is given as the inside of `{ }`. */
export async function verdict(check, program, { top = '', files = {} } = {}) {
  const rubric = await rubricOf(`${top}\nchecks:\n  - { name: c, ${check} }`, files);
  const submission = typeof program === 'string' ? { 'a.asm': asm(program) } : program;
  const [{ status, message }] = (await gradeFiles(rubric, submission)).checks;
  return status === 'passed' ? status : `${status}: ${message}`;
}
