import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BACKSPACE, CSI, describeInPty, ENTER, LEFT, playInPty } from './pty.ts';

const print = (label) => `la $a0, ${label}\nli $v0, 4\nsyscall\n`;
const call = (number) => `li $v0, ${number}\nsyscall\n`;
const playSource = (source, options, ...args) =>
  playInPty(['a.asm', ...args], { files: { 'a.asm': source }, ...options });

const DOUBLER = `.data\nask: .asciiz "Number? "\n.text\nmain:\n${print('ask')}${call(5)}add $a0, $v0, $v0\n${call(1)}${call(10)}`;

describeInPty("a program's console", () => {
  test('takes an edited line, and stays in the terminal afterwards', async () => {
    const pty = await playSource(DOUBLER);
    await pty.pass(20);
    await pty.sees('waiting for you to type');
    await pty.pass(20, `2rq${BACKSPACE}${BACKSPACE}1${LEFT}0${ENTER}`);
    await pty.sees(/Number\? 201\s+402\s.*The program has finished/s);
    await pty.pass(20, ENTER);
    await pty.pass(20, `4${ENTER}`);
    await pty.quit();
    await pty.sees(/before\nNumber\? 4\n8\n/);
  });

  test('runs no timer once it has finished, and wakes for a key', async () => {
    const pty = await playSource(DOUBLER);
    await pty.pass(20);
    await pty.pass(60, `1${ENTER}`);
    await pty.sees('The program has finished');
    await pty.pass(20);
    expect(pty.isAsleep()).toBe(true);
    await pty.pass(20, ENTER);
    await pty.sees('waiting for you to type');
    expect(pty.isAsleep()).toBe(false);
  });

  test('takes text through the kitty protocol', async () => {
    const pty = await playSource(DOUBLER, { kitty: true });
    await pty.pass(20);
    await pty.pass(20, `${CSI}57441;2u${CSI}38:49;2;49u${CSI}38:49;2:3u${CSI}50;;50u${CSI}13u`);
    await pty.sees(/Number\? 12\s+24\s/);
  });

  test('gives single keys at once to a program that reads those', async () => {
    const pty = await playSource(`main:\n${call(12)}move $a0, $v0\n${call(1)}j main`);
    await pty.pass(20);
    await pty.pass(20, 'q');
    await pty.pass(20, 'r');
    await pty.sees('q113r114');
  });

  test('scrolls back', async () => {
    const count = `li $s0, 0\nmain: addi $s0, $s0, 1\nmove $a0, $s0\n${call(1)}li $a0, 10\n${call(11)}blt $s0, 100, main`;
    const pty = await playSource(count);
    await pty.pass(20);
    await pty.sees(/^79\s.*100\s/s);
    pty.send(`${CSI}5~`.repeat(9));
    await pty.sees(/^1\s+2\s/);
  });

  test('shows a fault with its line, and follows the file as it is saved', async () => {
    const pty = await playSource(DOUBLER.replace('add $a0, $v0, $v0', 'lw $a0, 1($v0)'));
    await pty.pass(20);
    await pty.pass(20, `21${ENTER}`);
    await pty.sees(/a\.asm:10: error: .*stopped with an error/s);
    writeFileSync(join(pty.folder, 'a.asm'), 'main: nonsense');
    await pty.sees(/a\.asm:1:\d+: error: /);
    writeFileSync(join(pty.folder, 'a.asm'), DOUBLER);
    await pty.eventually(() => expect(pty.text()).not.toContain('error'));
    await pty.pass(20);
    await pty.sees(/42\s.*finished/s);
  });

  test('neither output nor a file name sends a control code', async () => {
    const bytes = [...'\x1b]0;owned\x07\x1b[31m\x9b5m\x0e'].map((each) => each.charCodeAt(0));
    const name = 'a\x1b]0;owned\x07.asm';
    const source = `.data\ntext: .byte ${bytes}, 0\n.text\n${print('text')}lw $t0, 1($zero)`;
    const pty = await playInPty([name], { files: { [name]: source } });
    await pty.pass(20);
    await pty.sees(/�\]0;owned��\[31m�5m�\s+a�\]0;owned�\.asm:\d+: error/);
    await pty.quit();
    for (const code of ['\x1b]', '\x07', '\x9b', '\x0e', `${CSI}31m`]) {
      expect(pty.raw).not.toContain(code);
    }
  });
});

describeInPty('a cartridge', () => {
  const cartridge = (
    onPress,
  ) => `import { defineCartridge, LcdBoard, newScoreboard } from 'dotcade/kit';
    const slow = (n) => (n > 0 ? slow(n - 1) + slow(n - 1) : 0);
    export default defineCartridge({
      title: 'T\\x1b[31m',
      controls: {},
      board: (seed) => new LcdBoard(seed),
      start: (board) => ({
        standing: newScoreboard(0, 'playing'),
        loop() { if (board.takePresses()) { ${onPress} } },
        cells(cells) { cells.clear(9, 2); cells.text(0, 0, 'cells\\x1b[2J', 1); },
      }),
    });`;

  test('is drawn in its cells, and its error shows until a save mends it', async () => {
    const pty = await playInPty(['game.js'], { files: { 'game.js': cartridge('nothing();') } });
    await pty.sees(/cells�\[2J.*T�\[31m/s);
    await pty.pass(100, LEFT);
    await pty.sees(/game\.js:9: error: .*nothing/s);
    writeFileSync(join(pty.folder, 'game.js'), cartridge("console.log('pressed');"));
    await pty.sees(/Console.*pressed/s);
  });

  test('that no longer builds is not replaced by its old code on a retry', async () => {
    const pty = await playInPty(['game.js'], { files: { 'game.js': cartridge('') } });
    await pty.sees('P Pause');
    writeFileSync(join(pty.folder, 'game.js'), cartridge('(;'));
    await pty.sees(/game\.js:9:\d+: error: .*Enter Run again/s);
    pty.send(ENTER);
    await pty.quit();
    await pty.sees(/game\.js:9:\d+: error: /);
  });

  test('that never returns is given up, and can be run again or quit', async () => {
    const files = { 'game.js': cartridge('slow(99);') };
    const pty = await playInPty(['game.js', '--record', 'run.dotplay'], { files });
    await pty.pass(100, LEFT);
    await pty.sees(/not answering\..*Enter Run again/s);
    await pty.pass(100, ENTER);
    await pty.sees('P Pause');
    pty.send(LEFT);
    await pty.quit();
    await pty.sees('The run is saved');
  });
});

describeInPty('a MIPS display', () => {
  test('a Bitmap Display of 512x256 is shrunk with its one dot, which a key moves', async () => {
    const source = `main: li $s0, 0x10040000
      draw: li $t0, 0xff00ff
      sw $t0, 0x20204($s0)
      poll: lw $t0, 0xffff0000
      beqz $t0, poll
      lw $t0, 0xffff0004
      bne $t0, 'r', poll
      sw $zero, 0x20204($s0)
      addi $s0, $s0, 280
      j draw`;
    const set = ['display=bitmap', 'bitmap=512x256', 'base=0x10040000'];
    const pty = await playSource(source, {}, ...set.flatMap((each) => ['--set', each]));
    const lit = () =>
      pty
        .dots(3, 1, 74, 38)
        .flatMap((row, y) => row.flatMap((dot, x) => (dot ? [[x, y, dot]] : [])));
    await pty.pass(20);
    await pty.eventually(() => expect(lit()).toEqual([[18, 9, 0xff00ff]]));
    await pty.pass(100, 'r');
    await pty.eventually(() => expect(lit()).toEqual([[28, 9, 0xff00ff]]));
    await pty.sees(/At 1\/7 size.*\^R Retry/s);
    pty.send('\x1b');
    await pty.sees('PAUSED');
  });

  test('the text display is text', async () => {
    const words = [12, 7 | (4 << 20) | (2 << 8), 72, 105, 27];
    const send = (word, i) =>
      `w${i}: lw $t0, 0xffff0008\nbeqz $t0, w${i}\nli $t0, ${word}\nsw $t0, 0xffff000c`;
    const pty = await playSource(words.map(send).join('\n'), {}, '--set', 'display=text');
    await pty.pass(100);
    await pty.sees('▕    Hi▏');
  });

  test('the mouse is reported only to a machine that takes it, in its dots', async () => {
    const source = `main: li $t0, 0x100
      sw $t0, 0xffff0000
      frame: sw $zero, 0xffff0004
      lw $zero, 0xffff0004
      lw $t0, 0xffff0058
      beqz $t0, frame
      lw $a0, 0xffff004c
      ${call(1)}li $a0, ','
      ${call(11)}lw $a0, 0xffff0050
      ${call(1)}j frame`;
    const pty = await playSource(source, { columns: 128, rows: 66 }, '--set', 'display=led-128');
    await pty.pass(100);
    expect(pty.terminal.modes.mouseTrackingMode).toBe('any');
    await pty.pass(100, `${CSI}<0;31;11M${CSI}<0;31;11m`);
    await pty.sees(' 30,21');
    await pty.quit();
    expect((await playInPty(['snake'])).terminal.modes.mouseTrackingMode).toBe('none');
  });
});
