/** The functions of a program, with the blocks and inlined calls nested in them. */
import { covers, type Range } from '../../../../core/ranges.ts';
import { AT, TAG } from './constants.ts';
import type { DebugEntry } from './entries.ts';
import type { DwarfLine } from './lines.ts';
import { rangesOf } from './lists.ts';
import { isVariable } from './variables.ts';

/** A function, an inlined call or a block. */
export interface DwarfScope {
  readonly entry: DebugEntry;
  readonly ranges: readonly Range[];
  /** Absent for a block. */
  readonly name?: string;
  /** For an inlined call, the line that made it. */
  readonly call?: DwarfLine;
  readonly inner: readonly DwarfScope[];
}

export interface UnitScopes {
  readonly functions: DwarfScope[];
  readonly globals: DebugEntry[];
}

/** `files` is the unit's table of file names. */
export function readScopes(root: DebugEntry, files: readonly string[]): UnitScopes {
  const found: UnitScopes = { functions: [], globals: [] };
  const scopeOf = (entry: DebugEntry): DwarfScope => {
    const isCall = entry.tag === TAG.inlinedSubroutine;
    const [file, line = 0] = [entry.number(AT.callFile), entry.number(AT.callLine)];
    return {
      entry,
      ranges: rangesOf(entry),
      name: entry.tag === TAG.lexicalBlock ? undefined : (entry.name ?? '?'),
      call: isCall ? { file: files[file ?? -1] ?? '', line } : undefined,
      inner: innerScopes(entry),
    };
  };
  const innerScopes = ({ tag, children }: DebugEntry): DwarfScope[] =>
    children.flatMap((child) => {
      if (child.tag === TAG.lexicalBlock || child.tag === TAG.inlinedSubroutine) {
        return scopeOf(child);
      }
      const isOutside = tag === root.tag || tag === TAG.namespace;
      if (child.tag === TAG.subprogram) found.functions.push(scopeOf(child));
      else if (child.tag === TAG.namespace) innerScopes(child);
      else if (isOutside && isVariable(child)) found.globals.push(child);
      return [];
    });
  innerScopes(root);
  return found;
}

/** A function's scopes that hold an address, outermost first. */
export function scopesAt(outermost: DwarfScope, address: number): DwarfScope[] {
  const scopes = [];
  for (let scope: DwarfScope | undefined = outermost; scope; ) {
    scopes.push(scope);
    scope = scope.inner.find(({ ranges }) => covers(ranges, address));
  }
  return scopes;
}
