/**
 * Decides which instructions start a line. An optimiser interleaves lines, and may mark the start
 * of one on an instruction of another. So a line starts at its own first instruction after its mark.
 */

import { rangeAt } from '../../../core/ranges.ts';
import type { Statement } from '../../../debug/target.ts';
import type { ElfDebugInfo, SourceFrame } from '../elf/index.ts';
import { WORD } from './flow.ts';

/** `level` is its place in `ElfDebugInfo.framesAt`. */
export interface PlacedStatement extends Statement {
  readonly level: number;
  first: boolean;
}

const keyOf = ({ file, line }: Pick<SourceFrame, 'file' | 'line'>): string => `${line} ${file}`;

/** `sources` maps the build's paths to the folder's. Lines of any other file are left out. */
export function placeStatements(
  info: ElfDebugInfo,
  sources: ReadonlyMap<string, string>,
): Map<number, PlacedStatement[]> {
  const statements = new Map<number, PlacedStatement[]>();
  /** In the function that is being read: the lines that are marked and have yet to start. */
  const marked = new Set<string>();
  /** Each of its lines' first instruction, or null once the line has started somewhere. */
  const unstarted = new Map<string, PlacedStatement | null>();
  const entered = new Set<unknown>();
  let [owner, started]: [unknown, string[]] = [undefined, []];

  const endFunction = (): void => {
    // All of a line's instructions may have been moved ahead of its mark.
    for (const key of marked) Object.assign(unstarted.get(key) ?? {}, { first: true });
    marked.clear();
    unstarted.clear();
    started = [];
  };
  const place = (address: number): PlacedStatement[] => {
    const frames = info.framesAt(address);
    return frames.flatMap((frame, level) => {
      const [key, callee] = [keyOf(frame), frames[level + 1]?.scopes[0]];
      // Clang does not mark the line of an inlined call.
      const isNewCall = callee && !entered.has(callee) && entered.add(callee);
      const first = Boolean(marked.delete(key) || isNewCall) && started[level] !== key;
      if (first) started = [...started.slice(0, level), key];
      const [file, { line }] = [sources.get(frame.file ?? ''), frame];
      if (!file || !line) return [];
      const statement = { file, line, first, level, ...(level > 0 && { inlined: frame.function }) };
      if (first || !unstarted.has(key)) unstarted.set(key, first ? null : statement);
      return statement;
    });
  };

  for (const row of info.rows) {
    const compiled = rangeAt(info.functions, row.start);
    // Arguments are not in place during the prologue, so a step goes on to the function's body.
    const isPrologue = compiled !== undefined && compiled !== owner;
    if (compiled !== owner || !compiled) endFunction();
    owner = compiled;
    if (row.isStatement && row.line > 0 && !isPrologue) marked.add(keyOf(row));
    for (let address = row.start; address < row.end; address += WORD) {
      if (!info.symbols.isCode(address)) break;
      // Line 0 is for code that several lines share.
      const before = row.line === 0 ? statements.get(address - WORD) : undefined;
      statements.set(address, before?.map((each) => ({ ...each, first: false })) ?? place(address));
    }
  }
  endFunction();
  return statements;
}
