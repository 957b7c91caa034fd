import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { dotcade, scratch, serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  eventually,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { save, staticCopy } from '../../support/web-files.ts';
import {
  cannon,
  notice,
  openGame,
  score,
  snakeCells,
  startSnake,
} from '../../support/web-games.ts';

const colours = ({ screen }) =>
  screen.rows.flat().map((code) => Number.parseInt(screen.palette[code].slice(1), 16));

/** A second of play, with the share dialog open on it. */
async function played(game) {
  const page = await openGame(game);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.down('ArrowLeft');
  await advanceClock(page, 1000);
  await page.getByRole('button', { name: 'Share' }).press('Enter');
  return page;
}

async function watchedToEnd(address) {
  const page = await waitForPicture(await visit(address));
  await eventually(async () => {
    // A computer that stalls for a second pauses the replay.
    const watch = page.getByRole('button', { name: 'Watch' });
    await watch.evaluateAll((buttons) => buttons[0]?.click());
    return notice(page);
  }).toContain('End of the replay');
  expect(await page.locator('.diagnostics .error').count()).toBe(0);
  return page;
}

describeInBrowser('rewinding and sharing', () => {
  test('holding Backspace takes back a death, and the score is marked', async () => {
    const page = await startSnake();
    await advanceClock(page, 1990);
    expect(await notice(page)).toBe('You hit the wall.');
    await page.keyboard.down('Backspace');
    await advanceClock(page, 950);
    await page.keyboard.up('Backspace');
    await page.keyboard.press('ArrowUp');
    await advanceClock(page, 200);
    expect(await snakeCells(page)).toEqual(['7,7', '6,8', '7,8']);
    await page.getByText('rewound').waitFor();
    await advanceClock(page, 2000);
    await page.keyboard.press('Enter');
    await page.getByText('rewound').waitFor({ state: 'detached' });
  });

  test('the slider goes over the whole run, and play goes on from there', async () => {
    const page = await openGame('centipede');
    await page.keyboard.down('ArrowLeft');
    await advanceClock(page, 2000);
    const present = await readPicture(page);
    const slide = async (ms) => {
      await page.getByRole('slider', { name: 'Time' }).fill(ms, { force: true });
      await advanceClock(page, 50);
    };
    await slide('200');
    expect((await cannon(page)).x).toBe(30);
    await slide('2000');
    expect(await readPicture(page)).toEqual(present);
    await slide('100');
    await page.getByRole('button', { name: 'Play on from here' }).press('Enter');
    await advanceClock(page, 500);
    expect((await cannon(page)).x).toBe(31);
    expect(await page.getByRole('slider').getAttribute('max')).toBe('600');
  });

  test.each(['centipede', 'centipede-mips', 'snake-8051'])(
    'a replay of %s saved in the page ends the same on the command line',
    async (game) => {
      const page = await played(game);
      await page.waitForSelector('.ways button:enabled');
      const { stdout, status } = dotcade(['run', await save(page, 'Save replay'), '--json']);
      expect(status).toBe(0);
      expect(colours(JSON.parse(stdout))).toEqual((await readPicture(page)).colours);
    },
  );

  test('a replay made on the command line ends the same in the page, and is taken over while paused', async () => {
    const file = join(scratch(), 'run.dotplay');
    const args = ['snake', '--seed', '22', '--keys', '0ms:a', '--for', '2s', '--record', file];
    const result = JSON.parse(dotcade(['run', ...args, '--json']).stdout);
    const page = await watchedToEnd((await serve([file])).url);
    expect((await readPicture(page)).colours).toEqual(colours(result));
    expect([await score(page, 'Score'), await score(page, 'Best')]).toEqual(['1', '0']);
    expect(await page.locator('[data-score=Best]').isVisible()).toBe(false);

    await page.getByRole('slider').fill('100', { force: true });
    await eventually(() => notice(page)).toBe('Replay. Steer to take over.');
    await page.locator('.stage').press('ArrowUp');
    await page.getByText('rewound').waitFor();
  });

  test('there is no link until an address is set, and then any static copy opens it', async () => {
    const page = await played('centipede-mips');
    await page.getByText('of no use to a friend').waitFor();
    for (const words of ['not an address', 'dotcade', 'me@example.com']) {
      await page.getByLabel('Address of a published copy').fill(words);
      await page.keyboard.press('Enter');
      await page.getByText('That is not a web address.').waitFor();
      expect(await page.getByLabel('Link', { exact: true }).count()).toBe(0);
    }
    const copy = await staticCopy();
    await page.getByLabel('Address of a published copy').fill(copy);
    await page.keyboard.press('Enter');
    const link = await page.getByLabel('Link', { exact: true }).inputValue();
    expect(link.startsWith(`${copy}#replay=`)).toBe(true);
    const friend = await watchedToEnd(link);
    expect(await readPicture(friend)).toEqual(await readPicture(page));

    await friend.goto(link.slice(0, -30));
    await friend.getByText('The replay is cut short.').waitFor();
  });

  test('a stored link of version 1 still opens', async () => {
    const link = readFileSync('test/stored/replay-link-1.txt', 'utf8').trim();
    expect((await cannon(await watchedToEnd((await staticCopy()) + link))).x).toBe(26);
  });

  test('the page saves a GIF, and itself with the run', async () => {
    const page = await played('centipede');
    await page.waitForSelector('.ways button:enabled');
    const gif = new GifReader(readFileSync(await save(page, 'Save GIF')));
    expect([gif.width, gif.numFrames() > 10]).toEqual([512, true]);
    const friend = await watchedToEnd(pathToFileURL(await save(page, 'Save page')).href);
    expect(await readPicture(friend)).toEqual(await readPicture(page));
  });

  test('the page says which files it shares, and a saved page has those not yet read', async () => {
    const open = (name) => `la $a0, ${name}\nli $a1, 0\nli $v0, 13\nsyscall\n`;
    const cwd = scratch({
      'game.asm': `.data\n.asciiz "notes.txt"\nfirst: .asciiz "a.txt"\nlater: .asciiz "b.txt"\n.text
        ${open('first')}li $v0, 5\nsyscall\n${open('later')}`,
      ...{ 'a.txt': 'first level', 'b.txt': 'last level', 'notes.txt': 'my diary' },
    });
    const page = await visit((await serve(['.'], { cwd })).url);
    await page.getByRole('textbox').first().waitFor();
    await page.getByRole('button', { name: 'Share' }).press('Enter');
    await page.getByText('holds game.asm, a.txt. A page also holds b.txt.').waitFor();
    const saved = readFileSync(await save(page, 'Save page'), 'utf8');
    expect([saved.includes('last level'), saved.includes('my diary')]).toEqual([true, false]);
  });

  test('an exported program plays from disk, offline, whatever its text holds', async () => {
    const hostile = '# </script><script>throw new Error("ran")</script> $& <!--\n';
    const cwd = scratch({ 'game.asm': hostile + readFileSync('examples/centipede.asm') });
    expect(dotcade(['export', 'game.asm', 'game.html'], { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, 'game.html'), 'utf8')).not.toContain(cwd);
    const page = await visit(pathToFileURL(join(cwd, 'game.html')).href, {
      offline: true,
      clock: true,
    });
    await page.waitForSelector('.stage .housing');
    await advanceClock(page, 100);
    await page.keyboard.press('ArrowRight');
    await advanceClock(page, 100);
    expect((await cannon(page)).x).toBe(33);
  });
});
