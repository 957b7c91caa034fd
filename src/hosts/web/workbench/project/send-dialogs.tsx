import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { diagnosticsOf } from '../../../../core/diagnostic.ts';
import { AddressField } from '../../share/address-field.tsx';
import { CopyLink, MAX_LINK } from '../../share/copy-link.tsx';
import { download } from '../../share/download.ts';
import { appAddress } from '../../share/link.ts';
import { Dialog } from '../../ui/dialog.tsx';
import type { ProjectChecker } from '../editor/checker.ts';
import { withSettings, zipOf } from './hand-in.ts';
import { sharedFragment } from './link.ts';
import { isSource, type ProjectContents, type Workspace } from './workspace.ts';

export interface ProjectDialogProps {
  readonly workspace: Workspace;
  readonly checker: ProjectChecker;
  readonly onClose: () => void;
}

export function downloadZip({ name, files, entry }: ProjectContents): void {
  const obvious = files.every(([path]) => path === entry || !isSource(path));
  download(
    `${name}.zip`,
    zipOf(withSettings(files, { entry, obvious, chosen: {} })),
    'application/zip',
  );
}

export function ShareDialog({ workspace, checker, onClose }: ProjectDialogProps): JSX.Element {
  const work = workspace.work.value as ProjectContents;
  const shared = useSignal<{ fragment: string; paths: readonly string[] } | null>(null);
  const trouble = useSignal('');
  useEffect(() => {
    checker
      .needed()
      .then((paths) => {
        const files = work.files.filter(([path]) => paths.includes(path));
        const { name, entry } = work;
        const fragment = sharedFragment({ name, entry, files, choices: workspace.choices() });
        shared.value = { fragment, paths };
      })
      .catch((error: unknown) => {
        trouble.value = diagnosticsOf(error)[0].message;
      });
  }, []);
  const address = appAddress();
  const link = shared.value && `${address}${shared.value.fragment}`;
  const whyNot = !address
    ? 'A link to this computer is of no use to a friend. Send the zip, or give an address below.'
    : link && link.length > MAX_LINK
      ? 'This project is too large for a link. Send the zip.'
      : trouble.value;

  return (
    <Dialog title="Share this project" onClose={onClose}>
      {whyNot && <p>{whyNot}</p>}
      {!whyNot && link && (
        <>
          <CopyLink link={link} />
          <p class="soft">
            The link holds {shared.value?.paths.join(', ')}. Whoever opens it gets their own copy.
          </p>
        </>
      )}
      <div class="ways">
        <button type="button" onClick={() => downloadZip(work)}>
          Download zip
        </button>
        <p class="soft">Every file of the project. Drop it on any Dotcade page.</p>
      </div>
      <AddressField />
    </Dialog>
  );
}
