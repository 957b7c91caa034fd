import type { Rom } from '../cpu/rom.ts';
import { decode } from '../instructions.ts';
import type { CVariable, Mcs51DebugInfo } from './debug-info.ts';

/** Bits from here on are in registers. */
const RAM_BITS = 0x80;

interface Use {
  readonly address: number;
  readonly words: readonly string[];
  readonly bits: readonly number[];
}

/**
 * SDCC's linker leaves the addresses of `__bit` variables out of the debug file. Each is taken to be
 * the one bit that the code of every line with its name touches, and is dropped if that is in doubt.
 */
export function placeBits(info: Mcs51DebugInfo, rom: Rom): Mcs51DebugInfo {
  const uses = usesOf(info, rom);
  const place = (variables: readonly CVariable[], from: number, to: number): CVariable[] =>
    variables.flatMap((variable) => {
      if (!Number.isNaN(variable.address)) return variable;
      const [first, ...others] = uses.filter(
        ({ address, words }) => address >= from && address <= to && words.includes(variable.name),
      );
      const shared = first?.bits.filter((bit) => others.every(({ bits }) => bits.includes(bit)));
      return shared?.length === 1 ? { ...variable, address: shared[0] } : [];
    });
  return {
    ...info,
    globals: place(info.globals, 0, rom.bytes.length),
    functions: info.functions.map((each) => ({
      ...each,
      locals: place(each.locals, each.start, each.last),
    })),
  };
}

function usesOf({ lines, sources, functions }: Mcs51DebugInfo, { bytes }: Rom): Use[] {
  const texts = new Map([...sources].map(([file, text]) => [file, text.split(/\r\n?|\n/)]));
  return [...lines].flatMap(([address, { file, line }]) => {
    const end =
      functions.find(({ start, last }) => address >= start && address <= last)?.last ?? -1;
    const bits = new Set<number>();
    for (let at = address; at <= end && (at === address || !lines.has(at)); ) {
      const { operands, length } = decode(bytes[at]);
      for (const { kind, offset } of operands) {
        if (kind.endsWith('bit') && bytes[at + offset] < RAM_BITS) bits.add(bytes[at + offset]);
      }
      at += length;
    }
    const text = texts.get(file)?.[line - 1]?.replace(/\/\/.*|\/\*.*?(\*\/|$)/g, '') ?? '';
    return bits.size > 0 ? { address, words: text.match(/\w+/g) ?? [], bits: [...bits] } : [];
  });
}
