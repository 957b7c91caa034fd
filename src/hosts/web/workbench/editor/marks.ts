/** What the debugger and the assembler draw on a text: breakpoints, the line, times and errors. */
import { type Diagnostic as Lint, setDiagnostics } from '@codemirror/lint';
import {
  type EditorState,
  type Extension,
  RangeSet,
  type RangeValue,
  StateEffect,
  StateField,
  type TransactionSpec,
} from '@codemirror/state';
import {
  type BlockInfo,
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  gutterLineClass,
  lineNumbers,
} from '@codemirror/view';
import type { Diagnostic } from '../../../../core/diagnostic.ts';

/** A line that stands out. Its kind is a class in editor.css. */
export interface LineMark {
  readonly line: number;
  readonly kind: 'breakpoint' | 'idle-breakpoint' | 'here' | 'caller' | 'fault';
}

/** A line's share of the time, or that of the function which starts there. */
export interface Heat {
  readonly line: number;
  readonly share: number;
  readonly whole?: boolean;
}

class Classed extends GutterMarker {
  constructor(name: string) {
    super();
    this.elementClass = name;
  }
}

class HeatBar extends GutterMarker {
  readonly #heat: Heat;

  constructor(heat: Heat) {
    super();
    this.#heat = heat;
  }

  override toDOM(): HTMLElement {
    const { share, whole } = this.#heat;
    const bar = Object.assign(document.createElement('div'), {
      className: whole ? 'heat whole' : 'heat',
      textContent: percent(share),
      title: whole ? 'Time in this function' : 'Time on this line',
    });
    // The square root keeps small shares visible.
    bar.style.setProperty('--share', `${100 * Math.sqrt(share)}%`);
    return bar;
  }
}

export function percent(share: number): string {
  return share < 0.001 ? '<0.1%' : `${(100 * share).toFixed(1)}%`;
}

interface Marks {
  readonly lines: DecorationSet;
  readonly gutters: RangeSet<GutterMarker>;
  readonly heat: RangeSet<GutterMarker>;
}

const replaceMarks = StateEffect.define<Marks>();

const marks = StateField.define<Marks>({
  create: () => ({ lines: Decoration.none, gutters: RangeSet.empty, heat: RangeSet.empty }),
  update: ({ lines, gutters, heat }, { changes, effects }) =>
    effects.find((effect) => effect.is(replaceMarks))?.value ?? {
      lines: lines.map(changes),
      gutters: gutters.map(changes),
      heat: heat.map(changes),
    },
  provide: (field) => [
    EditorView.decorations.from(field, ({ lines }) => lines),
    gutterLineClass.from(field, ({ gutters }) => gutters),
  ],
});

export function gutters(toggleBreakpoint: (line: number) => void): Extension {
  const mousedown = ({ state }: EditorView, { from }: BlockInfo): boolean => {
    toggleBreakpoint(state.doc.lineAt(from).number);
    return true;
  };
  return [
    marks,
    lineNumbers({ domEventHandlers: { mousedown } }),
    gutter({ class: 'cm-heat', markers: ({ state }) => state.field(marks).heat }),
  ];
}

export function withMarks(
  state: EditorState,
  lines: readonly LineMark[],
  heat: readonly Heat[],
): TransactionSpec {
  const { doc } = state;
  const resizes = state.field(marks, false)?.heat.size !== 0 || heat.length > 0;
  const place = <T extends { line: number }, V extends RangeValue>(
    list: readonly T[],
    make: (each: T) => V,
  ): RangeSet<V> =>
    RangeSet.of(
      list
        .filter(({ line }) => line >= 1 && line <= doc.lines)
        .map((each) => make(each).range(doc.line(each.line).from)),
      true,
    );
  return {
    // The times change the gutter's width, and only this has the caret drawn again.
    ...(resizes && { selection: state.selection }),
    effects: replaceMarks.of({
      lines: place(lines, ({ kind }) => Decoration.line({ class: kind })),
      gutters: place(lines, ({ kind }) => new Classed(kind)),
      heat: place(heat, (each) => new HeatBar(each)),
    }),
  };
}

/** Underlines the word at each column, or else the code of the whole line. */
export function withDiagnostics(
  state: EditorState,
  diagnostics: readonly Diagnostic[],
): TransactionSpec {
  const lints = diagnostics.flatMap(({ line, column, severity, message, remedy }): Lint[] => {
    if (!line || line > state.doc.lines) return [];
    const { from, text } = state.doc.line(line);
    const start = Math.min(text.length, column ? column - 1 : Math.max(0, text.search(/\S/)));
    const [found] = (column ? /^[^\s,#]*/ : /^[^#]*/).exec(text.slice(start)) as RegExpExecArray;
    const to = from + start + found.trimEnd().length;
    return [{ from: from + start, to, severity, message: `${message}\n${remedy ?? ''}`.trim() }];
  });
  return setDiagnostics(state, lints);
}
