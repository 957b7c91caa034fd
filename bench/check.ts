/**
 * Grades classes of Centipede zips with the built command, writing every report. DOTCADE_CLASSES
 * lists their sizes.
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { VARIANTS, type Variant } from '../test/check/variants.ts';
import { BUILDS } from './builds.ts';
import { type Graded, measure } from './grading.ts';
import { median, printTable } from './measure.ts';

const SIZES = (process.env.DOTCADE_CLASSES ?? '120 1200').split(/\D+/).map(Number);
const ALONE = ['the example', 'polling the clock', 'a tuned busy loop'];

/** Each fails some check, and which is of no account here. */
const TROUBLE = [
  'main: j main',
  'main: addiu $t0, $t0, 1\nsw $t0, 0xffff0008\nj main',
  'main: li $v0, 1\nsyscall\nj main',
  'main: li $a0, 100000\nli $v0, 9\nsyscall\nsw $a0, ($v0)\nj main',
  'main: addd $t0, $t0, $t0',
];

/** Every variant, the troublemakers, and variants again up to 120. A larger class repeats these. */
function student(index: number): Variant | string {
  const place = index % 120;
  const spacing = 120 / TROUBLE.length;
  if (place % spacing === 0) return TROUBLE[place / spacing];
  return VARIANTS[(place - Math.ceil(place / spacing)) % VARIANTS.length];
}

export default async function benchmark(): Promise<void> {
  const rows = [];
  for (const size of SIZES) {
    const cwd = mkdtempSync(join(tmpdir(), 'dotcade-'));
    try {
      writeClass(join(cwd, 'submissions'), size);
      for (const { name, cli } of BUILDS) {
        rows.push({
          Build: name,
          Submissions: String(size),
          ...(await measure(cli, cwd, { rubric: 'centipede', size, isRight })),
        });
      }
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
  printTable(rows);
  printTable(BUILDS.map((build) => ({ Build: build.name, ...gradeAlone(build.cli) })));
}

/** One solution with the whole command to itself, start-up included, as the median of 3. */
function gradeAlone(cli: string): Record<string, number> {
  const cwd = mkdtempSync(join(tmpdir(), 'dotcade-'));
  const seconds = (name: string): number => {
    const { source } = VARIANTS.find((each) => each.name === name) as Variant;
    writeFileSync(join(cwd, 'centipede.asm'), source);
    const started = performance.now();
    execFileSync(process.execPath, [cli, 'check', 'centipede', 'centipede.asm'], {
      cwd,
      stdio: 'ignore',
    });
    return (performance.now() - started) / 1000;
  };
  try {
    return Object.fromEntries(
      ALONE.map((name) => [`Seconds for ${name}`, median([1, 2, 3].map(() => seconds(name)))]),
    );
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function writeClass(folder: string, size: number): void {
  mkdirSync(folder);
  for (let i = 0; i < size; i++) {
    const work = student(i);
    const files = {
      'project2/centipede.asm': strToU8(`# ${i}\n${typeof work === 'string' ? work : work.source}`),
      'project2/README.txt': strToU8(`Student ${i}\r\n`),
      '__MACOSX/project2/._centipede.asm': new Uint8Array(200),
    };
    writeFileSync(join(folder, `student${i}-project2.zip`), zipSync(files));
  }
}

function isRight({ checks }: Graded, index: number): boolean {
  const work = student(index);
  const lost = checks.filter(({ status }) => status === 'failed').map(({ name }) => name);
  if (typeof work === 'string') return lost.length > 0;
  // A submission that needs another dialect than the rest of its class is left pending.
  if (work.name === 'the Pitt dialect') return lost.length === 0;
  const ran = checks.some(({ status }) => status === 'passed');
  return ran && lost.toSorted().join() === work.loses.toSorted().join();
}
