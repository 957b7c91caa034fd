import { spawnSync } from 'node:child_process';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';

const hasSdcc = !spawnSync('sdcc', ['--version']).error;

async function watch(files) {
  const cwd = scratch(files);
  const server = await serve([Object.keys(files)[0]], { cwd });
  const target = async () => (await (await fetch(server.route('host.json'))).json()).target;
  const eventually = (read) => expect.poll(async () => read(await target()), { timeout: 60_000 });
  return { cwd, eventually };
}

test('a save arrives however soon it follows another', async () => {
  const { cwd, eventually } = await watch({ 'game.asm': 'nop\n' });
  const game = (text) => `${'li $t0, 1\n'.repeat(3000)}# ${text}\n`;
  for (const gapMs of [90, 110, 140, 200]) {
    writeFileSync(join(cwd, 'game.asm'), game('First'));
    await sleep(gapMs);
    writeFileSync(join(cwd, 'game.asm'), game(gapMs));
    await eventually(({ source }) => source.files['game.asm'].slice(-12)).toContain(`# ${gapMs}`);
  }
});

test('a save that keeps the size and the time of the last one arrives', async () => {
  const { cwd, eventually } = await watch({ 'game.asm': 'nop\n' });
  for (const text of ['# One\n', '# Two\n']) {
    writeFileSync(join(cwd, 'game.asm'), text);
    utimesSync(join(cwd, 'game.asm'), 1e9, 1e9);
    await eventually(({ source }) => source.files['game.asm']).toBe(text);
  }
});

test('an include arrives that is written later, in a folder that was new and empty', async () => {
  const { cwd, eventually } = await watch({ 'game.asm': 'nop\n' });
  mkdirSync(join(cwd, 'lib'));
  writeFileSync(join(cwd, 'game.asm'), '.include "lib/art.data"\n');
  await eventually(({ source }) => source.files['game.asm']).toContain('art.data');
  for (const text of ['# One\n', '# Two\n']) {
    writeFileSync(join(cwd, 'lib/art.data'), text);
    await eventually(({ source }) => source.files['lib/art.data']).toBe(text);
  }
});

test.skipIf(!hasSdcc && !process.env.CI)('so does a C header, and the mending of it', async () => {
  const { cwd, eventually } = await watch({ 'main.c': 'void main(void) { for (;;); }\n' });
  mkdirSync(join(cwd, 'lib'));
  writeFileSync(join(cwd, 'main.c'), '#include "lib/a.h"\nvoid main(void) { for (;;); }\n');
  await eventually(({ failure }) => failure?.[0].file).toBe('main.c');
  writeFileSync(join(cwd, 'lib/a.h'), 'int int int;\n');
  await eventually(({ failure }) => failure?.[0].file).toBe('lib/a.h');
  writeFileSync(join(cwd, 'lib/a.h'), 'int a;\n');
  await eventually(({ source }) => source.files['lib/a.h']).toBe('int a;\n');
});
