import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { start } from '../../../src/hosts/library/index.ts';
import * as kit from '../../../src/kit/index.ts';
import { dotcade, scratch } from '../../support/cli.ts';

function blocks(page, language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms');
  return [...readFileSync(`docs/game-makers/${page}.md`, 'utf8').matchAll(fenced)].map(
    ([, code]) => code,
  );
}

const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });

/** A folder in which `dotcade` is this checkout. */
function project() {
  const folder = scratch();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/dotcade'), 'junction');
  return folder;
}

test('the tutorial goes from nothing to a shared game', async () => {
  const cwd = project();
  const game = join(cwd, 'my-game');
  const follow = (line) => {
    const [, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
    expect(dotcade(args, { cwd }).status).toBe(0);
  };
  const [begin, share] = blocks('tutorial', 'sh').map((code) => code.trim().split('\n'));
  follow(begin[0]);

  const pictures = [];
  for (const code of blocks('tutorial', 'ts')) {
    writeFileSync(join(game, 'game.ts'), code);
    const run = await start(game);
    pictures.push([run.wait(100).picture(), run.wait(5000).picture()]);
    expect(run.diagnostics).toEqual([]);
  }
  const [hello, moving] = pictures;
  expect(hello[0].count(1)).toBeGreaterThan(50);
  expect(moving.map((picture) => picture.count(1))).toEqual([4, 4]);
  expect(moving[0].equals(moving[1])).toBe(false);

  writeFileSync(join(game, 'game.test.js'), blocks('tutorial', 'js')[0]);
  expect(node(game, '--test')).toMatch(/pass 2\n. fail 0/);
  share.forEach(follow);
  expect(readFileSync(join(cwd, 'my-game.html'), 'utf8')).toContain('The ball got past you.');
  expect(existsSync(join(cwd, 'bounce.gif'))).toBe(true);
});

test("the docs' code type-checks, as the starter does", () => {
  const [hello, ...steps] = blocks('tutorial', 'ts');
  const settings = hello
    .replace('  board:', `${blocks('kit', 'ts')[0]}  board:`)
    .replace('start(board) {', 'start(board, { lives }) {\nlives.toFixed();');
  const options = {
    extends: resolve('starters/game/tsconfig.json'),
    include: ['.', resolve('src/**/*.d.ts')],
    compilerOptions: {
      lib: ['ES2023', 'DOM'],
      types: ['node', 'vite/client'],
      paths: {
        dotcade: [resolve('src/hosts/library/index.ts')],
        'dotcade/kit': [resolve('src/kit/index.ts')],
      },
    },
  };
  const scripts = [...blocks('tutorial', 'js'), ...blocks('library', 'js')];
  const cwd = scratch({
    'tsconfig.json': JSON.stringify(options),
    ...Object.fromEntries([hello, settings, ...steps].map((code, i) => [`${i}.ts`, code])),
    ...Object.fromEntries(scripts.map((code, i) => [`script${i}.js`, code])),
  });
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
  expect(node(cwd, resolve('node_modules/typescript/bin/tsc'))).toBe('');
});

test("the library's example prints what it says", () => {
  const cwd = project();
  const [code] = blocks('library', 'js');
  writeFileSync(join(cwd, 'example.mjs'), code);
  expect(code).toContain(`// ${node(cwd, 'example.mjs')}`);
  expect(existsSync(join(cwd, 'snake.png'))).toBe(true);
});

test('the reference names all that the kit exports', () => {
  const words = new Set(readFileSync('docs/game-makers/kit.md', 'utf8').match(/\w+/g));
  expect(Object.keys(kit).filter((name) => !words.has(name))).toEqual([]);
});

test("a copy of Blocks is a user's cartridge that plays the same", async () => {
  const folder = scratch();
  cpSync('src/games/blocks', folder, { recursive: true });
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    writeFileSync(file, readFileSync(file, 'utf8').replace('../../kit/index.ts', 'dotcade/kit'));
  }
  const [copy, own] = [await start(folder, { bot: true }), await start('blocks', { bot: true })];
  expect(copy.wait(20_000).picture().toString()).toBe(own.wait(20_000).picture().toString());
  expect(copy.standing.score).toBeGreaterThan(100);
});
