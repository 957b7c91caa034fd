/** A Pi image in each host: all that the other machines have. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { start } from '../../../src/hosts/library/index.ts';
import { imageOf, paintFiles, rebuilt } from '../../pi/debug/paint.ts';
import { dotcade, scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, readPicture, visit } from '../../support/page.ts';
import {
  callStack,
  clickDot,
  expectStoppedOn,
  openOnDisk,
  openPanel,
} from '../../support/workbench.ts';
import { describeInPty, playInPty } from '../terminal/pty.ts';

const FILES = Object.fromEntries(paintFiles('O2'));
const COLOUR = 0x123456;
const BAR_END = 2 * 16 + 15;

test('a run is recorded without its ELF file or source, and played back as a GIF', () => {
  const cwd = scratch(FILES);
  const run = (line) => JSON.parse(dotcade(['run', ...line.split(' '), '--json'], { cwd }).stdout);
  const { screen } = run('kernel8.img --for 300ms --keys 100ms:a --record a.dotplay');
  expect(screen.palette[screen.rows[0][0]]).toBe('#000061');
  const alone = scratch({ 'a.dotplay': readFileSync(join(cwd, 'a.dotplay')) });
  expect(run(`${join(alone, 'a.dotplay')} --gif a.gif`).screen).toEqual(screen);
  expect(new GifReader(readFileSync(join(cwd, 'a.gif'))).numFrames()).toBeGreaterThan(2);
});

test('the library gets each whole frame, whether or not pages are flipped', async () => {
  for (const pages of [1, 2]) {
    const folder = scratch({ 'kernel8.img': imageOf(rebuilt('O2', { pages })) });
    const game = await start(folder);
    const lengths = [game.settledPicture(), game.nextPicture(), game.nextPicture()].map(
      (picture) => Array.from({ length: 16 }, (_, x) => picture.at(x, 2)).lastIndexOf(COLOUR) + 1,
    );
    expect(lengths).toEqual([1, 2, 3]);
  }
});

test('a class of images is graded', () => {
  const cwd = scratch({
    'class/ann/kernel8.img': FILES['kernel8.img'],
    'class/ann/kernel8.elf': FILES['kernel8.elf'],
    'class/ann/src/paint.c': FILES['src/paint.c'],
    'class/bo/build/kernel8.img': imageOf(rebuilt('O0', { depth: 16 })),
    'class/cy/kernel8.img': Uint8Array.of(0xa0, 0, 0x38, 0xd5, 0, 0, 0, 0),
    'rubric.js': `import { rubric } from 'dotcade';
      export default rubric({ title: 'Bar',
        checks: [{ name: 'Draws', points: 2,
        run({ start, fail }) {
          if (start().wait(3000).settledPicture().at(15, 2) !== ${COLOUR}) fail('No bar.');
        } }] });`,
  });
  const { stdout } = dotcade(['check', 'rubric.js', 'class', '--json'], { cwd });
  const outcomes = JSON.parse(stdout).map(({ score, checks }) => [score, checks[0].message]);
  expect(outcomes).toEqual([
    [2, ''],
    [0, expect.stringContaining('No bar.')],
    [0, expect.stringContaining('0x80004')],
  ]);
});

describeInPty('in a terminal', () => {
  test('it draws', async () => {
    const pty = await playInPty(['kernel8.img'], { files: FILES });
    await pty.pass(200);
    await pty.eventually(() => expect(pty.dots(0, 0, 80, 44).flat()).toContain(COLOUR));
    await pty.quit();
  });
});

describeInBrowser('in the page', () => {
  const barEnd = async (page) => {
    await page.locator('.stage .housing:not(.empty)').waitFor({ state: 'attached' });
    return (await readPicture(page)).colours[BAR_END];
  };

  test('a pixel leads to its line and its caller’s variables, and a rebuild keeps the moment', async () => {
    const { page, cwd } = await openOnDisk(FILES);
    await eventually(() => barEnd(page)).toBe(COLOUR);
    await page.keyboard.press('ControlOrMeta+d');
    await clickDot(page, 9, 2, [16, 8]);
    await expectStoppedOn(page, 'pixel[i] = colour >> 8 * i;');
    expect(await callStack(page)).toEqual(['put_pixel (inlined)', 'draw_bar', 'main', '_start']);
    const panel = await openPanel(page, 'Variables');
    await page.locator('.calls button', { hasText: 'draw_bar' }).click();
    await panel.getByLabel('Parts of shape').click();
    await panel.getByLabel('length = 10').waitFor();

    const time = () => page.getByRole('slider', { name: 'Time' }).inputValue();
    const before = await time();
    const elf = rebuilt('O2', { depth: 24 });
    writeFileSync(join(cwd, 'kernel8.elf'), elf);
    writeFileSync(join(cwd, 'kernel8.img'), imageOf(elf));
    await panel.getByLabel('depth = 24').waitFor();
    expect(await time()).toBe(before);
  });

  test('an export and a link both play', async () => {
    const cwd = scratch(FILES);
    dotcade(['export', 'kernel8.img', 'a.html'], { cwd });
    dotcade(['run', 'kernel8.img', '--for', '1s', '--record', 'a.dotplay'], { cwd });
    const replay = readFileSync(join(cwd, 'a.dotplay')).toString('base64url');
    const addresses = [
      pathToFileURL(join(cwd, 'a.html')),
      `${(await serve()).url}#replay=${replay}`,
    ];
    for (const address of addresses) {
      const page = await visit(String(address));
      await eventually(() => barEnd(page)).toBe(COLOUR);
      await page.close();
    }
  });
});
