import type { JSX } from 'preact';
import type { PanelProps } from './debugger/parts.tsx';
import { GoToDialog } from './editor/go-to-dialog.tsx';
import { FilesDialog } from './project/files-dialog.tsx';
import { HandInDialog } from './project/hand-in-dialog.tsx';
import { ShareDialog } from './project/send-dialogs.tsx';

export function Dialogs({ model }: PanelProps): JSX.Element | null {
  const { dialog, workspace, checker, editor } = model;
  const onClose = (): void => {
    dialog.value = null;
    // The editor cannot take the focus while the dialog is still there.
    setTimeout(() => document.activeElement === document.body && editor.view.focus());
  };
  const props = { workspace, checker, onClose };
  switch (dialog.value) {
    case 'Files':
      return <FilesDialog {...props} editor={editor} />;
    case 'Hand in':
      return <HandInDialog {...props} />;
    case 'Share':
      return <ShareDialog {...props} />;
    case 'Go to':
      return (
        <GoToDialog
          file={editor.path.value}
          destinations={[
            ...model.files.value.map(([file]) => ({ name: file, file, line: 1 })),
            ...(checker.findings.value?.names ?? []),
          ]}
          onClose={(chosen) => {
            onClose();
            if (chosen) editor.show(chosen);
          }}
        />
      );
    default:
      return null;
  }
}
