import { expect, test } from 'vitest';
import { gifSpans } from '../../src/hosts/export/gif-spans.ts';
import { Session } from '../../src/hosts/playback/session.ts';
import { defineCartridge, LcdBoard, LcdButton, newScoreboard } from '../../src/kit/index.ts';
import { openFiles, openSource } from '../../src/load/open.ts';
import { encodeReplay } from '../../src/load/replay-file.ts';
import { readField } from '../support/snake-picture.ts';

/** With this seed, Snake's first food lies straight ahead. */
const LAUNCH = { name: 'game', choices: {}, seed: 22, bestScores: {} };

function drive(opened, launch = {}) {
  const session = new Session(opened, { ...LAUNCH, ...launch });
  const wait = (ms) => {
    for (let passed = 0; passed < ms; passed += 10) session.advance(10);
    return session.frame();
  };
  /** Like a host, it looks at every frame. */
  const watchFor = (ms) => Array.from({ length: ms / 20 }, () => wait(20)).at(-1);
  const tap = (control) => ['press', 'release'].map((type) => session.input({ type, control }));
  const snake = () => readField(session.machine.screen().pixels).snake;
  const cannon = () =>
    session.machine
      .screen()
      .pixels.slice(62 * 64)
      .indexOf(2);
  return { session, wait, watchFor, tap, snake, cannon };
}

const builtIn = async (name, launch) => drive(await openSource({ builtIn: name }), launch);
const mips = (text) => openFiles(new Map([['a.asm', Buffer.from(text)]]));
const watch = async (replay) =>
  drive(await openFiles(new Map([['run.dotplay', encodeReplay(replay)]])));

test('rewinding takes back a death, and marks the score', async () => {
  const { session, wait, tap, snake } = await builtIn('snake');
  tap('start');
  expect(wait(3000).standing).toMatchObject({ phase: 'lost', best: 1 });
  session.rewind(2900);
  expect(snake()).toEqual(['5,8', '6,8', '7,8']);
  tap('up');
  expect(wait(200)).toMatchObject({ rewound: true, timeMs: 300, endMs: 300 });
  expect(snake()).toContain('7,7');
});

test('a score made after a rewind is no best score', async () => {
  const { session, wait, tap } = await builtIn('snake');
  tap('start');
  wait(100);
  session.rewind(50);
  session.playOn();
  expect(wait(3000).standing).toMatchObject({ score: 1, best: 0 });
});

test.each(['snake', 'blocks', 'snesk'])(
  '%s shows the fair best score after a rewind, and its replay ends the same',
  async (name) => {
    const { session, wait } = await builtIn(name, { bot: true });
    while (wait(10).standing.phase !== 'playing');
    wait(200);
    session.rewind(100);
    session.playOn();
    const hasScored = ({ phase, score }) => (name === 'snesk' ? phase === 'won' : score > 1);
    while (!hasScored(session.machine.standing)) session.advance(10);
    const { best, score } = session.machine.standing;
    expect(session.frame()).toMatchObject({ rewound: true, standing: { best } });
    expect(best).toBeLessThan(score);

    session.advance(10);
    const watcher = await watch(session.record());
    while (watcher.session.timeline.inPast) watcher.session.advance(1000);
    expect(watcher.session.frame().diagnostics).toEqual([]);
  },
);

test.each(['snake', 'blocks'])(
  'a new game of %s is fair, though no frame showed the end of the rewound one',
  async (name) => {
    const { session, wait, tap } = await builtIn(name);
    tap('start');
    wait(100);
    session.rewind(50);
    session.playOn();
    for (; session.machine.standing.phase !== 'lost'; session.advance(100)) tap('a');
    tap('start');
    expect(wait(10)).toMatchObject({ rewound: false, standing: { phase: 'playing' } });
  },
);

test('a best score stays in the picture when the play that made it is rewound', async () => {
  const { session, wait, tap } = await builtIn('snake');
  tap('start');
  wait(3000);
  session.seek(100);
  expect(session.machine.standing.best).toBe(0);
  session.playOn();
  expect(session.machine.standing.best).toBe(1);
});

test.each([
  ['in its standing', (game) => game.standing, 1],
  ['in a field of its own', (game) => game, 0],
])('a game with its best %s cannot pass a rewound score on to a fair game', (_, keeper, best) => {
  class Counter {
    standing = newScoreboard(0, 'playing');
    best = 0;
    #board;
    constructor(board) {
      this.#board = board;
    }
    loop() {
      const { standing } = this;
      const presses = this.#board.takePresses();
      if (presses & LcdButton.up) standing.score++;
      if (presses & LcdButton.down) Object.assign(standing, { phase: 'title', score: 0 });
      if (presses & LcdButton.start) standing.phase = 'playing';
      keeper(this).best = Math.max(keeper(this).best, standing.score);
      standing.best = keeper(this).best;
    }
  }
  const program = defineCartridge({
    title: 'Counter',
    board: (seed) => new LcdBoard(seed),
    start: (board) => new Counter(board),
  });
  const { session, wait, tap } = drive({ program, choices: {} });
  wait(100);
  session.rewind(50);
  for (const control of ['up', 'up', 'up', 'down', 'start', 'up']) tap(control);
  expect(wait(10)).toMatchObject({ rewound: false, standing: { score: 1, best } });
});

test('a rewind hurries through a wait in the middle of a run, and a GIF cuts it short', async () => {
  const { session, watchFor, tap } = await builtIn('snake');
  tap('start');
  watchFor(400);
  tap('start');
  watchFor(60_000);
  tap('start');
  const { timeMs } = watchFor(400);
  const waits = session.waits.before(timeMs);
  expect(gifSpans(waits, timeMs, 120_000)).toEqual([
    { fromMs: 0, toMs: 1620 },
    { fromMs: 60_400, toMs: 60_800 },
  ]);
  expect(gifSpans(waits, timeMs, 500)[0]).toEqual({ fromMs: 1520, toMs: 1620 });

  const moments = Array.from({ length: 4 }, () => session.execute({ type: 'rewind', ms: 300 }));
  expect(moments.map((frame) => frame.timeMs)).toEqual([60_500, 820, 520, 220]);
});

test.for(['snesk', 'snesk-pi', 'snake-8051'])(
  'after a crash in %s, a rewind skips the wait, though the picture may blink',
  { tags: ['slow'] },
  async (name) => {
    const { session, watchFor } = await builtIn(name);
    // A slow computer falls behind, so this goes by the machine's own time.
    const playTo = (ms) => {
      while (watchFor(20).timeMs < ms);
    };
    for (const [i, control] of ['start', 'up'].entries()) {
      playTo(1000 + 400 * i);
      session.input({ type: 'press', control });
      playTo(1200 + 400 * i);
      session.input({ type: 'release', control });
    }
    playTo(7000);
    session.rewind(20);
    while (session.frame().seeking) session.advance(0);
    expect(session.frame().timeMs).toBeGreaterThan(2000);
    expect(session.frame().timeMs).toBeLessThan(4500);
  },
);

test('looking back and returning to the present costs nothing, and plays no sound', async () => {
  const { session, wait, tap } = await builtIn('snake');
  tap('start');
  wait(100);
  session.seek(0);
  session.seek(100);
  expect(session.frame().notes).toEqual([]);
  session.playOn();
  expect(wait(3000)).toMatchObject({ rewound: false, standing: { best: 1 } });
});

test('a best score given as a setting is neither stored nor shown in the picture', async () => {
  const { session, wait } = await builtIn('snake', { choices: { best: 99 } });
  expect([wait(10).standing.best, session.machine.standing.best]).toEqual([0, 0]);
});

test('a key that was held at the moment rewound to is let go', async () => {
  const { session, wait, cannon } = await builtIn('centipede');
  session.input({ type: 'press', control: 'left' });
  wait(1000);
  session.seek(100);
  session.playOn();
  wait(1000);
  expect(cannon()).toBe(31);
});

test('rewinding takes back printed text, and an end', async () => {
  const print = (letter) => `li $a0, '${letter}'\nli $v0, 11\nsyscall\n`;
  const sleep = 'li $a0, 500\nli $v0, 32\nsyscall\n';
  const { session, wait } = drive(await mips(print('a') + sleep + print('b')));
  expect(wait(1000)).toMatchObject({ status: 'ended', output: 'ab' });
  session.seek(100);
  expect(session.frame()).toMatchObject({ status: 'running', output: 'a', outputAnew: true });
});

test('a replay is watched to its end and checked, and its score is not the watcher’s', async () => {
  const played = await builtIn('snake');
  played.tap('start');
  played.wait(2000);
  const replay = played.session.record();

  const { wait, snake } = await watch(replay);
  expect(wait(2000)).toMatchObject({
    watching: true,
    diagnostics: [],
    standing: { score: 1, best: 0 },
  });
  expect(snake()).toEqual(played.snake());
  const other = await watch({ ...replay, seed: 23 });
  expect(other.wait(2000).diagnostics[0].message).toContain('did not end as it did');
});

test('a changed program is brought to the same moment, even after one that faults early', async () => {
  const read = 'li $v0, 5\nsyscall\n';
  const program = (middle) => `${read}${middle}\nmove $a0, $v0\nli $v0, 1\nsyscall\n${read}`;
  const first = drive(await mips(program('')));
  first.wait(500);
  first.session.input({ type: 'text', text: '21\n' });
  expect(first.wait(500).output).toBe('21');

  const broken = drive(await mips(`lw $t0, 0\n${program('')}`), {
    resume: first.session.bookmark(),
  });
  expect(broken.session.frame().status).toBe('fault');
  const resume = broken.session.bookmark();
  const { session } = drive(await mips(program('add $v0, $v0, $v0')), { resume });
  while (session.frame().seeking) session.advance(0);
  expect([session.machine.output, session.frame().timeMs]).toEqual(['42', 1000]);
});

test('a key that a reloaded run ends on is let go', async () => {
  const first = await builtIn('blocks');
  first.session.input({ type: 'press', control: 'left' });
  first.wait(100);
  const { session, wait } = await builtIn('blocks', { resume: first.session.bookmark() });
  wait(100);
  expect(session.timeline.inputLog.inputs.map(({ input }) => input.type)).toContain('release');
});

test("a fair score after a friend's replay is a best score, though it is below theirs", async () => {
  const friend = await builtIn('snake', { bestScores: { 'game level=6 grid=16': 50 } });
  const replay = friend.session.record();
  const opened = await openFiles(new Map([['run.dotplay', encodeReplay(replay)]]));
  const { tap, wait } = drive(opened, { afresh: true, choices: replay.settings });
  tap('start');
  expect(wait(3000).standing.best).toBe(1);
});

test('remembered settings give way to new choices, and to a program that has changed', async () => {
  const remembered = { level: 2, grid: 8, gone: true, lcd: 'also gone' };
  const { session } = await builtIn('snake', { remembered, choices: { LEVEL: 3 } });
  expect(session.values).toMatchObject({ level: 3, grid: 8, lcd: 'readable' });
});
