import type { JSX } from 'preact';
import { MOVES, makeMove } from './debugger/step-toolbar.tsx';
import { focusStage, type WorkbenchModel } from './model.ts';

interface Shortcut {
  readonly keys: string;
  readonly does: string;
  /** Absent for one that the editor itself takes. */
  act?(model: WorkbenchModel): unknown;
}

const SHORTCUTS: readonly Shortcut[] = [
  {
    keys: 'F9',
    does: 'Breakpoint on this line',
    act({ editor, debug }) {
      const address = debug.view.value?.site?.address;
      if (editor.path.value) editor.toggleBreakpoint(editor.cursor.value);
      else if (address !== undefined) debug.toggleAddress(address);
    },
  },
  {
    keys: 'F10',
    does: 'Run to this line',
    act: (model) =>
      model.editor.path.value && model.go({ to: 'place', place: model.editor.cursor.value }),
  },
  { keys: 'Ctrl+Enter', does: 'Replay to here', act: (model) => model.replay() },
  { keys: 'Ctrl+Shift+Enter', does: 'Run from the start', act: (model) => model.restart() },
  { keys: 'Ctrl+D', does: 'Who drew this dot?', act: (model) => pickDot(model) },
  {
    keys: 'Ctrl+P',
    does: 'Go to a label, file or line',
    act({ dialog, files }) {
      if (files.value.length > 0) dialog.value = 'Go to';
    },
  },
  { keys: 'Ctrl+E', does: 'Between editor and game', act: switchFocus },
  {
    keys: 'Ctrl+S',
    does: 'Keep a copy (typing saves)',
    act: ({ workspace }) => workspace.work.value && workspace.change({}),
  },
  { keys: 'F2', does: 'Go to the label at the cursor' },
  { keys: 'Ctrl+F', does: 'Find and replace' },
  { keys: 'Ctrl+/', does: 'Comment lines out or in' },
  { keys: 'Esc+Tab', does: 'Leave the editor' },
];

function switchFocus({ editor }: WorkbenchModel): void {
  if (editor.view.hasFocus) focusStage();
  else editor.view.focus();
}

function pickDot({ debug }: WorkbenchModel): void {
  debug.pause();
  setTimeout(() => document.querySelector<HTMLElement>('.dot-picker')?.focus());
}

/** Takes the workbench's keys wherever the focus is, until the returned function is called. */
export function listenForShortcuts(model: WorkbenchModel): () => void {
  const listening = new AbortController();
  const take = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (altKey || document.querySelector('dialog[open]')) return;
    // On a Mac, Ctrl with a letter moves the cursor.
    const command = navigator.platform.startsWith('Mac') ? metaKey : ctrlKey;
    const name = key?.length === 1 ? key.toUpperCase() : key;
    const keys = `${command ? 'Ctrl+' : ''}${shiftKey ? 'Shift+' : ''}${name}`;
    const move = command ? undefined : MOVES.find((each) => each.key === key);
    const act = SHORTCUTS.find((each) => each.keys === keys)?.act;
    if (!move && !act) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat && (!move || move.to === 'breakpoint' || model.debug.busy)) return;
    if (move) makeMove(model, move, shiftKey);
    else act?.(model);
  };
  addEventListener('keydown', take, { capture: true, signal: listening.signal });
  // Only the display plays the game. Elsewhere a stray R would throw the whole run away.
  document.addEventListener(
    'keydown',
    (event) => (event.target as Element).closest?.('.stage') || event.stopPropagation(),
    listening,
  );
  return () => listening.abort();
}

export function ShortcutGuide(): JSX.Element {
  const moves = MOVES.map(({ key, name }) => ({ keys: key, does: name }));
  return (
    <dl class="key-guide">
      {[...moves, { keys: 'Shift', does: 'Any of those, backwards' }, ...SHORTCUTS].map(
        ({ keys, does }) => (
          <div key={keys}>
            <dt>{does}</dt>
            <dd>
              <span>
                {keys.split('+').map((key) => (
                  <kbd key={key}>
                    {key === 'Ctrl' && navigator.platform.startsWith('Mac') ? '⌘' : key}
                  </kbd>
                ))}
              </span>
            </dd>
          </div>
        ),
      )}
    </dl>
  );
}
