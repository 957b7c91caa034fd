/** Dotcade and its peers as whole processes, timed from outside. */
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILDS } from '../builds.ts';
import type { Run } from './kernels.ts';

export interface Simulator {
  readonly name: string;
  readonly size: 'short' | 'long';
  /** Slow ones vary little, and take most of the benchmark's time. */
  readonly runs: number;
  command(program: string): string[];
}

export interface Timing {
  readonly elapsedMs: number;
  readonly cpuMs: number;
}

const pathOf = (program: string): string => `bench/mips/${program}.asm`;
const isInstalled = (tool: string): boolean =>
  spawnSync('sh', ['-c', 'command -v "$1"', 'sh', tool]).status === 0;

export const [DOTCADE, ...PEER_BUILDS] = BUILDS.map(
  ({ name, cli }): Simulator => ({
    name,
    size: 'long',
    runs: 5,
    command: (program) => [process.execPath, cli, 'mars', 'nc', pathOf(program)],
  }),
);

/** Those that are here, with a word about each that is not. `scratch` is a folder to build in. */
export function findPeers(scratch: string): Simulator[] {
  const jar = process.env.MARS_JAR;
  const peers: [Simulator, unknown, string][] = [
    [
      {
        name: 'MARS',
        size: 'short',
        runs: 3,
        command: (it) => ['java', '-jar', `${jar}`, 'nc', pathOf(it)],
      },
      jar,
      "Set MARS_JAR to its jar's path",
    ],
    [
      {
        name: 'SPIM',
        size: 'short',
        runs: 1,
        command: (it) => ['spim', '-ldata', '8000000', '-file', pathOf(it)],
      },
      isInstalled('spim'),
      'Install spim',
    ],
    [
      {
        name: 'QEMU',
        size: 'long',
        runs: 5,
        command: (it) => ['qemu-mipsel', buildForLinux(it, scratch)],
      },
      isInstalled('qemu-mipsel') && isInstalled('mipsel-linux-gnu-as'),
      'Install qemu-user and binutils-mipsel-linux-gnu',
    ],
  ];
  return peers.flatMap(([peer, present, remedy]) => {
    if (!present) console.log(`${peer.name} is left out. ${remedy} to compare.\n`);
    return present ? [peer] : [];
  });
}

/** QEMU runs no MARS program, so GNU's tools build the same source on top of linux.s. */
function buildForLinux(program: string, scratch: string): string {
  const source = readFileSync(pathOf(program), 'utf8')
    .replace(/\bsyscall\b/g, 'la $k0, mars_call; jalr $k1, $k0')
    // To GNU as, a division with two operands is a macro that replaces the first.
    .replace(/\b(divu?) (\$\w+, \$\w+)$/gm, '$1 $zero, $2');
  const path = join(scratch, program);
  writeFileSync(`${path}.s`, `${readFileSync('bench/mips/linux.s', 'utf8')}${source}`);
  execFileSync('mipsel-linux-gnu-as', ['-mips32r2', '-O2', '-o', `${path}.o`, `${path}.s`]);
  execFileSync('mipsel-linux-gnu-ld', ['-e', 'main', '-o', path, `${path}.o`]);
  return path;
}

/** Times a whole process, start-up included, and checks the last line that it prints. */
export function time(
  command: readonly string[],
  { input, checksum }: Omit<Run, 'instructions'>,
): Timing {
  // The shell's `times` ends with the CPU time of its children.
  const script = ['-c', '"$@"; times >&2', 'bash', ...command];
  const start = performance.now();
  const { stdout, stderr } = spawnSync('bash', script, { input, encoding: 'utf8' });
  const elapsedMs = performance.now() - start;
  if (stdout.trim().split('\n').at(-1) !== checksum) {
    throw new Error(`${command.join(' ')} printed "${stdout.trim()}", not ${checksum}.\n${stderr}`);
  }
  const [user, system] = [...stderr.matchAll(/(\d+)m(\d+)[.,](\d+)s/g)]
    .slice(-2)
    .map(
      ([, minutes, whole, part]) => 60_000 * Number(minutes) + 1000 * Number(`${whole}.${part}`),
    );
  return { elapsedMs, cpuMs: user + system };
}
