import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { named, replayed } from '../../check/support.ts';
import { edited, VARIANTS } from '../../check/variants.ts';

// The build runs faster than sources under the test runner.
const { centipedeRubric, folderOf, grade } = await import(
  new URL('../../../dist/index.js', import.meta.url).href
);
const FUNCTIONS = 'A function each updates the centipedes, the shots and the player';

const gradeOf = (source, seed = 1) =>
  grade(
    { ...centipedeRubric, seed },
    folderOf(new Map([['game.asm', new TextEncoder().encode(source)]])),
  );
const variant = (wanted) => VARIANTS.find(({ name }) => name === wanted).source;

/** These faults put later rules out of reach. With any other, all the rest is decided. */
const BLOCKING = [
  'a tail that is never cleared',
  'a centipede that stands still',
  'no shots',
  'mushrooms that stop shots',
  'segments that stop shots',
  'a crash at a hit',
  'shots as green as the mushrooms',
  'mushrooms as red as the centipede',
  'a centipede 20 times too fast',
  'shots 20 times too slow',
  'no second round',
  'an end after one round',
  'no score',
];

test.each([2, 3, 4, 5, 6, 2 ** 31 - 1, -9])(
  'the example earns full marks with seed %i',
  async (seed) => {
    const result = await gradeOf(edited(), seed);
    expect([named(result, 'failed'), named(result, 'review')]).toEqual([[], [FUNCTIONS]]);
    expect(result).toMatchObject({ score: 97, pending: 3, maxScore: 100 });
  },
);

describe('variants', () => {
  test.each(VARIANTS)('$name loses $loses', async ({ name, source, loses }) => {
    const result = await gradeOf(source);
    expect(named(result, 'failed')).toEqual(loses);
    expect(result.checks.filter(({ error }) => error)).toEqual([]);
    if (!BLOCKING.includes(name)) expect(named(result, 'review')).toEqual([FUNCTIONS]);
    for (const { status, evidence } of result.checks) {
      if (status !== 'passed') expect(evidence.replay && evidence.picture).toBeTruthy();
    }
  });

  test('break every rule between them', () => {
    const broken = new Set(VARIANTS.flatMap(({ loses }) => loses));
    const names = centipedeRubric.checks.map(({ name }) => name);
    expect(names.filter((name) => !broken.has(name))).toEqual([FUNCTIONS]);
  });
});

test('a failure late in a game has a whole replay, and comes out the same twice', async () => {
  const result = await gradeOf(variant('ten more mushrooms'));
  const check = result.checks.find(({ status }) => status === 'failed');
  expect(check.message).toMatch(/^At 1\d\d\.\d s, .* Expected 5 more mushrooms, but saw 10\.$/);
  const { machine, whole } = await replayed(result, check);
  expect([whole, machine.screen().pixels]).toEqual([true, check.evidence.picture.pixels]);
  expect(await gradeOf(variant('ten more mushrooms'))).toEqual(result);

  const { text } = result.checks.find(({ name }) => name === FUNCTIONS).evidence;
  for (const name of ['player', 'shots', 'centipedes'])
    expect(text).toContain(`\n  update_${name} (`);
});

test.each([
  ['prints and ends', 'li $v0, 1\nsyscall', /does not use the LED panel/],
  [
    'is another game',
    readFileSync('starters/mips/main.asm', 'utf8'),
    /Expected (a game of )?Centipede/,
  ],
  ['hangs', edited(['jal _clearLEDs', 'hang: j hang']), /no triangle/],
  ['crashes', edited(['jal _clearLEDs', '&; lw $t0, 1($zero)']), /stopped at line \d+/],
])('a program that %s fails every check', async (_, source, message) => {
  const result = await gradeOf(source);
  expect(result).toMatchObject({ score: 0, pending: 0 });
  expect(result.checks[0].message).toMatch(message);
});

test.each([
  ['hangs', 'hang: j hang'],
  ['floods', 'flood: la $a0, game_over_text; li $v0, 4; syscall; j flood'],
])('a game that %s at its first turn keeps what it had earned', async (_, code) => {
  const result = await gradeOf(edited(['wanted_cell_drop:', `&; ${code}`]));
  expect(named(result, 'passed')).toEqual(
    expect.arrayContaining(['The centipede crawls', 'The player is a triangle']),
  );
  expect(named(result, 'failed')).toEqual(['It drops and reverses at an edge']);
});
