import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { fromByteString } from '../../../../core/byte-string.ts';
import { oneOf, quote } from '../../../../core/diagnostic.ts';
import { download } from '../../share/download.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Picker } from '../../ui/picker.tsx';
import type { Editor } from '../editor/editor.ts';
import { addFiles } from './add-files.ts';
import { pathProblem } from './files.ts';
import type { ProjectDialogProps } from './send-dialogs.tsx';
import { isSource, type ProjectContents, SOURCE_EXTENSIONS } from './workspace.ts';

/** Adds, renames and deletes files, and chooses the one that the program starts from. */
export function FilesDialog(props: ProjectDialogProps & { editor: Editor }): JSX.Element {
  const { workspace, checker, editor, onClose } = props;
  const { files, entry } = workspace.work.value as ProjectContents;
  const paths = files.map(([path]) => path);
  const extension = /\.\w+$/.exec(entry)?.[0] ?? '';
  const problem = useSignal('');

  function open(path: string): void {
    editor.open(path);
    onClose();
  }

  function create(event: SubmitEvent): void {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get('path')).trim();
    const path = /\.\w+$|^$/.test(typed) ? typed : typed + extension;
    problem.value = pathProblem(path, paths);
    if (problem.value) return;
    workspace.write(path, '');
    open(path);
  }

  function rename(from: string): void {
    const to = prompt(`Rename ${from} to:`, from)?.trim() ?? from;
    if (to === from) return;
    const others = paths.filter((path) => path !== from);
    problem.value =
      from === entry && !isSource(to)
        ? `The first file's name must end in ${oneOf(SOURCE_EXTENSIONS)}.`
        : pathProblem(to, others);
    if (problem.value) return;
    const shown = editor.path.value === from;
    const breakpoints = editor.breakpoints.value;
    workspace.rename(from, to);
    editor.breakpoints.value = breakpoints.map((at) =>
      at.file === from ? { ...at, file: to } : at,
    );
    if (shown) editor.open(to);
  }

  async function add(picked: FileList | null): Promise<void> {
    const listed = [...(picked ?? [])].map((file) => [file.name, file] as const);
    problem.value = (await addFiles(workspace, listed)).problem;
  }

  return (
    <Dialog title="Files" onClose={onClose}>
      <form class="row" onSubmit={create}>
        <input
          name="path"
          class="grow"
          aria-label="New file's name"
          placeholder={`sprites${extension}`}
        />
        <button type="submit">New file</button>
        <Picker label="Add files…" onPick={add} />
      </form>
      {problem.value && (
        <p role="alert" class="error">
          {problem.value}
        </p>
      )}
      <ul class="files">
        {files
          .toSorted(([a], [b]) => Number(isSource(b)) - Number(isSource(a)) || a.localeCompare(b))
          .map(([path, bytes]) => {
            const unused = isSource(path) && !checker.findings.value?.paths.includes(path);
            const act = (label: string, onClick: () => unknown): JSX.Element => (
              <button type="button" class="link" aria-label={`${label} ${path}`} onClick={onClick}>
                {label}
              </button>
            );
            return (
              <li key={path}>
                <button type="button" class="link path" onClick={() => open(path)}>
                  {path}
                </button>
                <span class="silk grow">{path === entry ? 'first' : unused && 'unused'}</span>
                {path !== entry &&
                  isSource(path) &&
                  act('Start from', () => workspace.change({ entry: path }))}
                {act('Download', () =>
                  download(
                    path.replace(/.*\//, ''),
                    fromByteString(bytes),
                    'application/octet-stream',
                  ),
                )}
                {act('Rename', () => rename(path))}
                {path !== entry &&
                  act(
                    'Delete',
                    () => confirm(`Delete ${quote(path)} for good?`) && workspace.remove(path),
                  )}
              </li>
            );
          })}
      </ul>
    </Dialog>
  );
}
