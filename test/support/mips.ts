import { folderOf } from '../../src/core/files.ts';
import { loadMips } from '../../src/machines/mips/program.ts';

export function filesOf(texts) {
  const bytes = (text) => (typeof text === 'string' ? new TextEncoder().encode(text) : text);
  return new Map(Object.entries(texts).map(([path, text]) => [path, bytes(text)]));
}

/**
 * Loads source as game.asm, beside any other files. `;` separates statements as a line end does.
 */
export function mips(source, others = {}) {
  const texts = Object.entries({ 'game.asm': source, ...others }).map(([path, text]) => [
    path,
    text.replaceAll(';', '\n'),
  ]);
  return loadMips(folderOf(filesOf(Object.fromEntries(texts))), 'game.asm');
}

/** The settings that were detected, by name. */
export function detected(program, choices = {}) {
  const found = program.settings(choices).filter(({ source }) => source === 'detected');
  return Object.fromEntries(found.map(({ name, value }) => [name, value]));
}

export const sleep = (ms) => `li $a0, ${ms}; li $v0, 32; syscall`;
export const print = (register) =>
  `move $a0, ${register}; li $v0, 1; syscall; li $a0, 32; li $v0, 11; syscall`;
export const EXIT = 'li $v0, 10; syscall';

/** Waits for a key of the keypad or keyboard, and leaves it in $t1. */
export const AWAIT_KEY = `
  lui $t0, 0xffff
  poll: ${sleep(5)}; lw $t1, 0($t0); andi $t1, $t1, 1; beqz $t1, poll
  lw $t1, 4($t0)`;
