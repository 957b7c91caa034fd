import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dotcade, scratch } from '../../support/cli.ts';
import { BACKSPACE, CSI, DOWN, describeInPty, ENTER, LEFT, playInPty, RIGHT, UP } from './pty.ts';

const YELLOW = 0xffc800;
const SNAKE = ['snake', '--seed', '1'];

const savedIn = (folder) => JSON.parse(readFileSync(join(folder, 'saved.json'), 'utf8'));
const replayed = (pty) =>
  JSON.parse(dotcade(['run', join(pty.folder, 'run.dotplay'), '--json']).stdout);

/** The middle of the cannon, from the bottom row of the LED panel. */
function cannon(pty) {
  const row = pty.dots(8, 0, 64, 64)[63];
  return (row.indexOf(YELLOW) + row.lastIndexOf(YELLOW)) / 2;
}

/** Starts a game and takes the first food, which with this seed lies at the bottom right. */
async function eat(pty) {
  await pty.pass(1500, ENTER);
  await pty.pass(1200, DOWN);
  await pty.sees(/PTS +1\b/);
}

describeInPty('each game plays in a terminal', () => {
  test('Snake, on the real clock', async () => {
    const pty = await playInPty(SNAKE, { realTime: true });
    await pty.sees('PRESS START');
    await pty.eventually(() => {
      // A computer that stalls for a second pauses the game.
      if (/Enter (Start {2}|Continue)/.test(pty.text())) pty.send(ENTER);
      expect(pty.text()).toContain('You hit the wall.');
    });
    await pty.quit();
  });

  test('Snake at 80x24, whose best score is kept under the name that the page uses', async () => {
    const pty = await playInPty([...SNAKE, '--record', 'run.dotplay']);
    await eat(pty);
    await pty.pass(2000);
    await pty.sees(/You hit the wall\. +Score 1 {2}Best 1\s+Enter Play again/);
    await pty.quit();
    await pty.sees('Snake: score 1, best 1.');
    expect(savedIn(pty.data).best).toEqual({ 'snake level=6 grid=16': 1 });
    expect(replayed(pty)).toMatchObject({ score: 1, timeMs: 4700, diagnostics: [] });
    await (await playInPty(['SNAKE'], { data: pty.data })).sees('Best 1');
  });

  test('SNESK at 80x24', async () => {
    const pty = await playInPty(['snesk', '--seed', '1']);
    await pty.sees('HOW TO PLAY');
    await pty.pass(100, ENTER);
    await pty.sees(/Take every flag .. in time/);
    await pty.pass(300, UP);
    await pty.sees("''");
    await pty.pass(3000);
    await pty.sees(/YOU HIT THE EDGE.*♥ 6/s);
  });

  test('Blocks at 80x24', async () => {
    const pty = await playInPty(['blocks', '--seed', '1', '--set', 'level=10']);
    await pty.pass(100, ENTER);
    await pty.sees(/NEXT.*←→ Move {2}Space Drop {2}↑ Turn/s);
    for (const key of [LEFT, UP, ' ']) await pty.pass(200, key);
    await pty.sees(/SCORE +[1-9].*(\[]|██).*\n.*┗/s);
    // Left alone, the pieces pile up to the top.
    await pty.pass(25_000);
    await pty.sees('GAME OVER');
  });

  test.each(['centipede', 'centipede-mips'])('%s at 80x34, dot for dot', async (name) => {
    const pty = await playInPty([name, '--record', 'run.dotplay'], { rows: 34 });
    await pty.pass(500);
    await pty.eventually(() => expect(cannon(pty)).toBeGreaterThan(20));
    const start = cannon(pty);
    for (const key of [LEFT, 'a', '\x1bOD', RIGHT]) await pty.pass(300, key);
    await pty.pass(700, ' ');
    await pty.eventually(() => expect(cannon(pty)).toBe(start - 2));
    pty.send('\x0c');
    await pty.eventually(() => expect(pty.raw.split(`${CSI}2J`)[2]).toContain(`${CSI}?2026l`));
    await new Promise((parsed) => pty.terminal.write('', parsed));
    const shown = pty.dots(8, 0, 64, 64);
    await pty.quit();
    const { rows, palette } = replayed(pty).screen;
    expect(shown).toEqual(
      rows.map((row) => row.map((dot) => Number(`0x${palette[dot].slice(1)}`))),
    );
  });

  test('Snake for the 8051, shrunk or as sextants', async () => {
    const pty = await playInPty(['snake-8051', '--record', 'run.dotplay']);
    await pty.pass(1000);
    await pty.sees('At 1/2 size: enlarge to 128x34, or try F2.');
    const title = pty.text();
    await pty.pass(600, ENTER);
    await pty.eventually(() => expect(pty.text()).not.toBe(title));
    await pty.pass(400, `${UP}\x1bOQ\x1bOQ`);
    await pty.sees(/[\u{1fb00}-\u{1fb3b}].*View: sextants/su);
    await pty.quit();
    expect(savedIn(pty.data).preferences['view snake-8051'].value).toBe('sextants');
    const keys = ['--keys', '1s:start 1.6s:up', '--for', '2s', '--json'];
    expect(replayed(pty).screen).toEqual(
      JSON.parse(dotcade(['run', 'snake-8051', ...keys]).stdout).screen,
    );
  });
});

describeInPty('the comforts', () => {
  test.each([
    ['P', 'p'],
    ['Escape', '\x1b'],
    ['a loss of focus', `${CSI}O`],
  ])('%s pauses, and only the player resumes', async (_, key) => {
    const pty = await playInPty(SNAKE);
    await pty.pass(500, ENTER);
    pty.send(key);
    await pty.sees('PAUSED');
    await pty.pass(5000, `${CSI}I`);
    await pty.pass(500, ENTER);
    await pty.sees(/Steer/);
    await pty.pass(2000);
    await pty.sees('You hit the wall.');
  });

  test('each tap of Backspace rewinds a little, and a rewound score is no best', async () => {
    const pty = await playInPty(SNAKE);
    await pty.pass(2000, ENTER);
    await pty.sees('GAME OVER');
    await pty.pass(500, BACKSPACE.repeat(5));
    await pty.sees(/Rewinding… +0:01\.5\/0:02\.0/);
    await pty.pass(1200, DOWN);
    await pty.pass(2000);
    await pty.sees(/You hit the wall\. +Score 1 \(rewound\) {2}Best 0/);
    await eat(pty);
    await pty.sees(/Score 1 {2}Best 1/);
  });

  test('after a long game over one tap rewinds into play, and only the fair best shows', async () => {
    const pty = await playInPty(SNAKE);
    await pty.pass(9000, ENTER);
    await pty.pass(100, BACKSPACE.repeat(3));
    await pty.sees(/Rewinding… +0:01\.5\/0:03\.8/);
    await pty.pass(1200, DOWN);
    await pty.sees(/PTS +1\b.*BEST +0\b.*Score 1 \(rewound\) {2}Best 0/s);
  });

  test("SNESK's pause menu says what Enter does, and its new game is fair", async () => {
    const pty = await playInPty(['snesk', '--seed', '1']);
    for (const key of [ENTER, UP]) await pty.pass(300, key);
    await pty.pass(800, BACKSPACE);
    for (const key of [ENTER, DOWN]) await pty.pass(200, key);
    await pty.sees(/\(rewound\).*Enter Restart/s);
    await pty.pass(200, ENTER);
    await pty.sees(/Score \d+ {2}Best 0/);
  });

  test('R starts again, and Q quits only when no game is in play', async () => {
    const pty = await playInPty(SNAKE);
    await eat(pty);
    await pty.pass(100, 'qr');
    await pty.sees(/PTS +0\b/);
    pty.send('pq');
    await pty.isRestored(0);
  });

  test('with the kitty protocol, keys are held until their release', async () => {
    const pty = await playInPty(['centipede'], { rows: 34, kitty: true });
    const start = cannon(pty);
    const [press, release] = [`${CSI}1;1:1D`, `${CSI}1;1:3D`];
    // Until a release has been seen, a press may be all that there is.
    await pty.pass(1000, press);
    await pty.eventually(() => expect(cannon(pty)).toBe(start - 1));
    await pty.pass(400, `${release}${press}${CSI}1;1:2D`);
    await pty.pass(1000, release);
    await pty.eventually(() => expect(cannon(pty)).toBe(start - 7));
    await pty.pass(1000, `${CSI}100u`);
    await pty.eventually(() => expect(cannon(pty)).toBe(start - 6));

    await pty.pass(500, `${CSI}13;1:3u${CSI}127u`);
    await pty.sees(/Rewinding… +0:02\.4\/0:03\.4/);
    const rewoundTo = cannon(pty);
    await pty.pass(100, `${press}${CSI}127;1:3u`);
    await pty.sees('(rewound)');
    await pty.eventually(() => expect(cannon(pty)).toBe(rewoundTo - 1));
  });

  test('a replay is watched to its end, or taken over from a pause', async () => {
    const file = join(scratch(), 'run.dotplay');
    dotcade(['run', ...SNAKE, '--keys', '0:start 1.5s:down', '--for', '4s', '--record', file]);
    const watched = await playInPty([file]);
    await watched.sees('Replay. Steer to take over.');
    await watched.pass(5000);
    await watched.sees(/End of the replay\. You hit the wall\. +0:04\.0\/0:04\.0 {2}Score 1\b/);
    await watched.quit();
    await watched.sees('score 1, best 0');

    const taken = await playInPty([file]);
    await taken.pass(500);
    await taken.pass(500, 'p');
    await taken.pass(3000, UP);
    await taken.sees(/ You hit the wall\. +Score 0 \(rewound\)/);
  });

  test('too small a window says so and pauses, and a large one shows every dot', async () => {
    const pty = await playInPty(SNAKE);
    await pty.pass(300, ENTER);
    pty.resize(50, 15);
    await pty.sees(/too small\.\s+It is 50x15, and this needs 58x20\./);
    await pty.pass(5000, ENTER);
    pty.resize(128, 34);
    await pty.sees('Paused.');
    expect(pty.dots(64, 0, 1, 20).flat()).toEqual(Array(20).fill(0x1d2a14));
  });

  test("the page's palette, keys and settings apply, and the palette is set for it", async () => {
    const keys = Object.fromEntries(
      'up down left right a b x y l r start select'.split(' ').map((button) => [button, []]),
    );
    const preferences = {
      safeColours: { value: true, at: 1 },
      keys: { value: { ...keys, left: ['KeyJ'], start: ['KeyN'] }, at: 1 },
      'settings snake': { value: { level: 3, gone: 1 }, at: 1 },
    };
    const data = scratch({ 'saved.json': JSON.stringify({ version: 1, best: {}, preferences }) });
    const pty = await playInPty(['centipede'], { rows: 34, data });
    expect(pty.dots(8, 0, 64, 64)[63]).toContain(0xffffff);
    pty.send('\x1bOR');
    await pty.sees('The colour-safe palette is off.');
    const start = cannon(pty);
    await pty.pass(300, 'j');
    await pty.eventually(() => expect(cannon(pty)).toBe(start - 1));
    expect(savedIn(data).preferences.safeColours.value).toBe(false);

    const snake = await playInPty(['snake'], { data });
    await snake.pass(20, 'n');
    await snake.sees(/LEVEL +3/);
  });

  test('what a newer Dotcade saved is left alone', async () => {
    const data = scratch({ 'saved.json': '{"version":99}' });
    const pty = await playInPty(SNAKE, { data });
    await eat(pty);
    await pty.quit();
    await pty.sees('not being kept');
    expect(savedIn(data)).toEqual({ version: 99 });
  });
});
