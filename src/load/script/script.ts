import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Diagnostic } from '../../core/diagnostic.ts';
import { hashNumbers } from '../../core/hash.ts';

/** A user's own module with all that it imports, as one CommonJS text. It is plain data. */
export interface Script {
  /** The file that it starts from. */
  readonly entry: string;
  readonly code: string;
  /** Its source map, as JSON. */
  readonly map: string;
  /** The files of which something is in the code, by their paths from the entry's folder. */
  readonly files: readonly string[];
}

export type ErrorPlace = Pick<Diagnostic, 'file' | 'line' | 'column'>;

/** The two lines that `new Function` puts before the code, and our one. */
const HEAD_LINES = 3;

/** Runs a script, and traces what it throws to the user's own files. */
export class CompiledScript {
  readonly #script: Script;
  /** What stack traces call it. */
  readonly #name: string;

  constructor(script: Script) {
    this.#script = script;
    const hash = hashNumbers(new TextEncoder().encode(script.code));
    this.#name = `dotcade-script-${hash.toString(16)}.js`;
  }

  /** Runs the module from its top, and gives its exports. `scope` hides globals of those names. */
  run(
    require: (name: string) => unknown,
    scope: Readonly<Record<string, unknown>> = {},
  ): Record<string, unknown> {
    const module = { exports: {} };
    const given = { ...scope, require, module, exports: module.exports };
    // The code keeps a scope of its own, so that it may declare any of those names itself.
    const body = `(function () { "use strict";\n${this.#script.code}\n})();`;
    new Function(...Object.keys(given), `${body}\n//# sourceURL=${this.#name}`)(
      ...Object.values(given),
    );
    return module.exports;
  }

  /** The innermost place in the user's files that an error passed through, else the entry. */
  locate(error: unknown): ErrorPlace {
    const map = new TraceMap(this.#script.map);
    for (const [line, column] of this.#positions(error)) {
      if (line <= HEAD_LINES) continue;
      const at = originalPositionFor(map, { line: line - HEAD_LINES, column: column - 1 });
      if (at.source && !/^dotcade:|node_modules\//.test(at.source)) {
        return { file: at.source, line: at.line };
      }
    }
    return { file: this.#script.entry };
  }

  /** What to tell the user about something that their code threw. */
  explain(error: unknown): Diagnostic {
    const plain = error instanceof Error && error.name === 'Error';
    const [message, ...rest] = (plain ? error.message : String(error)).slice(0, 2000).split('\n');
    const remedy = rest.join(' ') || undefined;
    return { severity: 'error', message, remedy, ...this.locate(error) };
  }

  /** The lines and columns of the script that an error passed through, innermost first. */
  #positions(error: unknown): number[][] {
    const { stack, line, column, sourceURL } = Object(error);
    // Safari's stacks give no place in such code, but its errors say where in it they were thrown.
    if (line && column && !sourceURL) return [[line, column]];
    const frames = new RegExp(`${this.#name}:(\\d+):(\\d+)`, 'g');
    return Array.from(String(stack).matchAll(frames), (frame) => frame.slice(1).map(Number));
  }
}
