import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { loadPi } from '../../../../src/machines/pi/program.ts';
import { paintFile } from '../../../pi/debug/paint.ts';
import { debugContract } from '../../../support/debug-contract.ts';
import { folderWith } from '../board/support.ts';
import { withFiles } from '../tools.ts';
import { clang, imageOf, noClang } from './tools.ts';

const PAINT = 'test/pi/debug/paint';
const START = join(import.meta.dirname, 'paint.s');

function paint(level) {
  return withFiles((path) => {
    const elf = path('kernel7.elf');
    clang(7, '-g', level, `-Wl,-n,-T,${PAINT}/link.ld`, START, `${PAINT}/paint.c`, '-o', elf);
    const sources = Object.fromEntries(
      ['paint.c', 'screen.h'].map((name) => [name, paintFile(name)]),
    );
    const files = { 'kernel7.img': imageOf(elf), 'kernel7.elf': readFileSync(elf) };
    return loadPi(folderWith({ ...files, ...sources, 'paint.s': readFileSync(START) }));
  });
}

const options = {
  choices: { speed: 1 },
  ticks: 14_000,
  dots: [
    [0, 2],
    [1, 2],
  ],
  register: 'r12',
  variable: 'frames',
};

if (noClang) test.skip('a 32-bit Pi keeps the debug contract');
else
  for (const level of ['-O0', '-O2'])
    debugContract(`A Pi 2 with C at ${level}`, paint(level), options);
