import './editor.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { droppedItems, listDropped, openListed } from '../../drop.ts';
import type { PanelProps } from '../debugger/parts.tsx';
import type { DialogName } from '../model.ts';
import { addFiles, hasBuiltProgram } from '../project/add-files.ts';
import { isSource } from '../project/workspace.ts';

/** The open files' tabs, over the editor. */
export function EditorPane({ model }: PanelProps): JSX.Element {
  const { editor, workspace, problems } = model;
  const holder = useRef<HTMLDivElement>(null);
  const current = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(editor.view.dom);
    editor.show(editor.cursor.peek());
  }, [editor]);
  useLayoutEffect(
    () => current.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    [editor.path.value],
  );
  async function drop(event: DragEvent): Promise<void> {
    const items = droppedItems(event);
    if (items.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const listed = listDropped(items);
    // Whichever takes the files reports why they cannot be read.
    const isProgram = await listed.then(hasBuiltProgram).catch(() => false);
    if (!workspace.work.value || isProgram) return openListed(listed);
    const { added, problem } = await addFiles(workspace, listed);
    workspace.remark.value = problem;
    const source = added.find(isSource);
    if (source) editor.open(source);
    else if (added.length > 0)
      workspace.remark.value = `Added to the project: ${added.join(', ')}.`;
  }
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
          {editor.tabs.value.map((path) => {
            const chosen = path === editor.path.value;
            const wrong = problems.value.some((p) => p.file === path && p.severity === 'error');
            return (
              <span key={path} ref={chosen ? current : null}>
                <button
                  type="button"
                  class={wrong ? 'wrong' : ''}
                  title={path}
                  aria-current={chosen}
                  onClick={() => editor.open(path)}
                >
                  {path.replace(/.*\//, '')}
                </button>
                {editor.tabs.value.length > 1 && (
                  <button
                    type="button"
                    class="close"
                    aria-label={`Close ${path}`}
                    onClick={() => editor.closeTab(path)}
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
      <div class="editor-view" ref={holder} onDropCapture={drop} />
    </>
  );
}
