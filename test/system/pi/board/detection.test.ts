import { gzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { loadFolder } from '../../../../src/load/index.ts';
import { openFiles } from '../../../../src/load/open.ts';
import { loadPi } from '../../../../src/machines/pi/program.ts';
import {
  build,
  folderWith,
  noCompiler,
  padProgram,
  play,
  programOf,
  settingsOf,
} from './support.ts';

const imageAlone = (source, options, more = {}) =>
  loadPi(folderWith({ 'kernel8.img': build(source, options)['kernel8.img'], ...more }));

describe.skipIf(noCompiler)('detection', () => {
  test.each(['pi3', 'pi4'])('finds a %s, even behind a handler that ignores faults', (board) => {
    const source = `void on_fault() {} void main() { MSR(vbar_el2, vectors); put('!'); }`;
    const program = programOf(source, { board });
    const setting = program.settings({}).find(({ name }) => name === 'board');
    expect(setting).toMatchObject({ value: board, detected: expect.stringMatching(/0x..201018/) });
    expect(play(program).output).toBe('!');
  });

  test.each([
    [0, '0'],
    [0x200000, '0x200000'],
  ])('finds an image that is linked for %i', (origin, address) => {
    const source = `volatile u32 m[] __attribute__((aligned(16))) = {28, 0, 0x10002, 4, 0, 0, 0};
      volatile u32 *pointer = m; void main() { send(pointer, 8); show(m[5]); }`;
    const program = imageAlone(source, { origin });
    expect(settingsOf(program).load_address).toBe(address);
    expect(play(program).output).toBe('a03111 ');
  });

  test('does not move an image that has a bug', () => {
    const program = imageAlone('void (*missing)(); void main() { missing(); }');
    expect(settingsOf(program).load_address).toBe('0x80000');
  });

  test('reads config.txt, as Windows saves it', () => {
    const config = '\ufeff# kernel_old=1\r\nKernel_Address = 0x100000\r\nframebuffer_swap=0\r\n';
    const program = imageAlone('void main() {}', {}, { 'CONFIG.TXT': config });
    expect(settingsOf(program)).toMatchObject({ load_address: '0x100000', pixel_order: 'rgb' });
  });

  test.each([
    [9, 10, 11],
    [17, 27, 18],
    [21, 5, 20],
  ])("finds a pad on pins %i, %i and %i, and runs at a board's speed", (...pins) => {
    expect(settingsOf(imageAlone(padProgram(...pins)))).toMatchObject({
      pad: pins.join(),
      speed: 15,
    });
  });

  test('finds push buttons, and that they pull their pins low', () => {
    const program = programOf(`void main() {
      GPIO(0xe8) = 1 << 2 * (26 - 16) | 1 << 2 * (19 - 16);
      for (;; wait(50000)) {
        if (!(GPIO(0x34) & 1 << 26)) put('u');
        if (!(GPIO(0x34) & 1 << 19)) put('d');
      }
    }`);
    expect(settingsOf(program)).toMatchObject({ buttons: '26,19', pressed: 'low', up: 'GPIO26' });
    expect(play(program, { keys: '10ms:down+1ms 200ms:up+1ms', ms: 600 }).output).toMatch(/^d+u+$/);
    expect(settingsOf(program, { up: 19 })).toMatchObject({ up: '19', down: 'none' });
    expect(settingsOf(program, { pad: '19,20,21' })).toMatchObject({ buttons: 'none', up: 'none' });
    expect(() => program.settings({ pad: '1,2,3', buttons: '3' })).toThrow('GPIO 3 has two things');
  });

  test('finds the keys behind a menu, and what Enter must send', () => {
    const source = `char key() { while (REG(0x201018) & 0x10) {} return REG(0x201000); }
      void main() {
        while (key() != '\\r') {}
        for (int x = 0;;) { char c = key(); if (c == 'h') show(--x); if (c == 'l') show(++x); }
      }`;
    const program = programOf(source, { board: 'pi3' });
    expect(settingsOf(program)).toMatchObject({ enter: 'cr', speed: 500 });
    expect(play(program, { keys: '10ms:enter 100ms:right' }).output).toBe('1 ');
  });
});

describe.skipIf(noCompiler)('loading', () => {
  const hello = () => build(`void main() { put('!'); }`);

  test('takes an ELF file, a gzipped image, or a zip with source and an old 32-bit image', async () => {
    const { 'kernel8.img': image, 'kernel8.elf': elf } = hello();
    const zip = zipSync({
      'game/build/kernel8.img': image,
      'game/kernel.img': Uint8Array.of(0, 0, 0, 0xea),
      'game/main.c': Buffer.from('int main() {}'),
    });
    for (const file of [
      ['game.elf', elf],
      ['kernel8.img', gzipSync(image)],
      ['game.zip', zip],
    ]) {
      expect(play((await openFiles(new Map([file]))).program).output).toBe('!');
    }
  });

  test('reads no source in a project with an image, however large', async () => {
    const folder = folderWith({ ...hello(), Makefile: 'all: kernel8.img', 'video.c': '' });
    const read = (path) => (path === 'video.c' ? expect.unreachable() : folder.read(path));
    expect(play(await loadFolder({ ...folder, read })).output).toBe('!');
  });

  test.each([
    [{ 'kernel8.img': 'version https://git-lfs.github.com/spec/v1\n' }, /Git LFS pointer/],
    [{ 'kernel7.img': Buffer.from(`${'0000a0e1'.repeat(9)}18286f01`, 'hex') }, /a Linux kernel/],
    [{ 'kernel8.img': '' }, /empty/],
    [
      { 'kernel8.img': gzipSync(Buffer.from('some code')).fill(255, 10) },
      /gzipped image is damaged/,
    ],
    [{ 'kernel8.img': `${' '.repeat(56)}ARMd Linux version 6` }, /Linux kernel/],
    [{ 'a/kernel8.img': 'code', 'b/kernel8.img': 'code' }, /a\/kernel8.img or b\/kernel8.img/],
    [{ 'main.c': '', Makefile: 'all: kernel8.img' }, /aarch64-none-elf-gcc.* run make/],
    [{ 'main.c': '', 'boot.S': '.section .text.boot' }, /source for a Raspberry Pi/],
    [{ 'boot.S': 'mrs x1, mpidr_el1' }, /source for a Raspberry Pi/],
  ])('refuses case %#', async (files, message) => {
    await expect(loadFolder(folderWith(files))).rejects.toThrow(message);
  });

  test('refuses a Linux program', () => {
    const files = build(`const char loader[] __attribute__((section(".interp"))) = "/lib/ld.so";
      void main() {}`);
    expect(() => loadPi(folderWith(files), 'kernel8.elf')).toThrow('This is a Linux program');
  });
});
