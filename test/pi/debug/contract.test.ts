import { folderOf } from '../../../src/core/files.ts';
import { loadPi } from '../../../src/machines/pi/program.ts';
import { debugContract } from '../../support/debug-contract.ts';
import { imageOf, paintFile, paintFiles, rebuilt } from './paint.ts';

const options = {
  choices: { speed: 1 },
  ticks: 14_000,
  dots: [
    [0, 2],
    [1, 2],
  ],
  register: 'x12',
};

for (const [name, files, variable] of [
  ['C at -O0', paintFiles('O0'), 'frames'],
  [
    'C at -O2 that flips 8-bit pages',
    paintFiles('O2', rebuilt('O2', { depth: 8, pages: 2 })),
    'frames',
  ],
  ['an image alone', new Map([['kernel8.img', imageOf(paintFile('O2.elf'))]]), '0x80460'],
]) {
  debugContract(`A Pi with ${name}`, loadPi(folderOf(files)), { ...options, variable });
}
