import type { RegisterView } from '../../../debug/api.ts';
import type { Address, DataSymbol, TargetMemory } from '../../../debug/target.ts';
import { parseInteger } from '../../../debug/values.ts';
import type { Chip } from '../cpu/chip.ts';
import { ACC, B, BIT_NAMES, byteOfBit, DPH, DPL, hex, PSW, SFR_NAMES, SP } from '../cpu/sfr.ts';
import { directAddress } from './accesses.ts';
import type { Mcs51Code } from './code.ts';
import type { CVariable, Mcs51DebugInfo } from './debug-info.ts';

/** The letters before an address, as Keil's debugger has them. `d:` is RAM or a register. */
const PREFIXES: Readonly<Record<string, string>> = { i: 'ram', x: 'xram', c: 'code', b: 'bit' };
const MAIN_REGISTERS = [ACC, B, PSW, SP, DPL, DPH];
const PUSH = 0xc0;
const MOV_DIRECT = 0x85;

export function memoryOf(chip: Chip, code: Mcs51Code, info: Mcs51DebugInfo): TargetMemory {
  const isRegister = ({ space, address }: Address): boolean =>
    space === 'sfr' || (space === 'bit' && address >= 0x80);
  const order = ['ram', 'bit', 'xram', 'code'];
  const read = (space: string, address: number): number | undefined => {
    if (space === 'ram') return chip.ram[address];
    if (space === 'sfr') return address >= 0x80 ? chip.sfr[address] : undefined;
    if (space === 'xram') return chip.xram.memoryAt(address)[address];
    if (space === 'code') return code.rom.bytes[address];
    if (address < 0 || address > 0xff) return undefined;
    const byte = directAddress(byteOfBit(address));
    return ((read(byte.space, byte.address) ?? 0) >> (address & 7)) & 1;
  };
  return {
    wordSize: 1,
    addressBits: 16,
    regions: [
      { name: 'RAM', at: 'i:0' },
      { name: 'Stack', at: '@SP-7' },
      { name: 'Registers', at: 'd:0x80' },
      ...(read('xram', 0) === undefined ? [] : [{ name: 'External RAM', at: 'x:0' }]),
      { name: 'Code', at: 'c:0' },
    ],
    globals: info.globals
      .filter((each) => !isRegister(each))
      .sort((a, b) => order.indexOf(a.space) - order.indexOf(b.space) || a.address - b.address),
    locals: () => localsOf(chip, code),
    locate: (text) =>
      info.globals.find(({ name }) =>
        info.assembled ? name.toUpperCase() === text.toUpperCase() : name === text,
      ) ?? locate(chip, text),
    name({ space, address }) {
      const letter = Object.keys(PREFIXES).find((each) => PREFIXES[each] === space) ?? 'd';
      return `${letter}:${hex(Math.max(0, address), space === 'xram' || space === 'code' ? 4 : 2)}`;
    },
    read,
    isEditable: ({ space, address, size }) =>
      space !== 'code' &&
      [address, address + size - 1].every((at) => read(space, at) !== undefined),
  };
}

function locate({ sfr, ram }: Chip, text: string): Address | undefined {
  const name = text.toUpperCase();
  const bank = sfr[PSW] & 0x18;
  const named = (names: ReadonlyMap<number, string>): number | undefined =>
    [...names].find(([, each]) => each === name)?.[0];
  const register = { A: ACC, DPTR: DPL }[name] ?? named(SFR_NAMES);
  const bit = named(BIT_NAMES);
  const pointed = { '@SP': sfr[SP], '@R0': ram[bank], '@R1': ram[bank + 1] }[name];
  if (register !== undefined) return { space: 'sfr', address: register };
  if (bit !== undefined) return { space: 'bit', address: bit };
  if (pointed !== undefined) return { space: 'ram', address: pointed };
  if (/^R[0-7]$/.test(name)) return { space: 'ram', address: bank + Number(name[1]) };
  if (name === '@DPTR') return { space: 'xram', address: (sfr[DPH] << 8) | sfr[DPL] };

  const [, letter, digits] = /^(?:([dixcb]):)?(.*)$/.exec(text.toLowerCase()) ?? [];
  const address = parseInteger(digits ?? '');
  if (address === undefined) return undefined;
  if (letter === 'd' || (!letter && address <= 0xff)) return directAddress(address);
  return { space: PREFIXES[letter] ?? 'xram', address };
}

function localsOf(chip: Chip, code: Mcs51Code): DataSymbol[] {
  const { start = 0, locals = [] } = code.functionAt(chip.pc) ?? {};
  const { bytes } = code.rom;
  const bank = chip.sfr[PSW] & 0x18;
  // A reentrant function begins by saving the frame pointer and setting it to SP.
  const hasFrame =
    bytes[start] === PUSH && bytes[start + 2] === MOV_DIRECT && bytes[start + 3] === SP;
  const frame =
    chip.pc < start + 5 ? chip.sfr[SP] + Number(chip.pc === start) : chip.ram[bytes[start + 1]];
  return locals.flatMap(({ registers, ...variable }: CVariable): DataSymbol[] => {
    const local = { ...variable, local: true };
    if (variable.space === 'stack') {
      return hasFrame ? [{ ...local, space: 'ram', address: frame + variable.address }] : [];
    }
    if (!registers) return [local];
    const scattered = registers.map((number) => bank + number);
    const isRun = scattered.every((address, i) => address === scattered[0] + i);
    const name = `${variable.type.name} in ${registers.map((number) => `R${number}`).join(' ')}`;
    const type = { ...variable.type, name };
    return [{ ...local, type, address: scattered[0], ...(!isRun && { scattered }) }];
  });
}

export function registersOf(chip: Chip, code: Mcs51Code): Omit<RegisterView, 'changed'>[] {
  const { sfr, ram, pc } = chip;
  const bank = sfr[PSW] & 0x18;
  const register = (
    group: string,
    name: string,
    [space, address, size, value]: readonly [string, number, number, number],
    text = String(value),
  ): Omit<RegisterView, 'changed'> => {
    const cell = { space, address, size };
    return { name, group, hex: hex(value, 2 * size), text, cell, format: 'unsigned' };
  };
  const special = (group: string, address: number, name = SFR_NAMES.get(address) ?? '') => {
    const value = sfr[address];
    const bits = [7, 6, 5, 4, 3, 2, 1, 0].filter((bit) => value & (1 << bit));
    const flags = bits.flatMap((bit) => BIT_NAMES.get(address + bit) ?? []).join(' ');
    const hasFlags = address % 8 === 0 && BIT_NAMES.has(address);
    const isPort = /^P\d$/.test(name);
    const text = hasFlags ? flags : isPort ? value.toString(2).padStart(8, '0') : undefined;
    return register(group, name, ['sfr', address, 1, value], text);
  };
  const others = [...SFR_NAMES.keys()].filter((address) => !MAIN_REGISTERS.includes(address));
  const isPort = (address: number): boolean => /^P\d$/.test(SFR_NAMES.get(address) ?? '');
  return [
    special('Registers', ACC, 'A'),
    ...[B, PSW, SP].map((address) => special('Registers', address)),
    register('Registers', 'DPTR', ['sfr', DPL, 2, (sfr[DPH] << 8) | sfr[DPL]]),
    register('Registers', 'PC', ['pc', 0, 2, pc], code.functionAt(pc)?.name),
    ...Array.from({ length: 8 }, (_, i) =>
      register('Registers', `R${i}`, ['ram', bank + i, 1, ram[bank + i]]),
    ),
    ...others.filter(isPort).map((address) => special('Port latches', address)),
    ...others.filter((each) => !isPort(each)).map((address) => special('Peripherals', address)),
  ];
}
