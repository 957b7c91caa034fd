import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EXIT } from '../../../src/hosts/cli/exit.ts';
import { PORTABLE_MATH } from '../../../src/load/script/portable/math.ts';
import { portableReceiver } from '../../../src/load/script/portable/methods.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { cartridge, openCode } from './support.ts';

const printing = (body) => cartridge({ start: `return { loop() { ${body} } };` });

/** Stands for another engine: its last bits differ, and it sorts from the other end. */
const OTHER_ENGINE = `
  for (const name of ${JSON.stringify(Object.keys(PORTABLE_MATH))}) {
    const real = Math[name];
    Math[name] = (...args) => { const x = real(...args); return Number.isInteger(x) ? x : x * (1 + 2 ** -52); };
  }
  const { sort } = Array.prototype;
  Array.prototype.sort = function (compare) {
    return compare ? sort.call(this.reverse(), (a, b) => compare(b, a)).reverse() : sort.call(this);
  };`;

test('a run is the same with another engine, time zone and language', () => {
  const body = `
    for (const name of ${JSON.stringify(Object.keys(PORTABLE_MATH))}) console.log(Math[name](0.7, 1.3), Math[name](1.7, 0.3));
    let x = 1.1; x **= 2.5;
    console.log(x === Math.pow(1.1, 2.5), String(2n ** 70n));
    console.log([1, 2, 3, 4, 5, 6, 7, 8].sort(() => Math.random() - 0.5));
    console.log(board.none?.list.sort(), (0, { sort: () => 'mine' }).sort());
    console.log(Date(), new Date().getHours(), +new Date(2001, 1, 2), Date.parse('2001-02-03T04:05'), +new Date('March 7, 2001'));
    console.log((1234.5).toLocaleString(), new Date().toLocaleDateString(), 'ä'.localeCompare('z'), new Intl.NumberFormat().format(1e4));`;
  const cwd = scratch({ 'game.ts': printing(body), 'engine.cjs': OTHER_ENGINE });
  const run = (env) =>
    dotcade(['run', 'game.ts', '--for', '1ms'], { cwd, env: { ...process.env, ...env } }).stdout;
  const here = run({ TZ: 'UTC', LC_ALL: 'en_US' });
  expect(here).toContain('true 1180591620717411303424\n');
  expect(here).toContain('undefined mine\nSat Jan 01 2000 00:00:00 GMT+0000');
  expect(here).toContain('1,234.5 1/1/2000 -1 10,000\n');
  expect(run({ TZ: 'America/Lima', LC_ALL: 'sv_SE', NODE_OPTIONS: '-r ./engine.cjs' })).toBe(here);
});

test('the command gives up on a loop around a slow built-in call, and says where', () => {
  const cwd = scratch({
    'game.ts': printing('const big = new Uint8Array(4e6);\nfor (;;) big.fill(1);'),
    'slow.cjs': 'let user = 0; process.cpuUsage = () => ({ user: (user += 3e6), system: 0 });',
  });
  const env = { ...process.env, NODE_OPTIONS: '-r ./slow.cjs' };
  const { status, stderr } = dotcade(['run', 'game.ts'], { cwd, env });
  expect(stderr).toContain('game.ts:5: error: The game has not answered for 10 s');
  expect(status).toBe(EXIT.limit);
});

test("the portable functions agree with the engine's to the last few bits", () => {
  const edges = [0, -0, 1, -1, 2, 0.5, Number.NaN, Infinity, -Infinity];
  const number = fc.oneof(fc.double({ min: -50, max: 50 }), fc.constantFrom(...edges), fc.double());
  for (const [name, portable] of Object.entries(PORTABLE_MATH)) {
    const agrees = (x, y) => {
      const [ours, theirs] = [portable(x, y), Math[name](x, y)];
      return (
        Object.is(ours, theirs) || Math.abs(ours - theirs) <= Math.abs(theirs) * 2e-15 + 1e-320
      );
    };
    fc.assert(
      fc.property(number, number, (x, y) => expect(agrees(x, y), name).toBe(true) && true),
      { seed: 1, numRuns: 300 },
    );
  }
  const { pow, log2, log10, cbrt, hypot } = PORTABLE_MATH;
  for (let n = 0; n <= 15; n++) {
    const power = Number(`1e${n}`);
    const exact = [pow(10, n), log10(power), log2(1 << n), cbrt(n * n * n), hypot(5 * n, 12 * n)];
    expect(exact).toEqual([power, n, n, n, 13 * n]);
  }
});

test("the portable sort gives what the language's does", () => {
  const byKey = (a, b) => a[0] - b[0];
  const item = fc.option(fc.tuple(fc.nat(5), fc.nat()), { nil: undefined });
  fc.assert(
    fc.property(fc.sparseArray(item), (items) => {
      expect(portableReceiver(items.slice(), 'sort').sort(byKey)).toStrictEqual(items.sort(byKey));
    }),
    { seed: 1 },
  );
});

test('a long pass ends as it should on a slow computer', async () => {
  const game = await openCode(printing('let n = 0; while (n < 1e5) n++; console.log(n);'));
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 400));
  onTestFinished(() => clock.mockRestore());
  expect(game.start().wait(1).output).toBe('100000\n');
});

test("a replay from before the portable functions keeps the engine's, also when it is recorded again", () => {
  const cwd = scratch({
    'game.ts': readFileSync('test/stored/cartridge/game.txt'),
    'old.dotplay': readFileSync('test/stored/cartridge/replay-1.dotplay'),
  });
  const run = (...args) => dotcade(['run', 'game.ts', ...args], { cwd });
  const old = run('--replay', 'old.dotplay', '--record', 'again.dotplay');
  expect(old.status, old.stderr).toBe(0);
  expect(run('--replay', 'again.dotplay')).toMatchObject({ status: 0, stdout: old.stdout });
  expect(run('--for', '1s').stdout).not.toBe(old.stdout);
});

test('an export names every file that it holds, and holds no other', () => {
  const cwd = scratch({
    'game/game.ts': cartridge({
      top: "import { used } from '../levels.json'; import './unused.ts';",
      start: 'return { loop() { console.log(used); } };',
    }),
    'game/unused.ts': 'export const secret = "private words";',
    'levels.json': '{ "used": "level one", "other": "private words" }',
  });
  const { stderr } = dotcade(['export', 'game', 'game.html'], { cwd });
  expect(stderr).toMatch(/\.\.\/levels\.json.*game\.ts/);
  expect(stderr).not.toContain('unused');
  const page = readFileSync(`${cwd}/game.html`, 'utf8');
  expect([page.includes('level one'), page.includes('private words')]).toEqual([true, false]);
});
