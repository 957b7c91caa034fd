import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isReadme } from '../../../storage/projects.ts';
import { connected, host } from '../../host.ts';
import { keyRefused } from '../../server-key.ts';
import { Dialog } from '../../ui/dialog.tsx';
import type { StudentDetails } from './hand-in.ts';
import { HandInModel } from './hand-in-model.ts';
import type { ProjectDialogProps } from './send-dialogs.tsx';
import type { ProjectContents } from './workspace.ts';

export function HandInDialog({ workspace, checker, onClose }: ProjectDialogProps): JSX.Element {
  const [handIn] = useState(() => new HandInModel(workspace, checker));
  useEffect(() => void handIn.readDisk(), [host.value, connected.value, keyRefused.value]);
  const { entry, leftOut = [] } = workspace.work.value as ProjectContents;
  const trouble = handIn.trouble.value;
  const paths = handIn.offered.value.map(([path]) => path);
  const missing = leftOut.filter((path) => !paths.includes(path));
  const broken = checker.findings.value?.diagnostics.some(({ severity }) => severity === 'error');
  const changed = Object.keys(handIn.settings);

  const field = (key: keyof StudentDetails) => ({
    value: handIn.fields[key],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }): void =>
      handIn.type(key, currentTarget.value),
  });

  return (
    <Dialog title="Hand in" onClose={onClose}>
      <form
        class="stack labelled"
        onSubmit={(event) => {
          event.preventDefault();
          void handIn.download(trouble !== '');
        }}
      >
        <label>
          Name <input required autocomplete="name" {...field('name')} />
        </label>
        <label>
          Username <input required autocapitalize="off" spellcheck={false} {...field('username')} />
        </label>
        <label>
          Notes for the grader <textarea rows={3} {...field('notes')} />
        </label>
        <label>
          Name of the zip
          <input
            key={handIn.zipName}
            defaultValue={handIn.zipName}
            spellcheck={false}
            onChange={({ currentTarget }) => handIn.nameZip(currentTarget.value)}
          />
        </label>
        <p class="soft">
          The program starts from <code>{entry}</code>. Your details go in README.txt
          {handIn.followsDisk && paths.some(isReadme) && ', along with what it says on disk'}. The
          zip also holds:
        </p>
        <div class="zipped">
          {paths
            .filter((path) => !isReadme(path))
            .map((path) => (
              <label key={path}>
                <input
                  type="checkbox"
                  checked={handIn.includes(path)}
                  disabled={handIn.isSource(path)}
                  onChange={({ currentTarget }) => handIn.include(path, currentTarget.checked)}
                />
                {path}
              </label>
            ))}
        </div>
        {handIn.disk.value?.omitted && <p>{handIn.disk.value.omitted}</p>}
        {workspace.isFromDisk && !handIn.followsDisk && (
          <p class={workspace.diskHasChanged ? 'error' : undefined}>
            {workspace.diskHasChanged && 'The files on disk have changed. '}
            This is the program that you edited here, not the one on disk.
          </p>
        )}
        {missing.length > 0 && (
          <p class="error">
            Left out, as together they were too large to keep: {missing.join(', ')}. Add those that
            you need under Files.
          </p>
        )}
        {handIn.unreadOrigin && (
          <p class="error">
            This is a copy of the program in <code>{handIn.unreadOrigin}</code>, without the other
            files there. To hand those in too, start <code>dotcade</code> on it and open this copy,
            or add them under Files.
          </p>
        )}
        {changed.length > 0 && (
          <p>Your settings ({changed.join(', ')}) go in dotcade.json. A grader may use others.</p>
        )}
        {broken && <p class="error">The program has errors, so it will not assemble.</p>}
        {trouble && (
          <p role="alert" class="error">
            This page cannot know what is on disk: {trouble.replace(/\.$/, '')}. The zip would hold
            the files as they are shown here, which may be old or incomplete.
          </p>
        )}
        <button type="submit" class="primary">
          {trouble ? 'Download zip anyway' : 'Download zip'}
        </button>
      </form>
    </Dialog>
  );
}
