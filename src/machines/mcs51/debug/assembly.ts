/** What the debugger learns from the assembler: lines, labels and variables. */
import type { SourceLine } from '../../../debug/api.ts';
import type { DataType, Statement } from '../../../debug/target.ts';
import type { AssemblySymbol, Mcs51Assembly, SourcePlace } from '../assembler/assembly.ts';
import { directAddress } from './accesses.ts';
import type { CVariable, Mcs51DebugInfo } from './debug-info.ts';

const BYTE: DataType = { name: 'byte', size: 1, format: 'unsigned' };
const BIT: DataType = { ...BYTE, name: 'bit' };

export function debugInfoOf({ lines, symbols, sources }: Mcs51Assembly): Mcs51DebugInfo {
  const statements = new Map<number, Statement[]>();
  let before: SourcePlace[] = [];
  for (const { address, place } of lines.filter(({ isInstruction }) => isInstruction)) {
    const chain: SourcePlace[] = [];
    for (let each: SourcePlace | undefined = place; each; each = each.caller) chain.unshift(each);
    statements.set(
      address,
      chain.map((each, i) => ({ file: each.file, line: each.line, first: each !== before[i] })),
    );
    before = chain;
  }
  const isCodeLabel = ({ kind, space, number, size, name }: AssemblySymbol): boolean =>
    kind === 'label' &&
    space === 'code' &&
    !size &&
    statements.has(number) &&
    !name.startsWith('??');
  const labels = new Map(
    symbols
      .filter(isCodeLabel)
      .map(({ number, name }) => [number, name] as const)
      .reverse(),
  );
  const ownLines = [...statements].map(
    ([address, chain]) => [address, chain.at(-1) as SourceLine] as const,
  );
  return {
    sources,
    lines: new Map(ownLines),
    functions: [],
    globals: symbols.flatMap(variableOf),
    assembled: { statements, labels },
  };
}

/** A constant is a variable only if some instruction uses it as an address. */
function variableOf({
  name,
  kind,
  number,
  size,
  space: declared,
  usedAs,
}: AssemblySymbol): CVariable[] {
  const space = declared ?? usedAs;
  if (!space || (space === 'code' && !size) || (kind === 'changing' && !usedAs)) return [];
  if (space === 'bit') return [{ name, type: BIT, space, address: number }];
  const type = size && size > 1 ? { name: `byte[${size}]`, size, element: BYTE } : BYTE;
  if (space === 'data' && kind !== 'label') return [{ name, type, ...directAddress(number) }];
  return [
    {
      name,
      type,
      space: { code: 'code', xdata: 'xram', data: 'ram', idata: 'ram' }[space],
      address: number,
    },
  ];
}
