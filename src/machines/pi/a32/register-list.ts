/** The registers as a debugger shows and edits them. */
import { flagLetters } from '../arm/text.ts';
import type { RegisterValue } from '../cpu.ts';
import type { A32Core } from './core.ts';
import { MODE_NAMES, slotOf } from './modes.ts';
import { BANKS, NAMES, PC, PSR } from './registers.ts';

/** Those of the modes that programs commonly set up. */
const BANKED = ['usr', 'svc', 'irq', 'fiq'].flatMap((mode) => [`sp_${mode}`, `lr_${mode}`]);
const CONTROLS = ['sctlr', 'vbar', 'dfsr', 'dfar'];

/** The flags, the mode and the masks. */
function statusText(psr: number): string {
  const mode = MODE_NAMES.get(psr & PSR.mode) ?? 'no mode';
  return `${flagLetters('NZCV', psr >>> 28)} ${mode} ${flagLetters('IF', psr >> 6)}`;
}

export function listRegisters({ engine, modes, control }: A32Core): RegisterValue[] {
  const r = engine.view(Uint32Array, BANKS.r);
  const entry = (name: string, group: string, value: number): RegisterValue => ({
    name,
    group,
    bytes: 4,
    value: BigInt(value),
    ...(name.endsWith('psr') && { text: statusText(value) }),
  });
  return [
    ...NAMES.map((name, i) => entry(name, 'General', i === PC ? engine.pc : r[i])),
    entry('cpsr', 'General', modes.cpsr),
    entry('spsr', 'Banked', modes.spsr),
    ...BANKED.map((name) => entry(name, 'Banked', modes.read(slotOf(name)))),
    ...CONTROLS.map((name) => entry(name, 'System', control.read(name))),
  ];
}

/** What would stop the program is left out: Thumb, big-endian data, and the MMU with the rest of `sctlr`. */
export function setRegister(core: A32Core, name: string, value: number): boolean {
  const { engine, modes, control } = core;
  if (name === 'pc') engine.pc = value;
  else if (NAMES.includes(name)) engine.view(Uint32Array, BANKS.r)[NAMES.indexOf(name)] = value;
  else if (name === 'cpsr') modes.cpsr = value & ~(PSR.thumb | PSR.bigEndian);
  else if (name === 'spsr') modes.spsr = value;
  else if (BANKED.includes(name)) modes.write(slotOf(name), value);
  else if (CONTROLS.includes(name) && name !== 'sctlr') control.write(name, value);
  else return false;
  return true;
}
