/** Lines in the older stabs format, which course makefiles ask for with `as --gstabs`. */

import type { Range } from '../../../core/ranges.ts';
import { joinPath, type LineRow } from './dwarf/lines.ts';
import { type ElfFile, sectionReader } from './file.ts';

const [N_UNDF, N_FUN, N_SLINE, N_SO, N_SOL] = [0x00, 0x24, 0x44, 0x64, 0x84];

/** A line lasts until the next, or to the end of the range that `codeAt` gives. */
export function readStabs(elf: ElfFile, codeAt: (address: number) => Range | undefined): LineRow[] {
  const [table, strings] = ['.stab', '.stabstr'].map((name) => sectionReader(elf, name));
  const starts: Omit<LineRow, 'end'>[] = [];
  let [stringsAt, nextStringsAt, functionAt, directory, file] = [0, 0, 0, '', ''];
  while (!table.done) {
    const [nameAt, type, , line, value] = [4, 1, 1, 2, 4].map((size) => table.uint(size));
    const name = (): string => (nameAt ? strings.at(stringsAt + nameAt).string() : '');
    if (type === N_UNDF) [stringsAt, nextStringsAt] = [nextStringsAt, nextStringsAt + value];
    else if (type === N_SO && /[\\/]$/.test(name())) directory = name();
    else if (type === N_SO || type === N_SOL) file = joinPath(directory, name());
    else if (type === N_SLINE)
      starts.push({ start: functionAt + value, file, line, isStatement: true });
    // Inside a function, lines count from its start.
    if (type === N_FUN || type === N_SO) functionAt = type === N_FUN && name() ? value : 0;
  }
  starts.sort((a, b) => a.start - b.start);
  return starts.map((row, i) => {
    const limit = codeAt(row.start)?.end ?? row.start;
    return { ...row, end: Math.min(limit, starts[i + 1]?.start ?? limit) };
  });
}
