import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { seal } from '../../../src/load/envelope.ts';
import { openFiles } from '../../../src/load/open.ts';
import { decodeReplay } from '../../../src/load/replay-file.ts';
import { dotcade, scratch, serve } from '../../support/cli.ts';
import { cartridge, openCode } from './support.ts';

const HELLO = cartridge({ start: "return { loop() { board.print('hi'); board.halt(); } };" });
const STARTER = readFileSync('starters/game/game.ts', 'utf8');
const run = (files, ...args) => dotcade(['run', ...args], { cwd: scratch(files) });

describe('finding it', () => {
  test.each([
    ['game.ts', { 'game.ts': HELLO }],
    ['.', { 'src/pong.ts': HELLO, 'src/pong.test.ts': HELLO, 'tool.js': 'throw 1' }],
    ['.', { 'game.ts': HELLO, 'old.ts': STARTER }],
    [
      'My Game.JS',
      { 'My Game.JS': `\ufeff${HELLO.replace(', type Game', '').replaceAll('\n', '\r\n')}` },
    ],
  ])('%s', (target, files) => {
    expect(run(files, target)).toMatchObject({ status: 0, stdout: 'hi' });
  });

  test('a folder with two is not guessed at, and one with none runs nothing', () => {
    expect(run({ 'a.ts': HELLO, 'b.ts': HELLO }, '.').stderr).toContain('Name one: a.ts or b.ts.');
    expect(run({ 'index.js': 'throw 1' }, '.').stderr).toContain('There is no program');
  });

  test('its settings come from dotcade.json and --set', () => {
    const game = HELLO.replace(
      'start(board)',
      "settings: [{ name: 'n', label: 'N', help: '', type: 'integer', min: 1, max: 9, default: 1 }], start(board, { n })",
    ).replace("'hi'", 'n + 1');
    const files = { 'game.ts': game, 'dotcade.json': '{ "n": 4 }' };
    expect([run(files, '.').stdout, run(files, '.', '--set', 'n=7').stdout]).toEqual(['5', '8']);
  });
});

describe('a mistake has its file and line', () => {
  const loop = (body) => ({
    start: `const leds = new Leds(board);\nreturn { loop() {\n${body}\n} };`,
  });

  test.each([
    [{ top: 'let x = ;', start: '' }, 3, 'game.ts:2:9: error: Unexpected ";"'],
    [{ top: 'null.x;', start: '' }, 3, 'game.ts:2: error: TypeError: Cannot read'],
    [{ top: 'while (true) {}', start: '' }, 3, 'game.ts:2: error: This loop does not end.'],
    [{ top: "import 'node:fs';", start: '' }, 3, 'game.ts:2:8: error: Could not resolve'],
    [{ top: "import 'dotcade';", start: '' }, 3, 'Use "dotcade/kit".'],
    [{ start: "\nthrow new Error('No.');" }, 3, 'game.ts:5: error: No.'],
    [{ start: '' }, 3, 'game.ts: error: start() must return the game'],
    [{ start: 'return { async loop() {} };' }, 3, 'game.ts:4: error: A cartridge has no async'],
    [
      loop('const f = () => leds;\nf(f, () => leds,\n  f().no.such);'),
      4,
      'game.ts:8: error: TypeError',
    ],
    [loop('board.timer.sleep(NaN);'), 4, 'game.ts:6: error: RangeError: A time cannot be NaN'],
    [loop('setTimeout(() => {}, 5);'), 4, 'game.ts:6: error: A cartridge has no setTimeout'],
    [loop('JSON.count = 1;'), 4, 'game.ts:6: error: JSON.count cannot be rewound'],
    [
      loop('const a = Array(999).fill(0);\nwhile (!a.some((x) => x));'),
      4,
      'game.ts:7: error: This loop',
    ],
    [loop('this.loop();'), 4, 'game.ts:6: error: RangeError: Maximum call stack'],
    [loop('const a = [];\nfor (;;) a.push(1);'), 4, 'game.ts:7: error: This loop does not end.'],
    [
      loop('while (leds) {\nfor (const x of [1, 2]) leds.clear(x);\n}'),
      4,
      'game.ts:6: error: This loop',
    ],
    [loop('for (;;) {\ntry { for (;;); } catch {}\n}'), 4, 'game.ts:6: error: This loop'],
  ])('%j', (parts, status, message) => {
    const { stderr, ...result } = run({ 'game.ts': cartridge(parts) }, '.');
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(result.status).toBe(status);
  });

  test('in a file that it imports', () => {
    const game = cartridge({
      top: "import { loop } from './parts/loop';",
      start: 'return { loop };',
    });
    const files = {
      'game.ts': game,
      'parts/loop.ts': "\n\nexport const loop = () => { throw Error('No.'); };",
    };
    expect(run(files, '.').stderr).toBe('parts/loop.ts:3: error: No.\n');
  });

  test.each([
    ['screen.clear(NIGHT)', 'screen.clear(0xff0000)', 'There is no colour 16711680'],
    ['left: { label', 'jump: { label', 'The board has no control "jump"'],
    ['width: WIDTH', 'width: 1e6', 'A screen cannot be 1000000 by 88'],
    ['export default ', '', 'This is not a cartridge.'],
    ['..wbw..', '..wxw..', 'The sprite\'s "x" has no colour.'],
  ])('%s as %s', (right, wrong, message) => {
    expect(run({ 'game.ts': STARTER.replace(right, wrong) }, 'game.ts').stderr).toContain(message);
  });

  test('the server starts all the same, and takes the mend', async () => {
    const cwd = scratch({
      'game.ts': cartridge({ top: "import './parts/a';", start: '' }),
      'parts/a.ts': '(',
    });
    const server = await serve(['.'], { cwd });
    const failure = async () =>
      (await (await fetch(server.route('host.json'))).json()).target.failure?.[0].file;
    expect(await failure()).toBe('parts/a.ts');
    writeFileSync(join(cwd, 'parts/a.ts'), '');
    await expect.poll(failure, { timeout: 30_000 }).toBeUndefined();
  });
});

test('a long game is not taken for an endless loop', async () => {
  const start = 'return { loop() { board.timer.sleep(1); for (let i = 0; i < 1e6; i++); } };';
  expect((await openCode(cartridge({ start }))).start().wait(60).status).toBe('running');
});

test('output stops at its limit, and the game plays on', async () => {
  const start = "return { loop() { board.timer.sleep(1); console.log('x'.repeat(9999)); } };";
  const game = (await openCode(cartridge({ start }))).start().wait(500);
  expect(game.output.length).toBeLessThan(1_000_100);
  expect(game.output).toMatch(/The output stops here.*\n$/);
  expect(game.status).toBe('running');
});

test('a replay holds none of its code, and opens beside it', () => {
  const cwd = scratch({ 'game.ts': STARTER });
  const run = (...args) => dotcade(['run', ...args], { cwd });
  const keys = ['--keys', '0:start 1s:left+400ms', '--for', '5s', '--seed', '9'];
  const recorded = run('.', ...keys, '--json', '--record', 'a.dotplay');
  expect(decodeReplay(readFileSync(join(cwd, 'a.dotplay'))).source).toBeNull();
  expect(run('a.dotplay').stderr).toContain('dotcade GAME --replay FILE');
  expect(run('.', '--replay', 'a.dotplay', '--json')).toMatchObject({
    status: 0,
    stdout: recorded.stdout,
  });
  writeFileSync(join(cwd, 'game.ts'), STARTER.replace('= 1.8', '= 1'));
  expect(run('.', '--replay', 'a.dotplay').stderr).toContain('did not end as it did');
});

describe('JavaScript that arrives is never run', () => {
  const GAME = cartridge({ top: "throw new Error('It ran.');", start: '' });
  const script = { entry: 'game.js', code: "throw new Error('It ran.');", map: '{}' };
  /** A link carries these same bytes. */
  const replayOf = (source) =>
    seal(
      { tag: 'DOTPLAY', version: 1, noun: 'replay', schema: z.any() },
      {
        title: '',
        source,
        settings: {},
        seed: 1,
        ticksPerSecond: 1,
        inputs: [],
        order: [],
        gaps: [],
        end: 0,
        rewound: false,
        hash: 0,
      },
    );
  const zip = zipSync({ 'game.ts': strToU8(GAME) });

  test.each([
    ['a.zip', zip, 'There is no program'],
    ['a.dotplay', replayOf({ script }), 'altered or damaged'],
    ['a.dotplay', replayOf({ builtIn: './game.ts', script }), 'There is no game'],
    [
      'a.dotplay',
      replayOf({ files: { 'game.ts': GAME }, entry: 'game.ts', script }),
      'Scripts are not run',
    ],
  ])('in %s, from disk or dropped', async (name, bytes, message) => {
    expect(run({ [name]: bytes, 'game.ts': GAME }, name).stderr).toContain(message);
    await expect(openFiles(new Map([[name, bytes]]))).rejects.toThrow(message);
  });

  test('as a dropped file', async () => {
    await expect(openFiles(new Map([['game.ts', strToU8(GAME)]]))).rejects.toThrow(
      'Scripts are not run',
    );
  });

  test('beside a submission, though it runs when it is named', () => {
    const files = { 'game.ts': GAME, 'main.asm': 'li $a0, 7\nli $v0, 1\nsyscall' };
    expect(run(files, '.')).toMatchObject({ status: 0, stdout: '7' });
    expect(run(files, 'game.ts').stderr).toContain('It ran.');
  });
});
