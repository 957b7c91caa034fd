/** Builds small C programs for the Pi, and runs them. */
import { readFileSync, writeFileSync } from 'node:fs';
import { folderOf } from '../../../../src/core/files.ts';
import { parseKeyScript } from '../../../../src/core/key-script.ts';
import { msToTicks } from '../../../../src/core/machine.ts';
import { Player } from '../../../../src/core/player.ts';
import { startProgram } from '../../../../src/core/program.ts';
import { valuesOf } from '../../../../src/core/settings.ts';
import { loadPi } from '../../../../src/machines/pi/program.ts';
import { isProgramMissing } from '../../../support/programs.ts';
import { clang } from '../a32/tools.ts';
import { FREESTANDING, GCC, LINK, OBJCOPY } from '../a64/tools.ts';
import { output, withFiles } from '../tools.ts';

export const noCompiler = isProgramMissing(GCC);
export const BASES = {
  pi1: '0x20000000u',
  pi2: '0x3f000000u',
  pi3: '0x3f000000u',
  pi4: '0xfe000000u',
};
const HERE = 'test/system/pi/board';

/** Gives kernel8.img and kernel8.elf, or for 32 bits kernel.img and kernel.elf. The source is main.c. */
export function build(
  source,
  { board = 'pi4', bits = board < 'pi3' ? 32 : 64, origin = bits === 32 ? 0x8000 : 0x80000 } = {},
) {
  const [image, elf] = ['img', 'elf'].map((type) => `kernel${bits === 32 ? '' : 8}.${type}`);
  return withFiles((path) => {
    writeFileSync(path('main.c'), source);
    const sections = '.text : { *(.text.boot) *(.text*) } .data : { *(.rodata* .data* .bss*) }';
    writeFileSync(
      path('link.ld'),
      `SECTIONS { . = ${origin}; ${sections} /DISCARD/ : { *(.eh* .ARM.exidx*) } }`,
    );
    const options = [
      ...['-g', '-w', `-DBASE=${BASES[board]}`, `-T${path('link.ld')}`],
      ...['-include', `${HERE}/pi.h`, path('main.c'), '-o', path(elf)],
    ];
    // Optimising spares a Pi 1 the library that divides.
    if (bits === 32)
      clang(board === 'pi1' ? 6 : 7, '-O1', '-Wl,-n', `${HERE}/boot32.s`, ...options);
    else output(GCC, [...FREESTANDING, ...LINK, `${HERE}/boot.s`, ...options]);
    output(bits === 32 ? 'llvm-objcopy' : OBJCOPY, ['-O', 'binary', path(elf), path(image)]);
    const names = [image, elf];
    return Object.fromEntries(names.map((name) => [name, readFileSync(path(name))]));
  });
}

export const folderWith = (files) =>
  folderOf(new Map(Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes)])));

export const programOf = (source, options) => loadPi(folderWith(build(source, options)));

export const settingsOf = (program, choices = {}) => valuesOf(program.settings(choices));

export function play(program, { ms = 300, keys = '', choices = {}, seed = 1 } = {}) {
  const machine = startProgram(program, choices, seed);
  const script = parseKeyScript(keys, machine.controls);
  new Player(machine, { script }).run(msToTicks(machine, ms));
  return machine;
}

export const run = (source, options) => play(programOf(source, options), options);

/** Prints the pad's buttons whenever they change. */
export const padProgram = (latch, data, clock) => `void main() {
  make_output(${latch}); make_output(${clock});
  for (u32 last = 0;; wait(16000)) {
    u32 held = read_pad(${latch}, ${data}, ${clock});
    if (held != last) show(last = held);
  }
}`;

/** Changes the corner dot and undoes that at once, on line 6. It then draws near the dot for ever. */
export const UNDONE_CHANGE = `void main() {
  volatile u32 *fb = screen(32);
  fb[0] = 1;
  wait(50000);
  fb[0] = 2;
  fb[0] = 1;
  for (u32 hash = 1;; hash = hash * 31 + (hash >> 7)) fb[9] = hash;
}`;
