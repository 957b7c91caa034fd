import { describe, expect, test } from 'vitest';
import { loadFolder } from '../../../../src/load/index.ts';
import { loadPi } from '../../../../src/machines/pi/program.ts';
import { build, folderWith, padProgram, play, run, settingsOf } from '../board/support.ts';
import { assemble, noClang } from './tools.ts';

/** A screen of 8 by 4 pixels from the old channel, with its first pixel red. */
const OLD_SCREEN = (offset = 0) => `void main() {
  static volatile u32 m[10] __attribute__((aligned(16))) = {8, 4, 8, 4, 0, 16};
  send(m + 0x10000000, 1);
  *(volatile short *)(m[8] - ${offset}u) = 0xf800;
}`;
const imageAlone = (source, options) =>
  loadPi(folderWith({ 'kernel.img': build(source, options)['kernel.img'] }));
const messagesOf = (machine) => machine.diagnostics.filter(({ severity }) => severity !== 'info');

describe.skipIf(noClang)('a 32-bit image', () => {
  test.each([
    ['pi1', 'pi1', 26],
    ['pi2', 'pi2', 15],
    ['pi4', 'pi4', 15],
  ])('for a %s needs no settings to answer its pad', (board, found, speed) => {
    const program = imageAlone(padProgram(9, 10, 11), { board, bits: 32 });
    expect(settingsOf(program)).toMatchObject({
      board: found,
      load_address: '0x8000',
      speed,
      pad: '9,10,11',
    });
    expect(play(program, { keys: '100ms:start' }).output).toBe('8 0 ');
  });

  test('has its push buttons found, where only conditional instructions answer them', () => {
    const image = assemble(`ldr r0, =0x3f200000; 1: ldr r1, [r0, #0x34]
      tst r1, #1 << 23; addne r4, #1; tst r1, #1 << 24; addeq r5, #1; b 1b`);
    expect(settingsOf(loadPi(folderWith({ 'kernel7.img': image }))).buttons).toBe('23,24');
  });

  test('is found to be linked for 0, by its request on the old channel', () => {
    const program = imageAlone(OLD_SCREEN(), { board: 'pi1', origin: 0 });
    expect(settingsOf(program)).toMatchObject({ board: 'pi1', load_address: '0' });
    expect(play(program).colourOf(0)).toBe(0xff0000);
  });

  test('may take the framebuffer for a bus address, and subtract from it', () => {
    expect(run(OLD_SCREEN(0xc000_0000), { board: 'pi2' }).colourOf(0)).toBe(0xff0000);
  });

  test('finds the size of memory and a command line in its boot tags', () => {
    const source = `void main() {
      for (u32 *tag = (u32 *)0x100; tag[0]; tag += tag[0]) {
        if (tag[1] == 0x54410002) show(tag[2]);
        if (tag[1] == 0x54410009) for (char *c = (char *)&tag[2]; *c; c++) put(*c);
      }
      put('.');
    }`;
    expect(run(source, { board: 'pi1' }).output).toMatch(/^1c000000 console=.* rootwait\.$/);
  });

  test('takes timer interrupts through vectors at 0, with no warning, and waits for free', () => {
    const source = `volatile u32 ticks;
      void on_irq() { REG(0x3018) = CLO + 10000; REG(0x3000) = 8; ticks++; }
      void main() { REG(0x3018) = CLO + 10000; REG(0xb210) = 8; enable_interrupts(); wait(205000); show(ticks); }`;
    const machine = run(source, { board: 'pi1' });
    expect([machine.output, messagesOf(machine)]).toEqual(['14 ', []]);
    expect(machine.cpu.engine.effort.skipped).toBeGreaterThan(0.9 * machine.instructions);
  });

  test.each([
    ['REG(0x7000) = 1;', /uses DMA/],
    ['AT(-4) = 1;', /writes 0xFFFFFFFC, where there is no memory/],
    ['((void (*)())0x500000)();', /jumped to 0x500000, where there is no code/],
    ['((void (*)())0x8002)();', /jumped to 0x8002, which is not a multiple of 4/],
    ['((void (*)())0x8001)();', /uses Thumb code/],
    [
      'REG(0x3010) = CLO + 9; REG(0xb210) = 2; asm("cpsie i"); for (;;) CLO;',
      /no code at its vector/,
    ],
    ['asm("svc 0");', /no handler/],
    ['asm volatile("cps #0x12; push {r0}");', /before the stack pointer has been set/],
    ['for (int i = 0; i < 64; i++) AT(4 * i) = 0xff;', /null pointer/],
    ['asm volatile("ldr r0, [sp, #1]" ::: "r0");', /unaligned.*-mno-unaligned-access/],
  ])('is told of its mistake, with the line: %s', (statement, message) => {
    const [first] = messagesOf(run(`void main() {\n${statement}\nput(0); }`, { board: 'pi2' }));
    expect(`${first.message} ${first.remedy}`).toMatch(message);
    expect(first).toMatchObject({ file: 'main.c', line: 2 });
  });

  test('for a Pi 1 is told of an instruction that needs a Pi 2', () => {
    const image = assemble('mov r0, #0x20000000; ldr r0, [r0]; udiv r0, r1, r2');
    const machine = play(loadPi(folderWith({ 'kernel.img': image })));
    expect(messagesOf(machine).at(-1).message).toMatch(/"udiv r0, r1, r2" is an ARMv7/);
  });

  test('that runs off its end is stopped there', () => {
    const program = loadPi(folderWith({ 'kernel.img': assemble('mov r0, #1') }));
    expect(messagesOf(play(program))[0].message).toMatch(/run off the end/);
  });
});

describe.skipIf(noClang)('a JTAG stub', () => {
  const afterJtag = (rest, base = '0x20') =>
    assemble(`ldr r0, =${base}200000; ldr r1, =0x61b6c0; str r1, [r0, #8]; ${rest}; b .`, {
      version: 6,
    });
  const game = Uint8Array.of(0xfe, 0xff, 0xff, 0xea);

  test.each(['0x20', '0x3f'])('for base %s gives way to the game beside it', async (base) => {
    const folder = folderWith({ 'kernel.img': afterJtag('nop', base), 'snake.img': game });
    expect((await loadFolder(folder)).title).toBe('snake.img');
    expect(messagesOf(play(loadPi(folder, 'kernel.img')))).toMatchObject([
      { message: expect.stringMatching(/JTAG/), remedy: 'Open snake.img.' },
    ]);
  });

  test('with no game says what to build', () => {
    const [warning] = messagesOf(play(loadPi(folderWith({ 'kernel.img': afterJtag('nop') }))));
    expect(warning.remedy).toMatch(/kernel7.img/);
  });

  test.each([
    ['draws', 'ldr r0, =0x1c100000; str r1, [r0]; str r1, [r0, #4]'],
    ['prints', 'add r0, #0x1000; mov r1, #65; str r1, [r0]'],
    ['reads a pin', '1: ldr r1, [r0, #0x34]; b 1b'],
  ])('is not a program that turns on JTAG and then %s', (_, rest) => {
    const folder = folderWith({ 'kernel.img': afterJtag(rest), 'old.img': game });
    expect(loadPi(folder).title).toBe('kernel.img');
  });
});

test('a Pi 1 refuses a 64-bit image', () => {
  const program = loadPi(folderWith({ 'kernel8.img': Uint8Array.of(0, 0, 0, 0x14) }));
  expect(() => play(program, { choices: { board: 'pi1' } })).toThrow(/cannot run a 64-bit image/);
});
