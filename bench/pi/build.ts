import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';

export type Board = 'pi1' | 'pi2' | 'pi3';

const BUILT = 'node_modules/.cache/bench-pi';
const FLAGS = '-g -ffreestanding -nostdlib -static -fno-pie -fno-builtin';
const A32 = 'clang --target=arm-none-eabi -marm -mfloat-abi=soft -fuse-ld=lld -w start32.S';
/** The compiler, and its options for each board. */
const COMMANDS: Readonly<Record<Board, string>> = {
  pi1: `${A32} -mcpu=arm1176jzf-s -DBASE=0x20000000ul`,
  pi2: `${A32} -mcpu=cortex-a7 -DBASE=0x3f000000ul`,
  pi3: 'aarch64-linux-gnu-gcc -mstrict-align -Wl,--no-warn-rwx-segments start.s -DBASE=0x3f000000ul',
};
const LINKING = '-Wl,-n,-T,link.ld,--build-id=none';

export const compilerFor = (board: Board): string => COMMANDS[board].split(' ')[0];

/** Builds one of the files in programs/, and returns the path of its ELF file. */
export function build(
  source: string,
  level: string,
  macros: Record<string, string | number>,
  board: Board = 'pi3',
): string {
  const folder = resolve(BUILT, [board, source, level, ...Object.values(macros)].join('-'));
  const elf = resolve(folder, board === 'pi3' ? 'kernel8.elf' : 'kernel.elf');
  const defines = Object.entries(macros).map(([name, value]) => `-D${name}=${value}`);
  const [compiler, ...options] = `${COMMANDS[board]} ${FLAGS} ${LINKING} -${level}`.split(' ');
  mkdirSync(folder, { recursive: true });
  execFileSync(compiler, [...options, ...defines, `${source}.c`, '-o', elf], {
    cwd: 'bench/pi/programs',
  });
  return elf;
}
