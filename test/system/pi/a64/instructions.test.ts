import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../../../src/core/random.ts';
import { disassemble, formOf } from '../../../../src/machines/pi/a64/instructions/index.ts';
import { isProgramMissing } from '../../../support/programs.ts';
import { output, withFiles } from '../tools.ts';
import {
  CASE_BYTES,
  CODE,
  canJudge,
  difference,
  Runner,
  textOf,
  valuePools,
  wordOf,
  wordsOfEveryForm,
} from './cases.ts';
import { FREESTANDING, GCC, LINK, OBJDUMP, onQemu, QEMU } from './tools.ts';

/** A64_CASES=100 A64_SEED=7 looks much further. */
const CASES = Number(process.env.A64_CASES ?? 2);
const random = new Random(Number(process.env.A64_SEED ?? 1));
/** Rounding has more edges than the rest, and few forms. */
const isRounded = (word) =>
  /^(f(n?m(add|sub|ul)|add|sub|div|sqrt|cvt\w*|rint.)|[su]cvtf) [hsdwx]/.test(textOf(word));

let words = [];
/** For each word, its cases with our interpreter's results. */
let runs = [];

beforeAll(() => {
  const anyWords = Array.from({ length: 1000 * CASES }, () => random.bits(32) >>> 0);
  words = [...wordsOfEveryForm(random), ...anyWords.filter(canJudge)];
  const [runner, pools] = [new Runner('interpreter'), valuePools(random)];
  runs = words.map((word) =>
    Array.from({ length: formOf(word) ? CASES * (isRounded(word) ? 15 : 1) : 1 })
      .map((_, i) => runner.caseFor(word, random, pools, i % 2 === 0))
      .map((before) => ({ before, ...runner.run(before) })),
  );
});

function differencesFrom(judge, cases) {
  const input = Buffer.concat(cases.map(({ before }) => new Uint8Array(before.buffer)));
  const results = withFiles((path) => {
    output(GCC, [
      '-O2',
      ...FREESTANDING,
      ...LINK,
      join(import.meta.dirname, 'judge.c'),
      '-o',
      path('judge'),
    ]);
    return new Uint8Array(judge(path('judge'), input)).buffer;
  });
  const resultOf = (i) => new BigUint64Array(results, i * CASE_BYTES, CASE_BYTES / 8);
  return cases
    .flatMap(({ before, after }, i) => difference(before, after, resultOf(i)) ?? [])
    .slice(0, 10);
}

describe.skipIf(isProgramMissing(GCC))('every form, on random states', () => {
  const modelled = () => runs.flat().filter(({ fault }) => fault?.kind !== 'unsupported');

  test.skipIf(isProgramMissing(QEMU))(
    'does what QEMU does, and is undefined where it is there',
    () => {
      expect(new Set(modelled().map(({ before }) => formOf(wordOf(before)))).size).toBeGreaterThan(
        4500,
      );
      expect(differencesFrom(onQemu, modelled())).toEqual([]);
    },
  );

  // A newer core has filled some of the gaps.
  test.runIf(process.arch === 'arm64' && process.platform === 'linux')(
    'does what this host does',
    () => {
      const defined = modelled().filter(({ fault }) => !fault);
      expect(differencesFrom((file, input) => output(file, [], input), defined)).toEqual([]);
    },
  );
});

test('every form does the same compiled as interpreted', () => {
  // A call after each instruction makes the next an entry point, so one region serves hundreds.
  const WFI = 0xd503_207f;
  const chosen = runs.filter((cases) => !cases[0].fault);
  const start = CODE + 0x2000;
  const program = Uint32Array.from(chosen.flatMap(([{ before }]) => [wordOf(before), WFI]));
  const twins = ['interpreter', 'eager'].map(
    (mode) => new Runner(mode, 0x2000 + program.byteLength + 16),
  );
  for (const { cpu } of twins) cpu.engine.ram.write(start, new Uint8Array(program.buffer));
  const differences = [];
  let compiled = 0;
  chosen.forEach((cases, i) => {
    const earlier = twins[1].cpu.engine.effort.compiled;
    // The first access only fills an inline cache.
    for (const { before } of [cases[0], ...cases]) {
      const [plain, fast] = twins.map((runner) => runner.run(before, start + 8 * i));
      differences.push(difference(before, fast.after, plain.after));
    }
    if (twins[1].cpu.engine.effort.compiled > earlier) compiled++;
  });
  expect(differences.filter(Boolean)).toEqual([]);
  // NaNs and a few rare operations are left to the interpreter.
  expect(compiled).toBeGreaterThan(0.95 * chosen.length);
});

test.skipIf(isProgramMissing(OBJDUMP))('the disassembler writes what objdump does', () => {
  const defined = words.filter(formOf);
  const listing = withFiles((path) => {
    writeFileSync(path('words'), Uint32Array.from(defined));
    return String(output(OBJDUMP, ['-D', '-b', 'binary', '-m', 'aarch64', path('words')]));
  });
  // Comments are dropped, and floats are written plainly.
  const plain = (text) =>
    text
      .replace(/\s*(\/\/.*)?$/, '')
      .replace('\t', ' ')
      .replace(/\d\.\d+e.\d+/, (float) =>
        Number.isInteger(+float) ? (+float).toFixed(1) : +float,
      );
  const theirs = [...listing.matchAll(/^ *\w+:\t\w+ \t(.*)/gm)].map(([, text]) => plain(text));
  const pairs = defined.map((word, i) => [disassemble(word, 4 * i), theirs[i]]);
  expect(pairs.filter(([ours, wanted]) => ours !== wanted)).toEqual([]);
});
