import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openFolder } from '../../../../src/load/open.ts';
import { loadPi } from '../../../../src/machines/pi/program.ts';
import { debug } from '../../../debug/rig.ts';
import { paintFile } from '../../../pi/debug/paint.ts';
import { debugContract } from '../../../support/debug-contract.ts';
import { build, folderWith } from '../board/support.ts';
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

describe.skipIf(noClang)('the debugger, on a Pi 1', () => {
  const SOURCE = `volatile u32 ticks, turns;
    __attribute__((noinline)) void spin() { for (;;) turns++; }
    void on_irq() {
      REG(0x3018) = CLO + 1000;
      REG(0x3000) = 8;
      ticks++;
    }
    void main() { REG(0x3018) = CLO + 1000; REG(0xb210) = 8; enable_interrupts(); spin(); }`;

  test('shows what an interrupt came in on, and steps out to it and back', async () => {
    const sources = { 'main.c': SOURCE, 'boot32.s': readFileSync('test/system/pi/board/boot32.s') };
    const folder = folderWith({ ...build(SOURCE, { board: 'pi1' }), ...sources });
    const { api, calls, go, lineOf, play } = await debug(
      openFolder(folder, 'kernel.img', { speed: 1 }),
    );
    api.setBreakpoints([{ address: 0x18 }]);
    play(20);
    expect((await api.view()).site.address).toBe(0x18);
    await go({ to: 'place', place: lineOf('ticks++', 'main.c') });
    play(20);
    api.setBreakpoints([]);
    const outer = ['spin', 'main', '_start'];
    expect((await calls()).toSpliced(1, 1)).toEqual(['on_irq', ...outer]);
    expect(await go('out')).toBe('pop {r0-r3, r12, lr}');
    await go('out');
    expect(await calls()).toEqual(outer);

    // The vector itself lies outside the image.
    const addresses = [];
    while (addresses.at(-1) !== 0x18 && addresses.length < 30) {
      await api.go({ to: 'into', by: 'instruction', back: true });
      addresses.push((await api.view()).site.address);
    }
    expect(addresses.at(-1)).toBe(0x18);
    const [vector] = await api.listing(0, 1);
    expect(vector).toMatchObject({ address: 0x18, text: expect.stringMatching(/^ldr pc, /) });
    expect(await go({ to: 'into', by: 'instruction' })).toBe('push {r0-r3, r12, lr}');
  });
});
