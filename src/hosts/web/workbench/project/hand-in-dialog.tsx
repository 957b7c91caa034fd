import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import * as z from 'zod/mini';
import { download } from '../../share/download.ts';
import { preference } from '../../store.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { type Details, detailsIn, readmeOf, zipName, zipOf } from './hand-in.ts';
import type { ProjectDialogProps } from './send-dialogs.tsx';
import type { Work } from './workspace.ts';

const TypedSchema = z.partial(
  z.object({ name: z.string(), username: z.string(), notes: z.string(), zipName: z.string() }),
);

export function HandInDialog({ workspace, checker, onClose }: ProjectDialogProps): JSX.Element {
  const work = workspace.work.value as Work;
  const isCopy = workspace.keeper.value !== null;
  // Writing to the files would make a copy, and the next zip would miss what is saved on disk.
  const follows = workspace.isFromDisk && !isCopy;
  const aside = useMemo(() => preference(`hand-in ${work.origin}`, TypedSchema, {}), [work.origin]);
  const typed = useSignal(follows ? aside.value : {});
  const details = { ...detailsIn(work.files), ...typed.value };
  const chosen = typed.value.zipName ?? work.zipName;
  const name = zipName(details.username, chosen);
  const files = follows ? [...new Map([...work.files, readmeOf(work.files, details)])] : work.files;
  const broken = checker.findings.value?.diagnostics.some(({ severity }) => severity === 'error');

  function change(key: keyof Details | 'zipName', text: string): void {
    typed.value = { ...typed.value, [key]: text };
    if (follows) aside.value = typed.value;
    else if (key === 'zipName') workspace.change({ zipName: text });
    else workspace.write(...readmeOf(files, { ...details, [key]: text }));
  }
  const field = (key: keyof Details) => ({
    value: details[key],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }): void =>
      change(key, currentTarget.value),
  });

  return (
    <Dialog title="Hand in" onClose={onClose}>
      <form
        class="stack labelled"
        onSubmit={(event) => {
          event.preventDefault();
          download(name, zipOf(files), 'application/zip');
        }}
      >
        <label>
          Name <input required autocomplete="name" {...field('name')} />
        </label>
        <label>
          Username <input required autocapitalize="off" spellcheck={false} {...field('username')} />
        </label>
        <label>
          Notes for the grader <textarea rows={5} {...field('notes')} />
        </label>
        <label>
          Name of the zip
          <input
            key={chosen ? 'chosen' : name}
            defaultValue={name}
            spellcheck={false}
            onChange={({ currentTarget }) => change('zipName', currentTarget.value)}
          />
        </label>
        <p class="soft">
          The details go in README.txt. The zip holds {files.map(([path]) => path).join(', ')}.
        </p>
        {isCopy && workspace.isFromDisk && (
          <p>These are the files that you edited here, not the ones on disk.</p>
        )}
        {broken && <p class="error">The program has errors, so it will not assemble.</p>}
        <button type="submit" class="primary">
          Download zip
        </button>
      </form>
    </Dialog>
  );
}
