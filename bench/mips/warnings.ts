import { spawnSync } from 'node:child_process';
import { printTable } from '../measure.ts';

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
  return [0, 1].map((side) => Math.min(...pairs.map((pair) => pair[side])));
}

/** `fib` takes 1.6 times as long for each step of its input. */
const JOBS = [
  { name: 'hello', input: '', runs: 9, warnings: 'start' },
  { name: 'fib', input: '37', runs: 3, warnings: 'start' },
  { name: 'fib', input: '41', runs: 2, warnings: 'start' },
  { name: 'fib', input: '28', runs: 1, warnings: 'all' },
];

export default async function benchmark(): Promise<void> {
  console.log('`dotcade run`, as the least CPU time of runs taken in turn:\n');
  printTable(
    JOBS.map(({ name, input, runs, warnings }) => {
      const [off, on] = compare(name, `${input}\n`, runs, warnings);
      return {
        Program: `${name} ${input}`.trim(),
        Checked: warnings,
        'ms with none': off,
        'ms with warnings': on,
        Ratio: on / off,
      };
    }),
  );
}
