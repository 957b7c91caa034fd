/**
 * Grades classes of Centipede zips with the built command, writing every report. DOTCADE_CLASSES
 * lists their sizes. Memory is the resident size of the command and its workers together.
 */
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { strToU8, zipSync } from 'fflate';
import { VARIANTS, type Variant } from '../test/check/variants.ts';
import { BUILDS } from './builds.ts';
import { printTable } from './measure.ts';

interface Graded {
  readonly submission: string;
  readonly checks: readonly { readonly name: string; readonly status: string }[];
}

const run = promisify(execFile);
const SIZES = (process.env.DOTCADE_CLASSES ?? '120 1200').split(/\D+/).map(Number);
const ALONE = ['the example', 'polling the clock', 'a tuned busy loop'];
const SAMPLE_MS = 250;
const REPORTS = '--html report.html --csv grades.csv --junit junit.xml --gradescope results.zip';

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
        rows.push({ Build: name, Submissions: String(size), ...(await measure(cli, cwd, size)) });
      }
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
  printTable(rows);
  printTable(BUILDS.map((build) => ({ Build: build.name, ...gradeAlone(build.cli) })));
}

/** One solution with the whole command to itself, start-up included. */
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
    return Object.fromEntries(ALONE.map((name) => [`Seconds for ${name}`, seconds(name)]));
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

/** Grades in a folder of its own, so that no build meets another's reports. */
async function measure(cli: string, parent: string, size: number): Promise<Record<string, number>> {
  const cwd = mkdtempSync(join(parent, 'reports-'));
  const started = performance.now();
  // The shell's `times` counts the workers too.
  const script = `"$0" "$1" check centipede ../submissions --json ${REPORTS} && times >&2`;
  const args = ['-c', script, process.execPath, cli];
  const grading = run('sh', args, { cwd, maxBuffer: 2 ** 28 });
  let peak = 0;
  while (!(await Promise.race([grading, setTimeout(SAMPLE_MS)]))) {
    peak = Math.max(peak, await residentKilobytes(grading.child.pid as number));
  }
  const seconds = (performance.now() - started) / 1000;
  const { stdout, stderr } = await grading;
  const times = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return {
    Seconds: seconds,
    'CPU seconds': times.reduce((sum, [, m, s]) => sum + 60 * Number(m) + Number(s), 0),
    'Peak MB': peak / 1024,
    'Page MB': statSync(join(cwd, 'report.html')).size / 2 ** 20,
    'Wrong rows': size - (JSON.parse(stdout) as Graded[]).filter(isRight).length,
  };
}

function isRight({ checks }: Graded, index: number): boolean {
  const work = student(index);
  const lost = checks.filter(({ status }) => status === 'failed').map(({ name }) => name);
  if (typeof work === 'string') return lost.length > 0;
  const ran = checks.some(({ status }) => status === 'passed');
  return ran && lost.toSorted().join() === work.loses.toSorted().join();
}

/** Of a process and all that it has started. Pages that they share are counted for each. */
async function residentKilobytes(root: number): Promise<number> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const all = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const parent of family) for (const [pid, ppid] of all) if (ppid === parent) family.add(pid);
  return all.reduce((sum, [pid, , rss]) => sum + (family.has(pid) ? rss : 0), 0);
}
