import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { GifReader } from 'omggif';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { hashNumbers } from '../../../src/core/hash.ts';
import { seal, unseal } from '../../../src/load/envelope.ts';
import { decodeReplay, encodeReplay } from '../../../src/load/replay-file.ts';
import { dotcade, scratch } from '../../support/cli.ts';

const json = (args, options) => JSON.parse(dotcade(['run', ...args, '--json'], options).stdout);
const SNAKE = ['snake', '--for', '3s', '--keys', '0ms:a 500ms:up 900ms:left', '--seed', '9'];

function recorded(args, options = {}) {
  const file = join(scratch(), 'run.dotplay');
  return { file, result: json([...args, '--record', file], options) };
}

let snakeReplay = null;

/** A test's own copy of the replay of `SNAKE`, which is recorded once. */
function snakeFile() {
  snakeReplay ??= readFileSync(recorded(SNAKE).file);
  return join(scratch({ 'run.dotplay': snakeReplay }), 'run.dotplay');
}

describe('a replay', () => {
  test.each([
    [SNAKE],
    [['snesk', '--bot', '--for', '8s', '--set', 'difficulty=hard']],
    [['centipede', '--bot', '--set', 'mode=arcade']],
    [['examples/centipede.asm', '--for', '5s', '--keys', '1s:left+900ms 2s:up']],
    [['snake-8051', '--bot', '--for', '5s']],
  ])('of %j ends as the run did', (args) => {
    const { file, result } = recorded(args);
    expect(json([file])).toEqual(result);
  });

  test('holds typed text, and of the folder only what the program needs', () => {
    const cwd = scratch({
      'main.asm': '.include "read.asm"\nmove $a0, $v0\nli $v0, 1\nsyscall',
      'read.asm': 'li $v0, 5\nsyscall\n',
      'README.txt': 'My student number',
      'homework.asm': 'li $v0, 10\nsyscall',
    });
    const { file } = recorded(['.', '--set', 'entry=main.asm'], { cwd, input: '12\n' });
    expect([...decodeReplay(readFileSync(file)).source.files.keys()]).toEqual([
      'main.asm',
      'read.asm',
    ]);
    expect(json([file])).toMatchObject({ status: 'ended', output: '12' });
  });

  test('holds the data files that the run opened, and not their neighbours', () => {
    const open = 'li $a1, 0\nli $v0, 13\nsyscall\n';
    const read = 'la $a0, typed\nli $a1, 7\nli $v0, 8\nsyscall\n';
    const cwd = scratch({
      'a.asm': `.data\nname: .asciiz "marks1.txt"\ntyped: .space 8\n.text\nla $a0, name\n${open}${read}${open}`,
      'marks1.txt': '',
      'marks2024.txt': '',
      'in.txt': '',
    });
    const { file } = recorded(['a.asm'], { cwd, input: 'in.txt\n' });
    const { files } = decodeReplay(readFileSync(file)).source;
    expect([...files.keys()].sort()).toEqual(['a.asm', 'in.txt', 'marks1.txt']);
  });

  test('can be cut short by recording part of it', () => {
    expect(json([recorded([snakeFile(), '--for', '1s']).file]).timeMs).toBe(1000);
  });

  test('can be stopped part of the way', () => {
    expect(json([snakeFile(), '--for', '1s'])).toEqual(json([...SNAKE, '--for', '1s']));
  });

  test('gives its input to another program with --replay, and says if that ends otherwise', () => {
    const cwd = scratch({ 'a.asm': readFileSync('examples/centipede.asm'), 'b.asm': 'a: j a' });
    const { file, result } = recorded(['a.asm', '--for', '1s', '--keys', '0ms:left'], { cwd });
    expect(json(['a.asm', '--replay', file], { cwd })).toEqual(result);
    writeFileSync(join(cwd, 'a.asm'), 'a: j a');
    expect(dotcade(['run', 'a.asm', '--replay', file], { cwd }).stderr).toContain('did not end');
  });

  const reseal = (change) => (bytes) => encodeReplay({ ...decodeReplay(bytes), ...change });
  const bomb = () => {
    const body = deflateRawSync(new Uint8Array(70_000_000), { level: 1 });
    const words = Uint32Array.of(body.length, hashNumbers(body));
    return Buffer.concat([Buffer.from('DOTPLAY 1\n'), Buffer.from(words.buffer), body]);
  };
  test.each([
    ['is cut short', (bytes) => bytes.subarray(0, -9)],
    ['is cut short', (bytes) => bytes.subarray(0, 12)],
    ['is cut short', () => ''],
    ['altered or damaged', (bytes) => bytes.map((byte, i) => (i === 60 ? byte ^ 1 : byte))],
    ['altered or damaged', (bytes) => Buffer.concat([bytes, Buffer.from('\n')])],
    ['altered or damaged', () => seal({ tag: 'DOTPLAY', version: 1, schema: z.any() }, {})],
    ['newer Dotcade', (bytes) => bytes.map((byte, i) => (i === 8 ? byte + 8 : byte))],
    ['not a Dotcade replay', () => '<html>'],
    ['more than 64 MB', bomb],
    [
      'types more than 64 MB',
      (bytes) => {
        const inputs = [{ type: 'text', text: 'x'.repeat(2 ** 20) }];
        const [order, gaps] = [Array(65).fill(0), Array(65).fill(0)];
        const format = { tag: 'DOTPLAY', version: 1, schema: z.any() };
        return seal(format, { ...unseal(format, bytes), inputs, order, gaps });
      },
    ],
    ['did not end as it did', reseal({ seed: 10 })],
    ['There is no game "pong"', reseal({ source: { builtIn: 'pong' } })],
    ['dotcade GAME --replay FILE', reseal({ source: null })],
  ])('that is bad gets the message "%s"', (message, spoil) => {
    const file = snakeFile();
    writeFileSync(file, spoil(readFileSync(file)));
    const { stderr, status } = dotcade(['run', file]);
    expect([stderr, status]).toEqual([expect.stringContaining(message), 3]);
  });

  test.each([['--seed=2'], ['--set=level=1'], ['--keys=1s:up']])('refuses %s', (option) => {
    const { stderr, status } = dotcade(['run', snakeFile(), option]);
    expect([stderr, status]).toEqual([expect.stringContaining('A replay has its own'), 2]);
  });

  // These pin the format, the games' rules and each CPU's timing.
  test.each(readdirSync('test/stored').filter((name) => name.endsWith('.dotplay')))(
    'stored as %s still plays to the same end',
    (name) => {
      const file = join('test/stored', name);
      const { inputLog } = decodeReplay(readFileSync(file));
      const { status, timeMs } = json([file]);
      expect(['running', 'ended']).toContain(status);
      expect(timeMs).toBeCloseTo((inputLog.end * 1000) / inputLog.ticksPerSecond, 1);
    },
  );
});

describe('a GIF', () => {
  function film(args, options) {
    const file = join(scratch(), 'run.gif');
    const { screen } = json([...args, '--gif', file], options);
    const gif = new GifReader(readFileSync(file));
    const rgba = new Uint8Array(gif.width * gif.height * 4);
    const delays = Array.from({ length: gif.numFrames() }, (_, i) => {
      gif.decodeAndBlitFrameRGBA(i, rgba);
      return gif.frameInfo(i).delay * 10;
    });
    const scale = gif.width / screen.width;
    const errors = screen.rows.flatMap((row, y) =>
      row.flatMap((code, x) =>
        [...Buffer.from(screen.palette[code].slice(1), 'hex')].map((level, i) =>
          Math.abs(level - rgba[4 * scale * (y * gif.width + x) + i]),
        ),
      ),
    );
    return { gif, delays, worst: errors.reduce((a, b) => Math.max(a, b)) };
  }

  test('has a frame for each change, in time, and ends on the last picture', () => {
    const { gif, delays, worst } = film(['snake', '--for', '1s', '--keys', '100ms:a']);
    expect([gif.width, gif.height, worst]).toEqual([512, 256, 0]);
    expect(delays).toEqual([100, 200, 200, 200, 200, 1500]);
  });

  test('comes close to a picture of thousands of colours', () => {
    const fill = 'li $t0, 0\na: sll $t1, $t0, 2\nadd $t2, $t1, $gp\nmul $t1, $t1, 997\n';
    const cwd = scratch({ 'a.asm': `${fill}sw $t1, ($t2)\naddi $t0, $t0, 1\nblt $t0, 4096, a` });
    const set = ['display=bitmap', 'bitmap=64x64', 'base=0x10008000'].flatMap((it) => [
      '--set',
      it,
    ]);
    expect(film(['a.asm', ...set, '--scale', '1'], { cwd }).worst).toBeLessThan(48);
  });

  test('that would be too long is refused before the run', () => {
    const { stderr, status } = dotcade(['run', 'snake', '--for', '11m', '--gif', 'never.gif']);
    expect([stderr, status]).toEqual([expect.stringContaining('at most 10 minutes'), 2]);
  });
});
