import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';

export const COMPILER = 'aarch64-linux-gnu-gcc';
const BUILT = 'node_modules/.cache/bench-pi';
const FLAGS = '-g -ffreestanding -nostdlib -static -fno-pie -mstrict-align -fno-builtin';
const LINKING = '-Wl,-n,-T,link.ld,--build-id=none,--no-warn-rwx-segments';

/** Builds one of the files in programs/, and returns the path of its ELF file. */
export function build(
  source: string,
  level: string,
  macros: Record<string, string | number>,
): string {
  const folder = resolve(BUILT, [source, level, ...Object.values(macros)].join('-'));
  const elf = resolve(folder, 'kernel8.elf');
  const defines = Object.entries(macros).map(([name, value]) => `-D${name}=${value}`);
  const options = [...FLAGS.split(' '), LINKING, `-${level}`, ...defines];
  mkdirSync(folder, { recursive: true });
  execFileSync(COMPILER, [...options, 'start.s', `${source}.c`, '-o', elf], {
    cwd: 'bench/pi/programs',
  });
  return elf;
}
