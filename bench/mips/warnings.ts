import { spawnSync } from 'node:child_process';
import { median, printTable } from '../measure.ts';
import { KERNELS } from './kernels.ts';

/** Has the command print its CPU time, in microseconds, as the last line of standard error. */
const REPORT_CPU = `data:text/javascript,process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  console.error(user + system);
})`;

function cpuMs(name: string, input: string, warnings: string): number {
  const command = ['dist/cli.js', 'run', `bench/mips/${name}.asm`, '--set', `warnings=${warnings}`];
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_CPU, ...command], {
    input,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
  return Number(stderr.trim().split('\n').at(-1)) / 1000;
}

function compare(name: string, input: string, runs: number, warnings: string): number[] {
  const pairs = Array.from({ length: runs }, () =>
    ['off', warnings].map((each) => cpuMs(name, input, each)),
  );
  return [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
}

export default async function benchmark(): Promise<void> {
  const kernels = KERNELS.filter(({ name }) => name === 'fib' || name === 'blit');
  const jobs = [
    { name: 'hello', input: '', instructions: 6, runs: 9, warnings: 'start' },
    ...kernels.map(({ name, long }) => ({ name, ...long, runs: 3, warnings: 'start' })),
    ...kernels.map(({ name, short }) => ({ name, ...short, runs: 1, warnings: 'all' })),
  ];
  console.log('`dotcade run`, as the median CPU time of runs taken in turn:\n');
  printTable(
    jobs.map(({ name, input, instructions, runs, warnings }) => {
      const [off, on] = compare(name, input, runs, warnings);
      return {
        Program: name,
        Instructions: instructions,
        Checked: warnings,
        'ms with none': off,
        'ms with warnings': on,
        Ratio: on / off,
      };
    }),
  );
}
