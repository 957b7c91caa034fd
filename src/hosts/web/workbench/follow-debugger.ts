/** Keeps the editor in step with the debugger: its marks, its problems and the line in view. */
import { computed, effect, untracked } from '@preact/signals';
import type { DebugView, SourceLine } from '../../../debug/api.ts';
import { type Heat, type LineMark, withDiagnostics, withMarks } from './editor/marks.ts';
import type { WorkbenchModel } from './model.ts';

/** Gives the functions that stop it. */
export function followDebugger(model: WorkbenchModel): (() => void)[] {
  const { editor, debug } = model;
  const here = (line: SourceLine | null | undefined): number =>
    line?.file === editor.path.value ? editor.shown(line).line : 0;
  const dispatch: typeof editor.view.dispatch = (...specs: never[]) =>
    untracked(() => editor.view.dispatch(...specs));
  const profileMarks = computed((): Heat[] => {
    const { lines = [], functions = [], busyMs = 1 } = debug.profile.value ?? {};
    const starts = functions.flatMap(({ name, totalMs }) => {
      const label = model.checker.findings.peek()?.names.find((each) => each.name === name);
      const line = label?.file === editor.path.value ? label.line : 0;
      return { line, share: totalMs / busyMs, whole: true };
    });
    const own = lines.map((each) => ({ line: here(each), share: each.ms / busyMs }));
    return [...new Map([...starts, ...own].map((each) => [each.line, each])).values()];
  });
  return [
    effect(() => {
      const marks = editor.breakpoints.value.flatMap(({ file, line }, i): LineMark[] => {
        const kind = debug.resolvedBreakpoints.value[i] === null ? 'idle-breakpoint' : 'breakpoint';
        return file === editor.path.value ? [{ line, kind }] : [];
      });
      const view = debug.isStopped.value ? debug.view.value : null;
      const isFault = view?.stop?.reason === 'fault' && !model.workspace.stale.value;
      const outer = [...(view?.site?.lines ?? []), ...(view?.calls ?? []).map((c) => c.site.line)];
      for (const line of new Set(outer.map(here))) marks.push({ line, kind: 'caller' });
      marks.push({ line: here(lineToShow(model, view)), kind: isFault ? 'fault' : 'here' });
      dispatch(withMarks(editor.view.state, marks, profileMarks.value));
    }),
    effect(() => {
      const own = model.problems.value.filter(
        ({ file, severity }) => file === editor.path.value && severity !== 'info',
      );
      dispatch(withDiagnostics(editor.view.state, own));
    }),
    effect(() => {
      const line = lineToShow(model, debug.revealedView.value);
      // The files may come after the first stop. Someone who is typing keeps their place.
      if (model.hasSource.value) untracked(() => editor.typing || model.show(line));
      model.listingAt.value = undefined;
    }),
    // Shows the place of a message that was clicked on the play page.
    effect(() => {
      const { followed } = model.playback;
      const { file, line, address } = followed.value ?? {};
      const isReady = line ? model.hasSource.value : debug.outline.value !== null;
      if (!followed.value || !isReady) return;
      untracked(() => {
        // The line must stay in view when the debugger first says where the machine is.
        editor.typing = true;
        if (file && line) model.show({ file, line });
        else model.listingAt.value = address;
        model.panels.under.value = line || !model.hasSource.value ? 'Problems' : 'Machine code';
        followed.value = null;
      });
    }),
  ];
}

/** One macro draws many dots, so a dot leads to the line that used it. Inlined C is left as it is. */
function lineToShow(model: WorkbenchModel, view: DebugView | null): SourceLine | null | undefined {
  const isDot = view?.stop?.reason === 'pixel' && model.workspace.expected.peek();
  return (isDot && view.site?.lines[0]) || view?.site?.line;
}
