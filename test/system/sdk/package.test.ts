import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';

const home = mkdtempSync(join(tmpdir(), 'dotcade-'));
const game = join(home, 'my-game');
const cli = join(home, 'node_modules/dotcade/dist/cli.js');
const QUIET = ['--prefer-offline', '--no-audit', '--no-fund'];
// npm tells its children where the project is, and these must find their own.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_config_(local_)?prefix|NODE_ENV)$/i.test(name),
  ),
);

function run(cwd, command, ...args) {
  try {
    // On Windows, npm and npx are scripts that only a shell can run.
    const shell = process.platform === 'win32' && command !== process.execPath;
    const words = shell ? args.map((arg) => `"${arg}"`) : args;
    return execFileSync(command, words, { cwd, env, shell, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

const tarball = () => readdirSync(home).find((name) => name.endsWith('.tgz'));

beforeAll(() => {
  // The rest is built already, and other tests are using it.
  run('.', 'npm', 'run', 'build:types');
  run('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', home);
  writeFileSync(join(home, 'package.json'), '{}');
  run(home, 'npm', 'install', `./${tarball()}`, ...QUIET);
  run(home, 'npx', '--no', 'dotcade', 'new', 'game', 'my-game');
}, 300_000);
afterAll(() => rmSync(home, { recursive: true, force: true }));

test('the package installs only what it imports', () => {
  const dist = join(home, 'node_modules/dotcade/dist');
  const imported = readdirSync(dist)
    .filter((name) => name.endsWith('.js'))
    .flatMap(
      (name) =>
        readFileSync(join(dist, name), 'utf8').match(/(?<=^import .* from ")[\w@][^"]*/gm) ?? [],
    )
    .filter((name) => !isBuiltin(name));
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(new Set(imported)).toEqual(new Set(Object.keys(dependencies)));
});

test('installed globally, the command plays', () => {
  const prefix = join(home, 'global');
  run(home, 'npm', 'install', '-g', '--prefix', prefix, `./${tarball()}`, ...QUIET);
  const command = join(prefix, process.platform === 'win32' ? 'dotcade.cmd' : 'bin/dotcade');
  const report = JSON.parse(run(home, command, 'run', 'snake', '--for', '1s', '--json'));
  expect(report).toMatchObject({ status: 'running', screen: { width: 128 } });
});

test('a starter from the packed package plays with no install of its own', () => {
  const args = ['run', 'my-game', '--keys', '0:start', '--for', '2s', '--json'];
  const report = JSON.parse(run(home, process.execPath, cli, ...args));
  expect(report).toMatchObject({ status: 'running', diagnostics: [], screen: { width: 160 } });
});

test('it installs, type-checks and passes its test', () => {
  run(game, 'npm', 'install', ...QUIET);
  run(game, 'npm', 'run', 'typecheck');
  expect(run(game, 'npm', 'test')).toMatch(/pass 2\n. fail 0/);

  // The types are the real ones, and not `any`.
  const wrong = `import { start } from 'dotcade';\nimport { Ring } from 'dotcade/kit';
    (await start('snake')).wait('long');\nnew Ring(1).pop();`;
  writeFileSync(join(game, 'wrong.ts'), wrong);
  expect(() => run(game, 'npm', 'run', 'typecheck')).toThrow(/wrong.ts\(3,.*\nwrong.ts\(4,/);
  rmSync(join(game, 'wrong.ts'));
}, 300_000);

test('the other starters are in the package', () => {
  for (const kind of ['mips', '8051', 'pi']) run(home, process.execPath, cli, 'new', kind, kind);
  expect(existsSync(join(home, '8051/lcd.h'))).toBe(true);
  expect(existsSync(join(home, 'pi/drivers/boot.S'))).toBe(true);
  expect(run(home, process.execPath, cli, 'run', 'mips')).toBe('Time is up. Score: 0\n');
});

async function playsStarfall(url) {
  const page = await visit(url, { clock: true });
  await page.waitForSelector('.stage .housing');
  await advanceClock(page, 50);
  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowLeft');
  await advanceClock(page, 1500);
  const { colours, width } = await readPicture(page);
  // The ship's window, at the left edge.
  expect(colours.indexOf(0x4cc9f0) % width).toBe(3);
}

describeInBrowser('the packed package', () => {
  test('serves the starter, and a built-in game', async () => {
    const { url } = await serve(['my-game'], { cwd: home, cli });
    await playsStarfall(url);
    await waitForPicture(await visit(`${url}#/blocks`));
  });

  test('exports the starter as a file that plays from disk', async () => {
    run(home, process.execPath, cli, 'export', 'my-game', 'my-game.html');
    await playsStarfall(pathToFileURL(join(home, 'my-game.html')).href);
  });
});
