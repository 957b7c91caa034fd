/**
 * Grades a large class on a lab of ten cases in YAML, writing every report. DOTCADE_CLASSES lists
 * the sizes. Seven cases run the whole program, and three call its function.
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Graded, measure } from './grading.ts';
import { printTable } from './measure.ts';

const SIZES = (process.env.DOTCADE_CLASSES ?? '1000').split(/\D+/).map(Number);
const SOLUTION = readFileSync('starters/lab/solution.asm', 'utf8');
const INPUTS = [[], [5], [1, 2], [3, 4, 5], [-7, 3], [0, 0, 0], [...Array(100).keys()]];
const RUBRIC = `solution: solution.asm
limits: { instructions: 1000000 }
defaults: { match: loose }
checks:
  - folder: tests
  - { name: array, call: sum, args: [[10, -3, 35], 3], returns: 42, strayStores: false }
  - { name: empty, call: sum, args: [[], 0], returns: 0, convention: true }
  - { name: part, call: sum, args: [[1, 2, 3], 2], returns: solution, visibility: after_published }
`;

/** Each is a change to the solution, with the number of cases that it fails. The rest of 20 are right. */
const MISTAKES: readonly (readonly [from: string, to: string, fails: number])[] = [
  ['lw      $t0', 'lhu     $t0', 2],
  ['lw      $t0', 'lbu     $t0', 2],
  ['"Sum: "', '"Total: "', 7],
  ['sum:    li      $v0, 0', 'sum:', 8],
  ['j       next', 'j       done', 6],
  ['addiu   $a1, $a1, -1', 'addiu   $a0, $a0, -4', 8],
  ['jal     sum', 'jal     summ', 10],
];

export default async function benchmark(): Promise<void> {
  const rows = [];
  for (const size of SIZES) {
    const cwd = mkdtempSync(join(tmpdir(), 'dotcade-'));
    try {
      writeLab(cwd, size);
      const figures = await measure(resolve('dist/cli.js'), cwd, {
        rubric: '../rubric.yaml',
        size,
        isRight,
      });
      rows.push({ Submissions: String(size), ...figures });
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
  printTable(rows);
}

function writeLab(folder: string, size: number): void {
  const write = (path: string, text: string): void => writeFileSync(join(folder, path), text);
  for (const name of ['tests', 'submissions']) mkdirSync(join(folder, name));
  write('rubric.yaml', RUBRIC);
  write('solution.asm', SOLUTION);
  for (const [i, numbers] of INPUTS.entries()) {
    write(`tests/${i}.in`, [numbers.length, ...numbers].join('\n'));
    write(`tests/${i}.out`, `Sum: ${numbers.reduce((sum, each) => sum + each, 0)}\n`);
  }
  for (let i = 0; i < size; i++) {
    const [from = '', to = ''] = MISTAKES[i % 20] ?? [];
    // No two students' machine code is the same.
    const own = `unused: li $t0, ${i}\n`;
    write(`submissions/student${i}-lab1.asm`, SOLUTION.replace(from, () => to) + own);
  }
}

function isRight({ checks }: Graded, index: number): boolean {
  const [, , fails = 0] = MISTAKES[index % 20] ?? [];
  const count = (wanted: string): number => checks.filter(({ status }) => status === wanted).length;
  return count('failed') === fails && count('passed') === 10 - fails;
}
