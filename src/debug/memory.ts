/** Shows memory as rows of cells, and edits cells. */
import { quote } from '../core/diagnostic.ts';
import { type Edit, editOfValue } from '../core/input.ts';
import type { Cell, MemoryQuery, MemoryRow, Refusal, ValueFormat } from './api.ts';
import { bytesAt, locate } from './expressions.ts';
import type { TargetCpu, TargetMemory } from './target.ts';
import { numberIn, parseValue, showNumber } from './values.ts';

const MAX_CELLS = 256;
export const EDITABLE_SIZES = [1, 2, 4, 8];

export function memoryRows(memory: TargetMemory, query: MemoryQuery): MemoryRow[] | Refusal {
  const place = locate(memory, query.at);
  if ('problem' in place) return place;
  const { space } = place;
  const { format, skip = 0 } = query;
  const asked = query.size ?? (format === 'text' ? 1 : memory.wordSize);
  const size = format === 'float' ? Math.max(4, asked) : asked;
  const [rows, columns] = [query.rows, query.columns].map((count) => Math.min(count, MAX_CELLS));
  const start = place.address - (place.address % Math.min(size, memory.wordSize));
  const labels = new Map(
    memory.globals.filter((each) => each.space === space).map((each) => [each.address, each.name]),
  );
  const cellAt = (address: number): MemoryRow['cells'][number] => {
    const cell = { space, address, size };
    const value = numberIn(bytesAt(memory, cell), size);
    const names = Array.from({ length: size }, (_, i) => labels.get(address + i));
    return {
      text: value === undefined ? '' : showNumber(value, size, format),
      label: names.find(Boolean) ?? null,
      cell: value !== undefined && memory.isEditable(cell) ? cell : null,
    };
  };
  return Array.from({ length: rows }, (_, row) => start + (row + skip) * columns * size)
    .filter((address) => address >= 0 && address < 2 ** memory.addressBits)
    .map((address) => ({
      hex: memory.name({ space, address }),
      cells: Array.from({ length: columns }, (_, column) => cellAt(address + column * size)),
    }));
}

export function editOf(
  cpu: TargetCpu,
  cell: Cell,
  typed: string,
  format: ValueFormat,
): Edit | Refusal {
  const { space, address, size } = cell;
  const text = typed.trim();
  const labelled =
    cpu.memory.globals.find(({ name }) => name === text)?.address ??
    [...cpu.code.labels].find(([, name]) => name === text)?.[0];
  const value =
    parseValue(text, size, format) ?? (labelled === undefined ? undefined : BigInt(labelled));
  const isRegister = cpu
    .registers()
    .some((each) => each.cell?.space === space && each.cell.address === address);
  const isCell = EDITABLE_SIZES.includes(size) && (isRegister || cpu.memory.isEditable(cell));
  if (!isCell) return { problem: 'That cannot be changed.' };
  if (value === undefined) {
    return { problem: `${quote(text)} is no number, label or character in quotes.` };
  }
  const unsigned = BigInt.asUintN(8 * size, value);
  if (value !== unsigned && value !== BigInt.asIntN(8 * size, value)) {
    return { problem: `${text} does not fit in ${8 * size} bits.` };
  }
  if (space === 'pc' && !cpu.code.at(Number(unsigned))) {
    return { problem: `There is no instruction at ${cpu.code.hex(Number(unsigned))}.` };
  }
  return editOfValue(cell, value);
}
