import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { dotcade, scratch } from '../../support/cli.ts';
import { readField } from '../../support/snake-picture.ts';

const json = (...args) => JSON.parse(dotcade(['run', ...args, '--json']).stdout);

test('--json prints the result of the keys, and nothing else', () => {
  const args = ['--for', '1s', '--keys', '100ms:start 350ms:up', '--set', 'level=6', '--json'];
  const { stdout, stderr, status } = dotcade(['run', 'snake', ...args]);
  const result = JSON.parse(stdout);
  expect([stderr, status]).toEqual(['', 0]);
  expect(result).toMatchObject({
    status: 'running',
    timeMs: 1000,
    output: '',
    score: 0,
    settings: { level: 6, grid: 16, lcd: 'readable' },
    diagnostics: [],
    screen: { width: 128, height: 64, palette: ['#b4c95a', '#1d2a14'] },
  });
  expect(readField(result.screen.rows.flat()).snake).toEqual(['8,5', '8,6', '8,7']);
});

test('the seed is 1 unless told, and decides the game', () => {
  const args = ['SNAKE', '--for', '500ms', '--keys', '0ms:a'];
  expect(json(...args)).toEqual(json(...args, '--seed', '1'));
  expect(json(...args).screen).not.toEqual(json(...args, '--seed', '-2').screen);
});

test.each([1, 3])('--png saves the last picture at scale %i', (scale) => {
  const file = join(scratch(), 'last.png');
  const { screen } = json('snake', '--bot', '--for', '9s', '--png', file, '--scale', `${scale}`);
  const { width, height, data } = decode(readFileSync(file));
  expect([width, height]).toEqual([128 * scale, 64 * scale]);
  const colourAt = (x, y) => {
    const at = 3 * scale * (y * width + x);
    return `#${Buffer.from(data.subarray(at, at + 3)).toString('hex')}`;
  };
  expect(screen.rows.map((row, y) => row.map((_, x) => colourAt(x, y)))).toEqual(
    screen.rows.map((row) => row.map((code) => screen.palette[code])),
  );
});

test('a game that ends prints its output to stdout', () => {
  const { stdout, status } = dotcade(['run', 'centipede']);
  expect([stdout, status]).toEqual(['Game over. Score: 0\n', 0]);
});

test('a run with no end meets the limit', () => {
  const { stdout, stderr, status } = dotcade(['run', 'snake']);
  expect([stdout, status]).toEqual(['', 5]);
  expect(stderr).toContain('--for');
});

test.each([
  [['run', 'snaek'], /no game "snaek"\. Use snake, /],
  [['snaek', '--no-open'], /no game "snaek"\. Use snake, /],
  [['run', 'snake', '--set', 'speed=3'], /no setting "speed"\. Use level, grid/],
  [['snake', '--no-open', '--set', 'level=0'], /from 1 to 9/],
  [['run', 'snake', '--set', 'level'], /NAME=VALUE/],
  [['run', 'snake', '--keys', '1s:jump'], /no key "jump"\. Use up, down, left, right/],
  [['run', 'snake', '--for', '2'], /ms, s or m/],
  [['run', 'snake', '--for', '2\n\x1b[2J'], /"2\\n\\u001b\[2J"/],
  [['run', 'snake', '--seed', '1.5'], /whole number/],
  [['run', 'snake', '--record', 'game.asm'], /ends in \.dotplay/],
  [['run', 'snake', '--png', 'game.asm'], /ends in \.png/],
  [['run', 'snake', '--jsno'], /Did you mean --json/],
  [['--port', 'http'], /from 0 to 65535/],
])('%j gets one line that says what is allowed', (args, message) => {
  const { stdout, stderr, status } = dotcade(args);
  expect([stdout, status]).toEqual(['', 2]);
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd()).not.toContain('\n');
});

test('a picture that cannot be written is one line too', () => {
  const file = join(scratch(), 'missing', 'last.png');
  const { stderr, status } = dotcade(['run', 'snake', '--for', '1s', '--png', file]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^dotcade: --png cannot write .*\n$/);
});

test('a note about the detected dialect goes once the user has chosen one', () => {
  const source = 'N = 3\nM = 4\nmain: li $v0, 0\njr $ra\n';
  const file = join(scratch({ 'lab.s': source }), 'lab.s');
  expect(dotcade(['run', file]).stderr).toContain('This is read as a program for mipsy.');
  expect(dotcade(['run', file, '--set', 'dialect=mipsy']).stderr).toBe('');
});
