/** A program's variables: typed by DWARF, or else guessed from their symbols and source. */
import type { ValueFormat } from '../../../debug/api.ts';
import type { DataSymbol, DataType } from '../../../debug/target.ts';
import type { PiCpu } from '../cpu.ts';
import { REGISTERS, SPACE } from '../edit.ts';
import type { DwarfLocation, DwarfVariable, NamedRange } from '../elf/index.ts';
import type { PiCode } from './code.ts';
import type { StackFrame } from './stack-frame.ts';

/** Of a variable that is not in memory, no more than this is read. */
const MAX_BYTES = 256;

const DIRECTIVE = /^[ \t]*([\w.$]+):\s*\.(\w+)/gm;
const UNITS: readonly (readonly [RegExp, number, ValueFormat])[] = [
  [/^(ascii|asciz|string)$/, 1, 'text'],
  [/^byte$/, 1, 'unsigned'],
  [/^(hword|short|2byte)$/, 2, 'signed'],
  [/^(word|int|long|4byte)$/, 4, 'signed'],
  [/^(dword|xword|quad|8byte)$/, 8, 'signed'],
  [/^(float|single)$/, 4, 'float'],
  [/^double$/, 8, 'float'],
];

export function globalsOf({ info, sources }: PiCode): DataSymbol[] {
  if (!info) return [];
  const typed = new Map<number, DataSymbol>();
  for (const { name, type, pieces } of info.globals) {
    const location = pieces.length === 1 ? pieces[0].location : undefined;
    // The linker leaves a variable that it has discarded at address 0.
    if (location?.kind !== 'memory' || location.address === 0) continue;
    typed.set(location.address, { name, type, space: SPACE, address: location.address });
  }
  const directives = new Map(
    [...sources]
      .filter(([path]) => !/\.(c|h|cpp)$/i.test(path))
      .flatMap(([, text]) => [...text.matchAll(DIRECTIVE)])
      .map(([, label, directive]) => [label, directive.toLowerCase()]),
  );
  const guessed = info.symbols.named
    .filter(({ start }) => !typed.has(start) && !info.symbols.isCode(start))
    // These are a linker's marks, and the static variables of functions.
    .filter(({ symbol }) => symbol.size > 0 || !symbol.name.startsWith('_'))
    .filter(({ symbol }) => info.functions.length === 0 || !symbol.name.includes('.'))
    .map((named) => {
      const { name, address } = named.symbol;
      return { name, address, space: SPACE, type: guessType(named, directives.get(name)) };
    });
  // A game's constant pictures would otherwise come before all of its state.
  const isConstant = ({ address }: DataSymbol): number =>
    Number(info.symbols.at(address)?.symbol.section?.writable === false);
  return [...typed.values(), ...guessed].sort(
    (a, b) => isConstant(a) - isConstant(b) || a.address - b.address,
  );
}

function guessType({ start, end, symbol }: NamedRange, directive = ''): DataType {
  const room = end - start;
  const plain = [1, 2, 8].includes(symbol.size) ? symbol.size : room % 4 || start % 4 ? 1 : 4;
  const unit = UNITS.find(([names]) => names.test(directive));
  const [, size, format] = unit ?? [undefined, plain, plain === 8 ? 'hex' : 'signed'];
  const element = { name: unit ? `.${directive}` : `${size} bytes`, size, format };
  const count = Math.floor(room / size);
  if (count < 2 && format !== 'text') return element;
  const name = unit ? `.${directive} × ${count}` : `${room} bytes`;
  return { name, size: count * size, element, ...(format === 'text' && { format }) };
}

/** `level` is a place in `code.statementsAt`, which has one for each inlined call. */
export function localsOf(cpu: PiCpu, code: PiCode, frame: StackFrame, level: number): DataSymbol[] {
  const { site } = frame;
  const variables = code.info?.localsAt(site, code.statementsAt(site)[level]?.level ?? 0, frame);
  return (variables ?? []).map(({ name, type, pieces }) => {
    const symbol = { name, type, local: true };
    const only = pieces.length === 1 && !pieces[0].size ? pieces[0].location : undefined;
    if (only?.kind === 'memory') return { ...symbol, space: SPACE, address: only.address };
    const bytes = bytesOf(pieces, Math.min(type.size, MAX_BYTES), frame);
    const register = only?.kind === 'register' && code.flow.cpu.dwarfRegisters[only.number];
    const index = register ? cpu.registers().findIndex((each) => each.name === register) : -1;
    const isEditable = index >= 0 && frame.isInnermost;
    return { ...symbol, space: isEditable ? REGISTERS : '', address: index, bytes };
  });
}

function bytesOf(
  pieces: DwarfVariable['pieces'],
  total: number,
  frame: StackFrame,
): (number | undefined)[] {
  const read = (location: DwarfLocation | undefined, size: number): bigint | undefined => {
    if (location?.kind === 'memory') return frame.load(location.address, size);
    return location?.kind === 'register' ? frame.register(location.number) : location?.value;
  };
  return pieces.flatMap(({ location, size = total }) => {
    const length = Math.min(size, total);
    const value = read(location, length);
    return Array.from({ length }, (_, i) =>
      value === undefined ? undefined : Number((value >> BigInt(8 * i)) & 0xffn),
    );
  });
}
