import { describe, expect, test } from 'vitest';
import { Timeline } from '../../src/core/timeline.ts';
import { openFiles } from '../../src/load/open.ts';
import { decodeReplay, encodeReplay } from '../../src/load/replay-file.ts';
import { AWAIT_KEY, EXIT, print, sleep } from '../support/mips.ts';
import { asm, builtIn, debug } from './rig.ts';

const back = (to, by) => ({ to, by, back: true });
const SAVE = 'addi $sp, $sp, -8; sw $ra, 0($sp); sw $s0, 4($sp)';
const LEAVE = 'lw $ra, 0($sp); lw $s0, 4($sp); addi $sp, $sp, 8; jr $ra';

const GAME = `
  .data; score: .word 0; lives: .byte 3; name: .asciiz "Bo"; .align 2; board: .space 40; last: .word 9
  .text
  main: li $s1, 0x12345678
  jal game
  game: jal frame
  ${sleep(20)}
  j game
  frame: ${SAVE}
  jal bump
  li $t5, 5
  ${LEAVE}
  bump: lw $t0, score
  addi $t0, $t0, 1
  sw $t0, score
  li $t1, 3
  sb $t1, lives
  jr $ra`;

describe('stepping', () => {
  test('goes by line or instruction, into, over and out, and the same ways back', async () => {
    const { go, api } = await asm(GAME);
    expect(await go({ to: 'into', by: 'instruction' })).toBe('li $s1, 0x12345678');
    expect(await go('into')).toBe('jal game');
    expect(await go('into')).toBe('jal frame');
    expect(await go('over')).toBe('li $a0, 20');
    expect(await go(back('over'))).toBe('jal frame');
    await go('over');
    expect(await go(back('into'))).toBe('jr $ra');
    expect(await go(back('out'))).toBe('jal frame');
    await go('into');
    expect(await go('out')).toBe('li $a0, 20');
    for (let i = 0; i < 2; i++) await go('over');
    expect(await go('over')).toBe('j game');
    expect((await api.view()).timeMs).toBeGreaterThan(20);
    expect(await go(back('over'))).toBe('syscall');
  });

  test('follows macros and includes, and steps over a macro as one line', async () => {
    const macros = '.macro twice(%r); addi %r, %r, 1; addi %r, %r, 2; .end_macro';
    const source = `.include "m.asm"; twice($t0); twice($t1); li $t2, 7; ${EXIT}`;
    const { go, api, lineOf } = await asm(source, {}, { 'm.asm': macros });
    expect(await go('over')).toBe('twice($t1)');
    expect(await go('into')).toBe('addi %r, %r, 2');
    expect((await api.view()).site.lines).toEqual([
      { file: 'game.asm', line: 3 },
      { file: 'm.asm', line: 3 },
    ]);
    expect(api.listing(1, 1).map(({ source, text, code }) => [source, text, code])).toEqual([
      ['twice($t1)', 'addi $t1, $t1, 1', '21290001'],
      ['addi %r, %r, 2', 'addi $t1, $t1, 2', '21290002'],
      ['li $t2, 7', 'addiu $t2, $zero, 7', '240a0007'],
    ]);
    api.setBreakpoints([lineOf('%r, 2', 'm.asm')]);
    await go(back('breakpoint'));
    expect((await api.view()).site.lines[0].line).toBe(2);
  });

  test('over a call that waits for a key, it goes on with play', async () => {
    const source = `jal key; li $t7, 1; ${EXIT}; key: ${AWAIT_KEY}; jr $ra`;
    const { api, session, play, textOf } = await asm(source, { display: 'text' });
    expect((await api.go({ to: 'over' })).reason).toBe('running');
    expect(play(500).halted).toBe(false);
    session.input({ type: 'press', control: 'a' });
    expect(play(500).halted).toBe(true);
    expect(textOf((await api.view()).site)).toBe('li $t7, 1');
  });

  test('a read of typed text is one step, either way', async () => {
    const { api, go, session, play } = await asm(`li $v0, 5; syscall; move $t0, $v0; ${EXIT}`);
    api.setBreakpoints([{ file: 'game.asm', line: 2 }]);
    expect(play(100).halted).toBe(true);
    expect((await api.go({ to: 'over' })).reason).toBe('running');
    play(60_000);
    session.input({ type: 'text', text: '42\n' });
    expect(play(100).halted).toBe(true);
    expect(await go(back('into'))).toBe('syscall');
    expect(await go(back('into'))).toBe('li $v0, 5');
    expect((await api.go(back('into'))).reason).toBe('start');
    api.setBreakpoints([]);
    await go('over');
    expect(await go('over')).toBe('move $t0, $v0');
    expect((await api.go({ to: 'breakpoint' })).reason).toBe('running');
    expect(play(10).status).toBe('ended');
    expect(await go(back('into'))).toBe('syscall');
    expect((await api.go({ to: 'into' })).reason).toBe('ended');
  });

  test('goes back over a call of millions of instructions', async () => {
    const source = `jal slow; li $t1, 1; ${EXIT}
      slow: li $t0, 3000000; spin: addi $t0, $t0, -1; bnez $t0, spin; jr $ra`;
    const { go } = await asm(source);
    expect(await go('over')).toBe('li $t1, 1');
    expect(await go(back('over'))).toBe('jal slow');
  });
});

describe('breakpoints and watchpoints', () => {
  test('stop live play, once each time, and never a seek', async () => {
    const { api, play, session, lineOf, register } = await asm(GAME);
    play(1000);
    const line = lineOf('sw $t0, score');
    expect(api.setBreakpoints([line, { ...line, line: 999 }, { address: 3 }])).toEqual([
      line,
      null,
      null,
    ]);
    const { timeMs } = play(1000);
    expect(play(1000)).toMatchObject({ halted: true, timeMs });
    expect((await api.view()).stop.reason).toBe('breakpoint');
    const first = Number((await register('$t0')).text);
    session.playOn();
    expect(play(1000)).toMatchObject({ halted: true, rewound: false });
    expect(await register('$t0')).toMatchObject({ text: `${first + 1}`, changed: true });
    expect((await register('$s1')).changed).toBe(false);
    session.seek(510);
    expect(session.frame()).toMatchObject({ halted: false, timeMs: 510 });
  });

  test('one on a label or a blank line moves down, and one set before the start is kept', async () => {
    const { api, session, play } = await asm(`main:;; li $t0, 1; ${EXIT}`);
    await api.attach();
    api.setBreakpoints([{ file: 'game.asm', line: 1 }]);
    await api.attach(session);
    expect(play(10)).toMatchObject({ halted: true, timeMs: 0 });
    expect((await api.view()).site.line.line).toBe(3);
  });

  test('a watchpoint stands on the store, forwards and backwards', async () => {
    const { api, play, go } = await asm(GAME);
    play(190);
    expect(
      api.setWatchpoints([
        { at: 'score', on: 'change' },
        { at: 'lives', on: 'change' },
      ]),
    ).toEqual([null, null]);
    play(1000);
    expect((await api.view()).stop.message).toBe('This instruction changes score from 10 to 11.');
    expect((await api.go(back('breakpoint'))).message).toContain('from 9 to 10');
    expect((await api.go({ to: 'breakpoint' })).message).toContain('from 10 to 11');
    api.setWatchpoints([{ at: 'lives', on: 'write' }]);
    expect(await go('breakpoint').then(() => play(100))).toMatchObject({ halted: true });
    expect((await api.view()).stop.message).toBe('This instruction writes 3 to lives.');
    api.setWatchpoints([{ at: 'score', on: 'read' }]);
    expect(await go(back('breakpoint'))).toBe('lw $t0, score');
    api.setWatchpoints([{ at: 'board', on: 'write' }]);
    expect((await api.go(back('breakpoint'))).reason).toBe('start');
    expect(api.setWatchpoints([{ at: 'scor', on: 'read' }])[0].problem).toContain(
      '"scor" is no label',
    );
  });

  test('going forward in the past follows the recorded keys', async () => {
    const source = `next: ${AWAIT_KEY}; move $s0, $t1; j next`;
    const { api, session, play, go, register, lineOf } = await asm(source, { display: 'text' });
    for (const control of 'abc') {
      play(300);
      for (const type of ['press', 'release']) session.input({ type, control });
    }
    const { endMs } = play(300);
    await go({ to: 'tick', tick: 0 });
    for (const key of 'abc') {
      await go({ to: 'place', place: lineOf('move $s0') });
      expect((await register('$t1')).text).toBe(`${key.charCodeAt(0)}`);
    }
    expect(session.frame().endMs).toBe(endMs);
    expect((await api.go({ to: 'breakpoint' })).reason).toBe('running');
  });

  test('a long search can be cancelled, and leaves the machine where it was', async () => {
    const source = '.data; x: .word 0; .text; again: sw $zero, x; j again';
    const { api, machine, play } = await asm(source, { clock: 2_000_000 });
    play(5000);
    const before = machine.save();
    api.setWatchpoints([{ at: 'x', on: 'change' }]);
    const search = api.go(back('breakpoint'));
    expect(api.progress()).toBeLessThan(1);
    api.cancel();
    expect([(await search).reason, api.progress()]).toEqual(['cancelled', null]);
    expect(machine.save()).toEqual(before);
  });
});

describe('the call stack', () => {
  const BUSY = 'li $t9, 400000; busy: addi $t9, $t9, -1; bnez $t9, busy';
  const later = async (source, ms = 300, choices = {}) => {
    const rig = await asm(source, { clock: 2_000_000, ...choices });
    rig.play(ms + 50);
    rig.session.seek(ms);
    return rig;
  };

  test('is whole right after a seek, with recursion that began long before', async () => {
    const { calls, api } = await later(`main: li $a0, 3; jal down; li $a0, 1; jal down; ${EXIT}
      down: ${SAVE}; beqz $a0, bottom; addi $a0, $a0, -1; jal down; j done
      bottom: jal work; done: ${LEAVE}
      work: ${BUSY}; jr $ra`);
    expect(await calls()).toEqual(['work', 'down', 'down', 'down', 'down', 'main']);
    expect((await api.view()).callsCut).toBe(false);
  });

  test('finds $ra in a register, a variable or a frame, and behind a call by register', async () => {
    const { calls } = await later(`.data; kept: .word 0; .text
      main: jal a; jal a; ${EXIT}
      a: move $s7, $ra; jal b; jal b; jr $s7
      b: sw $ra, kept; la $t0, c; jalr $t0; lw $ra, kept; jr $ra
      c: addi $sp, $sp, -8; sw $ra, 4($sp); sw $fp, ($sp); move $fp, $sp; sub $sp, $sp, $s7; add $sp, $sp, $s7
      jal d; jal d; move $sp, $fp; lw $ra, 4($sp); lw $fp, ($sp); addi $sp, $sp, 8; jr $ra
      d: ${BUSY}; jr $ra`);
    expect(await calls()).toEqual(['d', 'c', 'b', 'a', 'main']);
  });

  test('does not grow when a function jumps back to the main loop', async () => {
    const { calls } = await later(`main: jal draw; draw: ${sleep(1)}; jal input; input: j main`);
    expect((await calls()).length).toBeLessThanOrEqual(3);
  });

  test('keeps the true caller of a function that has lost $ra, at its fault', async () => {
    const source = `main: jal outer; jal outer; ${EXIT}; outer: jal inner; nop; jr $ra; inner: jr $ra`;
    const { play, api, calls } = await asm(source);
    expect(play(100).status).toBe('fault');
    expect((await api.go({ to: 'fault' })).message).toContain('$ra');
    expect(await calls()).toEqual(['outer', 'main']);
    expect((await api.view()).calls[1].site.line.line).toBe(1);
  });

  test('shows an exception handler above what it broke into, and steps over it', async () => {
    const source = `main: jal risky; ${EXIT}; risky: teq $zero, $zero; li $t1, 1; jr $ra
      .ktext 0x80000180; mfc0 $k0, $14; addi $k0, $k0, 4; mtc0 $k0, $14; eret`;
    const { go, api } = await asm(source);
    await go('into');
    expect(await go('over')).toBe('li $t1, 1');
    expect(await go(back('into'))).toBe('eret');
    expect((await api.view()).calls.map(({ name, interrupt }) => [name, interrupt])).toEqual([
      ['(exception handler)', true],
      ['risky', false],
      ['main', false],
    ]);
  });
});

describe('faults', () => {
  test.each([
    ['lw $t0, 0($t0)', 'li $t0, 5', '$t0', '5'],
    ['jr $t0', 'li $t0, 64', '$t0', '64'],
    ['add $t0, $t0, $t0', 'li $t0, 0x7fffffff', '$t0', '2147483647'],
  ])('%s stands on its line, with the state from before', async (line, setUp, name, text) => {
    const { play, go, register, machine, api } = await asm(`${sleep(50)}; ${setUp}; ${line}; nop`);
    expect(play(100).status).toBe('fault');
    expect(await go('fault')).toBe(line);
    expect([(await register(name)).text, machine.status]).toEqual([text, 'running']);
    expect((await api.go({ to: 'over' })).reason).toBe('fault');
  });

  test('can be mended by an edit, and the run goes on', async () => {
    const source = `.data; x: .word 7; .text; li $t0, 1; lw $t1, ($t0); ${print('$t1')}; ${EXIT}`;
    const { play, go, register, api, session } = await asm(source);
    play(10);
    expect(api.edit((await register('$t0')).cell, 'x').problem).toContain('Step back');
    await go('fault');
    expect(api.edit((await register('$t0')).cell, 'x')).toBeNull();
    expect((await register('$t0')).text).toBe('x');
    session.resume();
    expect(play(10)).toMatchObject({ status: 'ended', output: '7 ' });
  });
});

describe('memory and edits', () => {
  test('labels have the types of their directives, and memory shows in each format', async () => {
    const { api, play } = await asm(GAME);
    play(30);
    expect(
      (await api.view()).variables.map(({ name, type, text }) => `${name} ${type} ${text}`),
    ).toEqual([
      'score .word 2',
      'lives .byte 3',
      'name .asciiz × 3 "Bo"',
      'board .space 40 [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]',
      'last .word 9',
    ]);
    const row = (at, format, size) =>
      api.memory({ at, format, size, rows: 1, columns: 2 })[0].cells.map(({ text }) => text);
    expect(row('score', 'hex')).toEqual(['0x00000002', '0x006f4203']);
    expect(row('name', 'text')).toEqual(['B', 'o']);
    expect(row(' board + 0x28', 'signed')[0]).toBe('9');
    expect(row('board[10]', 'binary', 1)[0]).toBe('00001001');
    expect(row('main', 'hex')[0]).toBe('0x3c011234');
    expect(api.memory({ at: '$sp', format: 'hex', rows: 1, columns: 1 })[0].hex).toBe('0x7fffeffc');
    expect(api.memory({ at: '4', format: 'hex', rows: 1, columns: 1 }).problem).toContain(
      'no memory',
    );
  });

  test('an edit is input: it survives stepping, seeking and a replay', async () => {
    const { api, play, go, session } = await asm(GAME);
    const score = async (each = api) => (await each.view()).variables[0];
    play(90);
    const { cell } = await score();
    expect(api.edit(cell, 'lots').problem).toContain('no number');
    expect(api.edit({ ...cell, size: 1 }, '256').problem).toContain('8 bits');
    expect(api.edit({ space: 'pc', address: 0, size: 4 }, '8').problem).toContain('no instruction');
    expect(api.edit(cell, '1000')).toBeNull();
    const { tick } = await api.view();
    expect(play(90).rewound).toBe(true);
    const end = (await score()).text;
    expect(Number(end)).toBeGreaterThan(1000);
    await go({ to: 'tick', tick });
    expect((await score()).text).toBe('1000');
    await go({ to: 'tick', tick: tick - 1 });
    expect((await score()).text).toBe('5');

    const watched = await debug(
      openFiles(new Map([['a.dotplay', encodeReplay(session.record())]])),
    );
    watched.session.seek(1e9);
    expect(watched.session.frame()).toMatchObject({ diagnostics: [], rewound: true });
    expect((await score(watched.api)).text).toBe(end);
    expect(session.bookmark().inputLog.inputs.some(({ input }) => input.type === 'edit')).toBe(
      false,
    );
  });
});

describe('the profile', () => {
  const source = (turns) => `main: li $s0, ${turns}
    again: jal light; jal heavy; ${sleep(1)}; addi $s0, $s0, -1; bnez $s0, again; ${EXIT}
    heavy: ${SAVE}; jal light; li $t0, 300; more: addi $t0, $t0, -1; bnez $t0, more; ${LEAVE}
    light: li $t1, 100; less: addi $t1, $t1, -1; bnez $t1, less; jr $ra`;

  test.each([
    [10, true, 0],
    [3000, false, 0.03],
  ])('of %i turns gives each line and function its time', async (turns, exact, error) => {
    const { api, play, lineOf, machine } = await asm(source(turns), { clock: 1_000_000 });
    play(10_000);
    const profile = await api.profile();
    const near = (actual, each) =>
      expect(Math.abs((actual * 1000) / turns / each - 1)).toBeLessThanOrEqual(error + 1e-9);
    const named = (name) => profile.functions.find((each) => each.name === name);
    expect(profile.exact).toBe(exact);
    expect(profile.busyMs).toBeCloseTo(machine.instructions / 1000);
    near(named('heavy').selfMs, 609);
    near(named('heavy').totalMs, 609 + 202);
    near(named('light').selfMs, 404);
    near(profile.lines.find(({ line }) => line === lineOf('more:').line).runs / 1000, 300);
    expect((await api.profile(5)).busyMs).toBeLessThan(5);
  });
});

test('a debugger changes nothing in a game', { tags: ['slow'] }, async () => {
  const [plain, debugged] = await Promise.all(
    [0, 1].map(() => builtIn('centipede-mips', { bot: true })),
  );
  await plain.api.attach();
  debugged.api.setBreakpoints([{ address: debugged.machine.image.entry + 8 }]);
  debugged.api.setWatchpoints([{ at: '0xffff0100', bytes: 512, on: 'read' }]);
  debugged.api.setWatchpoints([]);
  for (const { play, session } of [plain, debugged]) {
    play(10);
    session.resume();
    play(3000);
  }
  const { api, session, machine } = debugged;
  const end = Math.min(machine.now, plain.machine.now);
  for (const move of [back('over'), back('frame'), { to: 'pixel', x: 31, y: 62 }, { to: 'out' }]) {
    await api.go(move);
    await Promise.all([api.view(), api.dots(), api.profile(200)]);
  }
  for (const { timeline } of [session, plain.session]) timeline.seek(end);
  expect(machine.save()).toEqual(plain.machine.save());
});

test('a program that has exited stands on its last instruction, not on what follows', async () => {
  const { play, calls, api, textOf } = await asm(`main: jal f; ${EXIT}; f: jr $ra`);
  play(100);
  expect(await calls()).toEqual(['main']);
  expect(textOf((await api.view()).site)).toBe('syscall');
});

test('a call that jumped back into its caller is marked so, and recursion is not', async () => {
  const source = `main: jal down; jal lose; over: ${sleep(500)}; j over
    lose: j over
    down: addi $s0, $s0, 1; beq $s0, 2, deep; move $s1, $ra; jal down; jr $s1; deep: jr $ra`;
  const { api, play, lineOf } = await asm(source);
  const marks = async () => (await api.view()).calls.map(({ jumpedBack }) => jumpedBack);
  await api.go({ to: 'place', place: lineOf('deep:') });
  play(100);
  expect(await marks()).toEqual([false, false, false]);
  await api.go({ to: 'place', place: lineOf('over:') });
  play(100);
  expect(await marks()).toEqual([false, true]);
});

test('a double can be edited, and its replay plays to the same end', async () => {
  const source = `.data; x: .double 1.5; .text; l.d $f12, x; li $v0, 3; syscall; ${EXIT}`;
  const { api, play, machine, session } = await asm(source);
  const [{ cell, text, format }] = (await api.view()).variables;
  expect([text, api.edit(cell, '-0.1', format)]).toEqual(['1.5', null]);
  play(10);
  const bytes = encodeReplay(session.record());
  expect([machine.output, Buffer.from(bytes).toString('latin1', 0, 9)]).toEqual([
    '-0.1',
    'DOTPLAY 2',
  ]);
  const { inputLog } = decodeReplay(bytes);
  const again = session.startAnother();
  new Timeline(again, inputLog).run(inputLog.end);
  expect(again.output).toBe('-0.1');
});
