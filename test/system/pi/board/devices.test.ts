import { describe, expect, test } from 'vitest';
import { noCompiler, padProgram, play, programOf, run } from './support.ts';

describe.skipIf(noCompiler)('the framebuffer', () => {
  test.each([
    [32, '*(u32 *)(fb + 36) = 0xff123456', 0x123456],
    [24, 'fb[27] = 0x56, fb[28] = 0x34, fb[29] = 0x12', 0x123456],
    [16, '*(short *)(fb + 18) = 0xf81f', 0xff00ff],
    [16, '*(short *)(fb + 18) = 0x07e0', 0x00ff00],
  ])('shows a pixel of %i bits', (depth, store, colour) => {
    const screen = run(`void main() { char *fb = screen(${depth}); ${store}; }`).screen();
    expect([screen.width, screen.height]).toEqual([8, 4]);
    expect([...screen.pixels]).toEqual(Array(32).fill(0).with(9, colour));
  });

  test('has a palette at 8 bits, with red in the low byte', () => {
    const { pixels, palette } = run(`void main() {
      ((char *)screen(8))[0] = 5;
      MESSAGE(m, 0x4800b, 12, 0, 5, 1, 0xff563412); send(m, 8);
    }`).screen();
    expect(palette[pixels[0]]).toBe(0x123456);
  });

  test('flips pages, and waits for the vertical blank', () => {
    const machine = run(
      `void main() {
        u32 *fb = screen(32); fb[0] = 1; fb[32] = 2;
        MESSAGE(m, 0x48009, 8, 0, 0, 4, 0x4800e, 4, 0, 0);
        for (;;) { send(m, 8); put('.'); }
      }`,
      { ms: 1005 },
    );
    expect(machine.screen().pixels[0]).toBe(2);
    expect(machine.output).toHaveLength(60);
  });

  test('answers the pixel order that it shows', () => {
    const program = programOf(`void main() {
      *(u32 *)screen(32) = 0x0000ff;
      MESSAGE(m, 0x48006, 4, 0, 1); send(m, 8); show(m[5]);
    }`);
    const seen = ['bgr', 'rgb']
      .map((order) => play(program, { choices: { pixel_order: order } }))
      .map((machine) => [machine.output, machine.screen().pixels[0]]);
    expect(seen).toEqual([
      ['0 ', 0x0000ff],
      ['1 ', 0xff0000],
    ]);
  });

  test('can be had from the old channel, which keeps it when asked again', () => {
    const machine = run(`volatile u32 m[10] __attribute__((aligned(16))) = {6, 2, 6, 2, 0, 32};
      void main() { show(send(m, 1)); show(m[4]); show(m[9]); AT(m[8]) = 7; send(m, 1); }`);
    expect([machine.output, machine.screen().pixels[0]]).toEqual(['1 18 30 ', 7]);
  });
});

describe.skipIf(noCompiler).each(['pi3', 'pi4'])('a %s', (board) => {
  const isPi4 = board === 'pi4';
  const armTimer = 'REG(0x3010) = CLO + 100000;';
  const onTimer = `${armTimer} REG(0x3000) = 2; put('t');`;
  const ticking = (setUp, handler) =>
    run(
      `void on_irq() { ${handler} }
      void main() { ${setUp} enable_interrupts(); for (;;) asm("wfi"); }`,
      { board, ms: 550 },
    ).output;

  test('reports its revision and its crystal', () => {
    const { output } = run(
      `void main() {
        MESSAGE(m, 0x10002, 4, 0, 0); send(m, 8); show(m[1]); show(m[4]); show(m[5]);
        u64 start = MRS(cntpct_el0); wait(105000);
        show((MRS(cntpct_el0) - start) * 100 / MRS(cntfrq_el0)); show(MRS(cntfrq_el0) / 100000);
      }`,
      { board },
    );
    expect(output).toBe(`80000000 80000004 ${isPi4 ? 'a03111 a 21c' : 'a02082 a c0'} `);
  });

  test('interrupts on a timer compare', () => {
    expect(ticking(`${armTimer} REG(0xb210) = 2;`, onTimer)).toBe('ttttt');
  });

  test('interrupts on the ARM timer', () => {
    const setUp = 'REG(0xb41c) = 249; REG(0xb400) = 99999; REG(0xb408) = 0xa2; REG(0xb218) = 1;';
    expect(ticking(setUp, "REG(0xb40c) = 0; put('a');")).toBe('aaaaa');
  });

  test('interrupts on the generic timer', () => {
    const arm = 'MSR(cntp_tval_el0, MRS(cntfrq_el0) / 10);';
    const route = `AT(${isPi4 ? '0xff800040' : '0x40000040'}) = 2;`;
    expect(ticking(`${arm} MSR(cntp_ctl_el0, 1); ${route}`, `${arm} put('g');`)).toBe('ggggg');
  });

  test.runIf(isPi4)('interrupts through its GIC', () => {
    const setUp = `${armTimer} AT(0xff84110c) = 2; *(volatile char *)0xff841461 = 0xa0;
      AT(0xff841000) = AT(0xff842000) = 1; AT(0xff842004) = 0xf0;`;
    const handler = `u32 id = AT(0xff84200c); show(id); ${onTimer} AT(0xff842010) = id;`;
    expect(ticking(setUp, handler)).toBe('61 t'.repeat(5));
  });

  test('draws random numbers from the seed', () => {
    const [ready, data] = isPi4
      ? ['REG(0x104024) & 255', 0x104020]
      : ['REG(0x104004) >> 24', 0x104008];
    const program = programOf(`void main() { while (!(${ready})) {} show(REG(${data})); }`, {
      board,
    });
    const [one, again, two] = [1, 1, 2].map((seed) => play(program, { seed }).output);
    expect(again).toBe(one);
    expect(two).not.toBe(one);
  });
});

describe.skipIf(noCompiler)('input', () => {
  test('both UARTs share one console', () => {
    const source = `void main() {
      REG(0x215004) = 1;
      for (;;) {
        while (!(REG(0x215054) & 1)) {}
        put(REG(0x215040) - 32);
        while (REG(0x201018) & 0x10) {}
        REG(0x215040) = REG(0x201000);
      }
    }`;
    const machine = run(source, { keys: '10ms:a 20ms:b' });
    machine.input({ type: 'text', text: 'c\n' });
    machine.run(machine.now + 10_000);
    expect([machine.output, machine.diagnostics]).toEqual(['AbC\n', []]);
  });

  test('the pad keeps a tap that is shorter than a frame', () => {
    const machine = run(padProgram(9, 10, 11), { keys: '20ms:a+1ms 200ms:start', ms: 500 });
    expect([machine.output, machine.diagnostics]).toEqual(['100 0 8 0 ', []]);
  });

  test('a push button interrupts on its edge', () => {
    const source = `void on_irq() { show(GPIO(0x40)); GPIO(0x40) = ~0; }
      void main() { GPIO(0x4c) = 1 << 23; REG(0xb214) = 1 << 17; enable_interrupts(); }`;
    expect(run(source, { keys: '50ms:gpio23' }).output).toBe('800000 ');
  });

  test.each([
    ['the timer', 'for (;;) wait(16000);'],
    [
      'the generic counter',
      'for (;;) for (u64 end = MRS(cntpct_el0) + 900000; MRS(cntpct_el0) < end;) {}',
    ],
    ['a UART', 'while (REG(0x201018) & 0x10) {}'],
    ['a pin that it sets up each time', 'do GPIO(0) = 0; while (!(GPIO(0x34) & 2));'],
  ])('waiting for %s is skipped', (_, body) => {
    const machine = run(`void main() { ${body} }`, { ms: 1000, choices: { speed: 200 } });
    expect(machine.cpu.engine.effort.skipped / machine.instructions).toBeGreaterThan(0.99);
  });

  test('a flood of stores takes emulated time', () => {
    const source = 'void main() { for (;;) GPIO(0x1c) = 1, GPIO(0x28) = 1; }';
    expect(run(source, { ms: 100, choices: { speed: 500 } }).instructions).toBeLessThan(1e6);
  });
});

describe.skipIf(noCompiler)('a loop of mailbox requests', () => {
  test.each([
    [2, 2_000],
    [16_000, 4],
  ])('of %d words waits for the firmware', (words, most) => {
    const source = `void main() {
      u32 *m = (u32 *)0x200000;
      m[0] = 4 * (${words} + 6), m[2] = 0x10002, m[3] = 4 * ${words};
      for (;;) { m[1] = 0; send(m, 8); put('.'); }
    }`;
    const { length } = run(source, { ms: 100, choices: { speed: 500 } }).output;
    expect(length).toBeGreaterThan(0);
    expect(length).toBeLessThan(most);
  });
});
