import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { ENDED_DIFFERENTLY } from '../../../src/load/replay.ts';
import { dotcade, scratch, serve } from '../../support/cli.ts';
import { startFirefox, testInFirefox } from '../../support/firefox.ts';
import { eventually } from '../../support/page.ts';
import { BAD, course, GOOD } from '../batch/support.ts';

const ENTER = '\ue007';
const END = '\ue010';

async function open() {
  const firefox = await startFirefox(scratch());
  const text = () => firefox.evaluate('document.body.innerText');
  return { ...firefox, text, sees: (pattern) => eventually(text).toMatch(pattern) };
}

/** Starts Snake, which runs into the wall if it is left alone. */
async function playSnake(firefox) {
  await firefox.sees(/score/i);
  await eventually(async () => {
    const text = await firefox.text();
    // A busy computer may pause the game, and Enter then continues it.
    if (await firefox.evaluate("!!document.querySelector('.notice .primary')"))
      await firefox.type(ENTER);
    return text;
  }).toContain('You hit the wall.');
}

testInFirefox(
  'Firefox plays a game, and a replay of each kind of machine to the same end',
  async () => {
    const { url } = await serve();
    const firefox = await open();
    await firefox.goto(`${url}#/snake?level=9`);
    await playSnake(firefox);

    const replays = readdirSync('test/stored').filter((name) =>
      /^replay-.*(snesk|mips-bitmap|8051.*|pi.*)\.dotplay$/.test(name),
    );
    expect(replays.length).toBeGreaterThanOrEqual(4);
    for (const name of replays) {
      await firefox.goto('about:blank');
      await firefox.goto(`${url}#replay=${readFileSync(`test/stored/${name}`, 'base64url')}`);
      await eventually(() =>
        firefox.evaluate("+document.querySelector('.time-bar input')?.max"),
      ).toBeGreaterThan(0);
      await firefox.evaluate("document.querySelector('.time-bar input').focus()");
      await firefox.type(END);
      await firefox.sees(/End of the replay|has finished/);
      expect(await firefox.text(), name).not.toContain(ENDED_DIFFERENTLY.message);
    }
  },
);

testInFirefox('Firefox plays an exported game, and a replay in a report, from disk', async () => {
  const { cwd, check } = course({ 'class/ann.asm': GOOD, 'class/bob.asm': BAD });
  dotcade(['export', 'snake', 'snake.html', '--set', 'level=9'], { cwd });
  check('class', '--html', 'report.html');
  const firefox = await open();
  await firefox.goto(pathToFileURL(join(cwd, 'snake.html')).href);
  await playSnake(firefox);

  await firefox.goto(pathToFileURL(join(cwd, 'report.html')).href);
  await firefox.sees(/bob/);
  await firefox.type('g');
  await eventually(() =>
    firefox.evaluate("document.querySelector('iframe')?.contentDocument?.body?.innerText"),
  ).toMatch(/finished|End of the replay/);
});
