import './editor.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PanelProps } from '../debugger/parts.tsx';
import type { DialogName } from '../model.ts';

/** The open files' tabs, over the editor. */
export function EditorPane({ model }: PanelProps): JSX.Element {
  const { desk, workspace, problems } = model;
  const holder = useRef<HTMLDivElement>(null);
  const current = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(desk.view.dom);
    desk.show(desk.cursor.peek());
  }, [desk]);
  useLayoutEffect(
    () => current.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    [desk.path.value],
  );
  const opener = (name: DialogName, title: string): JSX.Element => (
    <button
      type="button"
      title={title}
      onClick={() => {
        model.dialog.value = name;
      }}
    >
      {name}…
    </button>
  );

  return (
    <>
      <div class="strip">
        <nav class="open-files grow" aria-label="Open files">
          {desk.tabs.value.map((path) => {
            const chosen = path === desk.path.value;
            const wrong = problems.value.some((p) => p.file === path && p.severity === 'error');
            return (
              <span key={path} ref={chosen ? current : null}>
                <button
                  type="button"
                  class={wrong ? 'wrong' : ''}
                  title={path}
                  aria-current={chosen}
                  onClick={() => desk.open(path)}
                >
                  {path.replace(/.*\//, '')}
                </button>
                {desk.tabs.value.length > 1 && (
                  <button
                    type="button"
                    class="close"
                    aria-label={`Close ${path}`}
                    onClick={() => desk.closeTab(path)}
                  >
                    ×
                  </button>
                )}
              </span>
            );
          })}
        </nav>
        {opener('Go to', 'Go to a label, a file or a line (Ctrl+P)')}
        {workspace.work.value && opener('Files', 'Add, rename and delete files')}
      </div>
      <div class="sheet" ref={holder} />
    </>
  );
}
