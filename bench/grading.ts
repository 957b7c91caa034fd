/** Times the built command on a class. Memory is the resident size of it and its workers together. */
import { execFile } from 'node:child_process';
import { mkdtempSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface Graded {
  readonly submission: string;
  readonly checks: readonly { readonly name: string; readonly status: string }[];
}

interface Class {
  /** As the command names it, from a folder beside `submissions`. */
  readonly rubric: string;
  readonly size: number;
  isRight(row: Graded, index: number): boolean;
}

const run = promisify(execFile);
const SAMPLE_MS = 250;
const REPORTS = '--html report.html --csv grades.csv --junit junit.xml --gradescope results.zip';

/** Grades in a folder of its own, so that no build meets another's reports. */
export async function measure(
  cli: string,
  parent: string,
  { rubric, size, isRight }: Class,
): Promise<Record<string, number>> {
  const cwd = mkdtempSync(join(parent, 'reports-'));
  const started = performance.now();
  // The shell's `times` counts the workers too.
  const script = `"$0" "$1" check ${rubric} ../submissions --json ${REPORTS} && times >&2`;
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

/** Of a process and all that it has started. Pages that they share are counted for each. */
async function residentKilobytes(root: number): Promise<number> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const all = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const parent of family) for (const [pid, ppid] of all) if (ppid === parent) family.add(pid);
  return all.reduce((sum, [pid, , rss]) => sum + (family.has(pid) ? rss : 0), 0);
}
