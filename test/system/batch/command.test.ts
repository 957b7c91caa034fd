import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CAN_LINK, dotcade } from '../../support/cli.ts';
import { BAD, course as courseWith, GOOD, printing, RUBRIC, within, zip } from './support.ts';

/** These tests leave the number of workers to the command. */
const course = (files, rubric) => courseWith(files, rubric, []);

const statuses = (verdicts) =>
  Object.fromEntries(Object.entries(verdicts).map(([name, { status }]) => [name, status]));

/** Prints hello if it can open the file. */
const opening = (path, flags) => `.data
path: .asciiz "${path}"
text: .asciiz "hello"
.text
main: la $a0, path
  li $a1, ${flags}
  li $v0, 13
  syscall
  bltz $v0, done
  la $a0, text
  li $v0, 4
  syscall
done: li $v0, 10
  syscall
`;

describe('a class', () => {
  test('is graded however its work is wrapped', () => {
    const files = {
      'nested-project2.zip': zip({ 'a/b/Game.ASM': GOOD, '__MACOSX/a/b/._Game.ASM': '\0\x05\x16' }),
      'windows-project2.zip': zip({ 'p2\\main.asm': GOOD.replaceAll('\n', '\r\n') }),
      'utf16-project2.zip': zip({ 'main.asm': Buffer.from(`\ufeff${GOOD}`, 'utf16le') }),
      'latin-project2.asm': Buffer.from(`# José\n${GOOD}`, 'latin1'),
      'copies-project2.zip': zip({
        'game.asm': GOOD,
        ...Object.fromEntries(
          ['game copy.asm', 'game_old.asm', 'game.bak.asm', 'old/game.asm'].map((name) => [
            name,
            `${BAD}# more\n`,
          ]),
        ),
      }),
      'twice-project2.zip': zip({ 'inner.zip': zip({ 'main.asm': GOOD }) }),
      'folder/handin.zip': zip({ 'main.asm': GOOD }),
      'notepad-project2.zip': zip({ 'main.asm.txt': GOOD }),
      'settings/main.asm': GOOD,
      'settings/dotcade.json': '{ not even JSON',
      'settings/game.js': "require('node:fs').writeFileSync('ran', '')",
      'canvas_4711_9001_main-1.asm': '.include "lib.asm"',
      'canvas_4711_9002_lib-1.asm': GOOD,
    };
    const { cwd, verdicts } = course({
      ...within('class', files),
      'class.zip': zip(within('class', files)),
    });
    const found = statuses(verdicts('class'));
    expect(Object.keys(found)).toHaveLength(10);
    expect(Object.entries(found).filter(([, status]) => status !== 'passed')).toEqual([]);
    expect(statuses(verdicts('class.zip'))).toEqual(found);
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  });

  test('a bad submission costs only its own row', () => {
    let nested = zip({ 'main.asm': GOOD });
    for (let i = 0; i < 6; i++) nested = zip({ 'a.zip': nested, 'b.zip': nested, 'c.zip': nested });
    const { verdicts } = course(
      within('class', {
        'bomb.zip': zip({ 'main.asm': new Uint8Array(17 << 20) }, 1),
        'broken.zip': zip({ 'main.asm': GOOD }).subarray(0, 60),
        'empty.asm': '',
        'flood.asm': 'main: li $v0, 1\nsyscall\nj main',
        'greedy.asm': 'main: li $a0, 1000000\nli $v0, 9\nsyscall\nsw $a0, ($v0)\nj main',
        'hang.asm': 'main: j main',
        'nested.zip': nested,
        'rar.rar': 'Rar!',
        'script.zip': zip({ 'game.js': 'process.exit(9)' }),
        'typo.asm': 'main: addd $t0, $t0, $t0',
        'zoe.asm': GOOD,
      }),
    );
    const failed = (pattern) =>
      expect.objectContaining({ status: 'failed', message: expect.stringMatching(pattern) });
    const pending = (pattern) =>
      expect.objectContaining({ status: 'review', message: expect.stringMatching(pattern) });
    expect(verdicts('class')).toEqual({
      'bomb.zip': pending(/larger than 16 MB/),
      'broken.zip': pending(/zip cannot be read/),
      'empty.asm': failed(/./),
      'flood.asm': failed(/characters of output/),
      'greedy.asm': failed(/./),
      'hang.asm': failed(/instructions/),
      'nested.zip': pending(/too many zips/),
      'rar.rar': expect.objectContaining({ status: 'review' }),
      'script.zip': pending(/no program here, only game\.js/),
      'typo.asm': failed(/typo\.asm, line 1/),
      'zoe.asm': expect.objectContaining({ status: 'passed' }),
    });
  });

  test.runIf(CAN_LINK)('none sees another or touches the disk', () => {
    const files = {
      'ann.asm': GOOD,
      'includes.asm': '.include "ann.asm"',
      'opens.asm': opening('ann.asm', 0),
      'climbs/main.asm': '.include "../ann.asm"',
      'own/main.asm': opening('data.txt', 0),
      'own/data.txt': 'x',
      'writes/main.asm': opening('made.txt', 1),
      'slips.zip': zip({ '../slipped.asm': GOOD }),
    };
    const { cwd, verdicts } = course(within('class', files));
    symlinkSync('ann.asm', join(cwd, 'class/link.asm'));
    mkdirSync(join(cwd, 'class/links'));
    symlinkSync('../ann.asm', join(cwd, 'class/links/main.asm'));
    const before = readdirSync(cwd, { recursive: true });
    const expected = {
      'ann.asm': 'passed',
      climbs: 'failed',
      'includes.asm': 'failed',
      'link.asm': 'review',
      links: 'review',
      'opens.asm': 'failed',
      own: 'passed',
      'slips.zip': 'review',
      writes: 'passed',
    };
    expect(statuses(verdicts('class'))).toEqual(expected);
    // As a shell gives them for class/*.asm.
    expect(statuses(verdicts('class/includes.asm', 'class/opens.asm'))).toEqual({
      'includes.asm': 'failed',
      'opens.asm': 'failed',
    });
    expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  });

  test.runIf(process.platform === 'linux')('a name that cannot be opened is no zero', () => {
    const { cwd, verdicts } = course({ 'class/ann.asm': GOOD, 'class/jose/README.txt': '' });
    for (const path of ['/class/jose/jos\xe9.asm', '/class/zo\xeb.asm']) {
      writeFileSync(Buffer.concat([Buffer.from(cwd), Buffer.from(path, 'latin1')]), GOOD);
    }
    expect(Object.values(statuses(verdicts('class')))).toEqual(['passed', 'review', 'review']);
  });

  const misbehaving = (body) => `import { rubric } from 'dotcade';
    let seen = 0;
    export default rubric({ title: 'T', checks: [{ name: 'c', points: 1, run({ program, fail }) {
      if (++seen > 1) fail('It remembers another submission.');
      console.log('noise');
      ${body}
    } }] });`;

  test('a worker that dies or runs out of memory leaves one row for review', () => {
    const rubric = misbehaving(`if (program.title === 'dies') process.exit(1);
      if (program.title === 'grows') for (const all = []; ; ) all.push(new Array(1e6).fill(0.5));`);
    const names = ['ann', 'bob', 'dies', 'grows', 'zoe'];
    const { verdicts } = course(
      Object.fromEntries(names.map((name) => [`class/${name}.asm`, GOOD])),
      rubric,
    );
    const found = verdicts('class', '--jobs', '1');
    expect(Object.values(statuses(found))).toEqual([
      'passed',
      'passed',
      'review',
      'review',
      'passed',
    ]);
    expect(found['grows.asm'].message).toMatch(/out of memory/);
  });

  test('the backstop gives a review, which does not pass in CI', () => {
    const { check } = course({ 'a.asm': GOOD }, misbehaving('for (;;);'));
    const { stdout, status } = check('a.asm', '--timeout', '1');
    expect(stdout).toMatch(/stopped after 1 s[\s\S]*0 \+ 1 pending of 1/);
    expect(status).toBe(5);
  });

  test('two runs write the same files, with any number of workers and reports among the work', () => {
    const files = { 'ann.asm': GOOD, 'bob.asm': BAD, 'cat.zip': 'no', 'dan/a.asm': 'main: j main' };
    const { cwd, check } = course(within('class', files));
    const reports = { csv: 'g.csv', junit: 'j.xml', gradescope: 'r.zip', html: 'r.html' };
    const flags = Object.entries(reports).flatMap(([format, file]) => [
      `--${format}`,
      `class/${file}`,
    ]);
    const [first, second] = ['1', '3'].map((jobs) => {
      const { stdout, stderr, status } = check('class', '--jobs', jobs, ...flags);
      const written = Object.values(reports).map((file) =>
        readFileSync(join(cwd, 'class', file), 'latin1'),
      );
      return { stdout, stderr, status, written };
    });
    expect(second).toEqual(first);
    expect(first.status).toBe(0);
    expect(first.stdout).toMatch(
      /4 submissions: 1 failed nothing, 2 failed something, 1 did not run/,
    );
    expect(first.stderr).not.toMatch(/Grading/);
  });

  test('names and output cannot command the terminal', () => {
    const files = { 'a\x1b[2J\nb\u202e.asm': printing('\x1b]0;x\x07\x9b'), 'b.asm': GOOD };
    const { check } = course(within('class', files));
    for (const args of [['class'], ['class', '--json'], [`class/${Object.keys(files)[0]}`]]) {
      const { stdout, stderr } = check(...args);
      expect(stdout).toContain('[2J');
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e|\nb/u);
    }
  });
});

describe('a student', () => {
  test('is told what failed and why, and may include the files beside the program', () => {
    const { check } = course({ 'my.asm': '.include "lib.asm"', 'lib.asm': BAD });
    const { stdout, status } = check('my.asm');
    expect(stdout).toMatch(/✗ +0\/7 +Says hello\n +.*"hello".*"goodbye"/);
    expect(stdout).toMatch(/\? +\?\/3 +Is tidy\n +Read it\./);
    expect(stdout).toContain('Score: 0 + 3 pending of 10. 1 check failed.');
    expect(status).toBe(1);
  });

  test('sees an assembler error with its line', () => {
    const { stdout } = course({ 'my.asm': 'main:\n  addd $t0' }).check('my.asm');
    expect(stdout).toMatch(/my\.asm:2:3: error: .*"addd"[\s\S]*No check was run/);
  });

  test('--json is a list with exactly the promised fields', () => {
    const { stdout, status } = course({ 'my.asm': GOOD }).check('my.asm', '--json');
    const checks = [
      { name: 'Says hello', status: 'passed', message: '' },
      { name: 'Is tidy', status: 'review', message: 'Read it.' },
    ];
    expect(JSON.parse(stdout)).toEqual([{ submission: 'my.asm', score: 7, maxScore: 10, checks }]);
    expect(status).toBe(0);
  });
});

describe('mistakes on the command line', () => {
  const files = {
    'class/ann.zip': zip({ 'a.asm': GOOD }),
    'class/bob/a.asm': BAD,
    'class/bob/data.csv': '1',
    'report.html': '<h1>My lab report</h1>',
  };

  test.runIf(CAN_LINK).each([
    [['class', '--csv', 'class/bob/a.asm'], /ends in \.csv/],
    [['class', '--csv', 'class/bob/data.csv'], /would overwrite/],
    [['class/bob', '--gradescope', 'class/ann.zip'], /would overwrite/],
    [['class', '--html', 'link.html'], /ends in \.html/],
    [['class', '--gradescope', 'results.json'], /holds one submission/],
    [['class', '--open'], /would overwrite report\.html/],
    [['class', '--app', 'javascript://x'], /not a web address/],
    [['nowhere'], /no file or folder "nowhere"/],
  ])('%j is refused', (args, message) => {
    const { cwd, check } = course(files);
    symlinkSync('class/bob/a.asm', join(cwd, 'link.html'));
    expect(check(...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    for (const [path, content] of Object.entries(files)) {
      expect(readFileSync(join(cwd, path))).toEqual(Buffer.from(content));
    }
  });

  test('a class fails only under a pass mark, which pending points count towards', () => {
    const { check } = course(files);
    expect(check('class', '--pass-mark', '30').status).toBe(0);
    expect(check('class', '--pass-mark', '31').status).toBe(1);
  });

  test('a rubric that is missing, ill made or throws is never taken for a bad submission', () => {
    expect(dotcade(['check', 'my.asm', 'centipede'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no rubric/),
    });
    for (const [rubric, message] of [
      ['export default {}', /rubric\.ts.*needs a title/],
      [
        RUBRIC.replace("submission.review('Read it.')", 'submission.nothing()'),
        /has a fault[\s\S]*rubric\.ts:7/,
      ],
      [RUBRIC.replace('limits:', 'set: { sped: 1 }, limits:'), /has a fault[\s\S]*"sped"/],
    ]) {
      expect(course(files, rubric).check('class')).toMatchObject({
        status: 3,
        stderr: expect.stringMatching(message),
      });
    }
  });
});
