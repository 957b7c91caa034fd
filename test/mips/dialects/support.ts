import { diagnosticsOf } from '../../../src/core/diagnostic.ts';
import { folderOf } from '../../../src/core/files.ts';
import { valuesOf } from '../../../src/core/settings.ts';
import { loadMips } from '../../../src/machines/mips/program.ts';
import { filesOf } from '../../support/mips.ts';

/** Loads source in which ` / ` ends a line, since `;` is part of some dialects. */
export function load(source, path = 'lab.s') {
  return loadMips(folderOf(filesOf({ [path]: source.replaceAll(' / ', '\n') })), path);
}

export const call = (number) => `li $v0, ${number} / syscall`;
export const show = (register) => `move $a0, ${register} / ${call(1)} / li $a0, 32 / ${call(11)}`;
export const main = (body, data = '') => `.data / ${data} / .text / main: ${body} / ${call(10)}`;

/** Runs a program to its end. One that does not assemble has the status `refused`. */
export function run(source, set = {}, input = '') {
  const program = typeof source === 'string' ? load(source) : source;
  const settings = valuesOf(program.settings(set));
  const { dialect } = settings;
  try {
    const machine = program.start(settings, 1);
    machine.input({ type: 'text', text: input });
    machine.input({ type: 'eof' });
    machine.run(machine.ticksPerSecond);
    const { status, output, diagnostics, exitStatus } = machine;
    return { dialect, status, output: output.trimEnd(), diagnostics, exitStatus };
  } catch (error) {
    return { dialect, status: 'refused', diagnostics: diagnosticsOf(error) };
  }
}
