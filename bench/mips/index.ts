import { spawnSync } from 'node:child_process';
import { median, printTable } from '../measure.ts';

/** Each program reads a size and prints a checksum. The counts are those of MARS's `ic`. */
const PROGRAMS = [
  { name: 'fib', size: 30, checksum: '832040', instructions: 29_617_913 },
  { name: 'sieve', size: 2_000_000, checksum: '1179908154', instructions: 35_384_135 },
  { name: 'matmul', size: 160, checksum: '-21282259', instructions: 29_210_266 },
  { name: 'sort', size: 150_000, checksum: '1978371762', instructions: 25_643_766 },
  { name: 'blit', size: 2000, checksum: '1799197050', instructions: 29_298_020 },
];
const RUNS = 3;
const HELLO_RUNS = 9;

interface Timing {
  readonly elapsedMs: number;
  readonly cpuMs: number;
}

/** Times a whole process, start-up included, and checks what it prints. */
function time(command: readonly string[], name: string, input: string, expected: string): Timing {
  // The shell's `times` ends with the CPU time of its children.
  const script = ['-c', '"$@"; times >&2', 'sh', ...command, 'nc', `bench/mips/${name}.asm`];
  const start = performance.now();
  const { stdout, stderr } = spawnSync('sh', script, { input, encoding: 'utf8' });
  const elapsedMs = performance.now() - start;
  if (stdout.trim() !== expected) {
    throw new Error(`${command.join(' ')} printed "${stdout.trim()}" for ${name}.\n${stderr}`);
  }
  const [user, system] = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(-2)
    .map(([, minutes, seconds]) => 60_000 * Number(minutes) + 1000 * Number(seconds));
  return { elapsedMs, cpuMs: user + system };
}

/** The median for each command. They take turns, so that other load falls on all alike. */
function compare(
  commands: readonly (readonly string[])[],
  runs: number,
  run: (command: readonly string[]) => Timing,
): Timing[] {
  const rounds = Array.from({ length: runs }, () => commands.map(run));
  return commands.map((_, i) => ({
    elapsedMs: median(rounds.map((round) => round[i].elapsedMs)),
    cpuMs: median(rounds.map((round) => round[i].cpuMs)),
  }));
}

function columns([ours, mars]: readonly Timing[]): Record<string, number> {
  return {
    'Dotcade ms': ours.elapsedMs,
    'Dotcade CPU ms': ours.cpuMs,
    ...(mars && {
      'MARS ms': mars.elapsedMs,
      'MARS CPU ms': mars.cpuMs,
      'Times as fast': mars.elapsedMs / ours.elapsedMs,
      'By CPU time': mars.cpuMs / ours.cpuMs,
    }),
  };
}

export default async function mips(): Promise<void> {
  const jar = process.env.MARS_JAR;
  const commands = [[process.execPath, 'dist/cli.js', 'mars']];
  if (jar) commands.push(['java', '-jar', jar]);
  else console.log("MARS is left out. Set MARS_JAR to its jar's path to compare.\n");

  const hello = compare(commands, HELLO_RUNS, (each) => time(each, 'hello', '', 'hello, world'));
  const rows = PROGRAMS.map(({ name, size, checksum, instructions }) => ({
    Program: name,
    Instructions: instructions,
    ...columns(compare(commands, RUNS, (each) => time(each, name, `${size}\n`, checksum))),
  }));
  printTable([{ Program: 'hello', Instructions: 6, ...columns(hello) }, ...rows]);
}
