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
import { FREESTANDING, GCC, LINK, OBJCOPY } from '../a64/tools.ts';
import { output, withFiles } from '../tools.ts';

export const noCompiler = isProgramMissing(GCC);
export const BASES = { pi3: '0x3f000000u', pi4: '0xfe000000u' };
const HERE = 'test/system/pi/board';

/** Gives kernel8.img and kernel8.elf. The source's first line is line 1 of main.c. */
export function build(source, { board = 'pi4', origin = 0x80000 } = {}) {
  return withFiles((path) => {
    writeFileSync(path('main.c'), source);
    const sections = '.text : { *(.text.boot) *(.text*) } .data : { *(.rodata* .data* .bss*) }';
    writeFileSync(
      path('link.ld'),
      `SECTIONS { . = ${origin}; ${sections} /DISCARD/ : { *(.eh*) } }`,
    );
    output(GCC, [
      ...[...FREESTANDING, ...LINK, '-g', '-w', `-DBASE=${BASES[board]}`, `-T${path('link.ld')}`],
      ...['-include', `${HERE}/pi.h`, `${HERE}/boot.s`, path('main.c'), '-o', path('kernel8.elf')],
    ]);
    output(OBJCOPY, ['-O', 'binary', path('kernel8.elf'), path('kernel8.img')]);
    const names = ['kernel8.img', 'kernel8.elf'];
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
