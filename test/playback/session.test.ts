import { expect, test } from 'vitest';
import { Session } from '../../src/hosts/playback/session.ts';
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
  const tap = (control) => ['press', 'release'].map((type) => session.input({ type, control }));
  const snake = () => readField(session.machine.screen().pixels).snake;
  const cannon = () =>
    session.machine
      .screen()
      .pixels.slice(62 * 64)
      .indexOf(2);
  return { session, wait, tap, snake, cannon };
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

test('a best score given as a setting is not stored as if it had been made', async () => {
  const { wait } = await builtIn('snake', { choices: { best: 99 } });
  expect(wait(10).standing.best).toBe(0);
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
