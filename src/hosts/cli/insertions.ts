import { decodedMappings, encodedMap, TraceMap } from '@jridgewell/trace-mapping';
import type { AnyNode, Node, SourceLocation } from 'acorn';
import type { Script } from '../../load/script/script.ts';

interface Addition {
  readonly at: number;
  readonly line: number;
  readonly column: number;
  readonly text: string;
  /** Of those at one place, the lowest goes first. */
  readonly order: number;
}

/** Text to put into a script, around the nodes of its syntax tree. */
export class Insertions {
  readonly #additions: Addition[] = [];

  wrap(node: AnyNode, before: string, after: string, depth: number): void {
    this.add(node, 'start', before, depth);
    this.add(node, 'end', after, -depth);
  }

  add(node: Node, side: 'start' | 'end', text: string, order: number, skip = 0): void {
    const { line, column } = (node.loc as SourceLocation)[side];
    this.#additions.push({ at: node[side] + skip, line, column: column + skip, text, order });
  }

  /** Moves the source map's columns along with the code. */
  applyTo({ code, map }: Script): Pick<Script, 'code' | 'map'> {
    const additions = this.#additions.toSorted((a, b) => a.at - b.at || a.order - b.order);
    const trace = new TraceMap(map);
    const lines = decodedMappings(trace).map((line) => line.map((segment) => [...segment]));
    for (const { line, column, text } of additions.toReversed()) {
      for (const segment of lines[line - 1] ?? [])
        if (segment[0] > column) segment[0] += text.length;
    }
    const pieces = additions.map(({ at, text }, i) => text + code.slice(at, additions[i + 1]?.at));
    const moved = new TraceMap({ ...JSON.parse(map), mappings: lines });
    return {
      code: code.slice(0, additions[0]?.at) + pieces.join(''),
      map: JSON.stringify(encodedMap(moved)),
    };
  }
}
