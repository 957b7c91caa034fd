import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../../../src/core/random.ts';
import { TABLES } from '../../../../src/machines/pi/a32/instructions/index.ts';
import { rotatedNumber } from '../../../../src/machines/pi/a32/instructions/shifter.ts';
import { isProgramMissing } from '../../../support/programs.ts';
import { output, withFiles } from '../tools.ts';
import { CASE_WORDS, CODE, canJudge, difference, NOP, Runner, UDF, wordsOf } from './cases.ts';
import { clang, noClang, onQemu, QEMU } from './tools.ts';
import { isCanonical, isGap, isPredictable, textOf, wordsOfEveryForm } from './words.ts';

/** A32_CASES=100 A32_SEED=7 looks much further. */
const CASES = Number(process.env.A32_CASES ?? 4);
const random = new Random(Number(process.env.A32_SEED ?? 1));

/** `mov r0, #1` under each condition. */
const CONDITIONAL = Array.from(
  { length: 14 * 10 },
  (_, i) => (((i % 14) << 28) | 0x3a0_0001) >>> 0,
);

describe.each([6, 7])('ARMv%i', (version) => {
  const table = TABLES[version];
  let cases = [];

  beforeAll(() => {
    const runner = new Runner(version, 'interpreter');
    const gaps = Array.from({ length: 3000 * CASES }, () => (random.bits(28) | 0xe000_0000) >>> 0);
    const words = [
      ...wordsOfEveryForm(random, CASES, isPredictable),
      ...CONDITIONAL,
      ...gaps.filter((word) => isGap(word)),
    ];
    cases = words
      .flatMap((word) => Array(table.formOf(word) ? 4 : 1).fill(word))
      .map((word) => runner.caseFor(word, random))
      .map((before) => ({ before, ...runner.run(before) }))
      .filter(canJudge);
  });

  test.skipIf(noClang || isProgramMissing(QEMU))(
    'every form does what QEMU does, and is undefined where it is there',
    () => {
      const input = Buffer.concat(cases.map(({ before }) => new Uint8Array(before.buffer)));
      const results = withFiles((path) => {
        const source = join(import.meta.dirname, 'judge.c');
        clang(6, '-O2', '-Wl,--image-base=0x5a000000', source, '-o', path('judge'));
        return new Uint32Array(new Uint8Array(onQemu(version, path('judge'), input)).buffer);
      });
      const differences = cases.flatMap(
        (each, i) => difference(each, results.subarray(i * CASE_WORDS, (i + 1) * CASE_WORDS)) ?? [],
      );
      expect(differences.slice(0, 10)).toEqual([]);
      const forms = new Set(cases.map(({ before }) => table.formOf(wordsOf(before)[1])));
      expect(forms.size).toBeGreaterThan(700);
    },
  );

  test('every form does the same compiled as interpreted', () => {
    // An undefined word after each pair makes the next an entry point, so one region serves many.
    // ARMv6 differs only in its accesses, and in its jumps.
    const isOwn = (word) => version === 7 || /\[|\{|^\w+ pc/.test(textOf(word));
    const byForm = new Map(
      cases
        .filter(({ before, fault }) => !fault && isOwn(wordsOf(before)[1]))
        .map(({ before }) => [table.formOf(wordsOf(before)[1]), before]),
    );
    const chosen = [...byForm.values()];
    const program = Uint32Array.from(chosen.flatMap((before) => [...wordsOf(before), UDF, NOP]));
    const start = CODE + 0x2000;
    const twins = ['interpreter', 'eager'].map((mode) => new Runner(version, mode));
    for (const { cpu } of twins) cpu.engine.ram.write(start, new Uint8Array(program.buffer));
    const { engine } = twins[1].cpu;
    let compiled = 0;
    const differences = chosen.flatMap((before, i) =>
      // The first access only fills an inline cache.
      [3, 3, 0].map((ignoredBits, turn) => {
        const earlier = engine.effort.compiled;
        const [plain, fast] = twins.map((each) => each.run(before, start + 16 * i, ignoredBits));
        if (turn === 1 && engine.effort.compiled >= earlier + 2) compiled++;
        return difference({ before, after: fast.after }, plain.after);
      }),
    );
    expect(differences.filter(Boolean).slice(0, 10)).toEqual([]);
    expect(compiled).toBeGreaterThan(0.85 * chosen.length);
  });
});

test.skipIf(isProgramMissing('llvm-mc'))('the disassembler writes what LLVM does', () => {
  // A few barriers and moves have other names in other versions of the architecture.
  const isShown = (word) =>
    isCanonical(word) && !/^\.inst|^d[ms]b.*(#|ld)|nzcv, fp[es][xi]/.test(textOf(word));
  const words = wordsOfEveryForm(random, CASES, isShown);
  const input = words.map((word) => `[${new Uint8Array(Uint32Array.of(word).buffer)}]`).join('\n');
  const args = [
    '--disassemble',
    '--show-encoding',
    '-triple=armv7',
    '-mcpu=cortex-a7',
    '--no-warn',
  ];
  const listing = String(
    output('sh', ['-c', `llvm-mc ${args.join(' ')} 2>/dev/null; true`], input),
  );
  const theirs = new Map(
    [...listing.matchAll(/^\t(.*?)\s*@ encoding: \[(.*)\]/gm)].map(([, text, bytes]) => [
      Buffer.from(bytes.split(',').map(Number)).readUInt32LE(),
      // LLVM spells out a rotation that is not the least one.
      text
        .replace('\t', ' ')
        .replace(
          /^((?!.?bf)\w+ .*)#(\d+), #(\d+)$/,
          (_, start, byte, by) => `${start}#${rotatedNumber(byte, by / 2)}`,
        ),
    ]),
  );
  const plain = (text) =>
    text
      .toLowerCase()
      .replace(/ @.*/, '')
      .replace(/, apsr$/, ', cpsr')
      .replace(/#?(0x[\da-f]+|(?<=#)-?[1-9]\d*)/g, (_, number) => `#${number >>> 0}`);
  const pairs = words
    .filter((word) => theirs.has(word))
    .map((word) => [plain(textOf(word, -8)), plain(theirs.get(word))]);
  expect(pairs.filter(([ours, wanted]) => ours !== wanted)).toEqual([]);
  expect(pairs.length).toBeGreaterThan(0.8 * words.length);
});
