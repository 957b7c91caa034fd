/** The registers as a debugger shows and edits them. */
import { showNumber } from '../../../debug/values.ts';
import type { Engine } from '../../../engine/index.ts';
import { flagLetters } from '../arm/text.ts';
import type { RegisterValue } from '../cpu.ts';
import { range } from './instructions/lanes.ts';
import { BANKS, SP, ZERO } from './registers.ts';
import type { SystemState } from './system-state.ts';

export const GENERAL_NAMES = range(ZERO + 1).map((i) => (i === ZERO ? 'sp' : `x${i}`));
export const VECTOR_NAMES = range(32).map((i) => `v${i}`);
const slotOf = (number: number): number => (number === ZERO ? SP : number);

/** A vector register usually holds one scalar, and zeros above it tell of which size. */
function floatText(value: bigint): string | undefined {
  return value >> 64n ? undefined : showNumber(value, value >> 32n ? 8 : 4, 'float');
}

export function listRegisters(engine: Engine, system: SystemState): RegisterValue[] {
  const [x, v] = [BANKS.x, BANKS.v].map((bank) => engine.view(BigUint64Array, bank));
  const general = (name: string, value: bigint): RegisterValue => ({
    name,
    group: 'General',
    bytes: 8,
    value,
  });
  const read = (name: string, group: string, bytes = 8): RegisterValue => ({
    name,
    group,
    bytes,
    value: system.read(name),
  });
  const banked = ['vbar', 'elr', 'spsr', 'esr', 'far'].map(
    (name) => `${name}_el${system.level || 1}`,
  );
  return [
    ...GENERAL_NAMES.map((name, i) => general(name, x[slotOf(i)])),
    general('pc', BigInt(engine.pc)),
    { ...read('nzcv', 'General', 4), text: flagLetters('NZCV', system.read('nzcv') >> 28n) },
    ...VECTOR_NAMES.map((name, i) => {
      const value = (v[2 * i + 1] << 64n) | v[2 * i];
      return { name, group: 'Floating point', bytes: 16, value, text: floatText(value) };
    }),
    read('fpcr', 'Floating point', 4),
    { ...read('currentel', 'System', 4), text: `EL${system.level}` },
    { ...read('daif', 'System', 4), text: flagLetters('DAIF', system.read('daif') >> 6n) },
    ...banked.map((name) => read(name, 'System')),
  ];
}

export function setRegister(
  engine: Engine,
  system: SystemState,
  name: string,
  value: bigint,
): boolean {
  if (name === 'currentel' || !listRegisters(engine, system).some((each) => each.name === name))
    return false;
  const [general, vector] = [GENERAL_NAMES.indexOf(name), VECTOR_NAMES.indexOf(name)];
  if (general >= 0) engine.view(BigUint64Array, BANKS.x)[slotOf(general)] = value;
  else if (vector >= 0) engine.view(BigUint64Array, BANKS.v).set([value, value >> 64n], 2 * vector);
  else if (name === 'pc') engine.pc = Number(BigInt.asUintN(32, value));
  else system.write(name, value);
  return true;
}
