import type { JSX } from 'preact';

interface PickerProps {
  readonly label: string;
  readonly folder?: boolean;
  readonly onPick: (files: FileList | null) => void;
}

export function Picker({ label, folder, onPick }: PickerProps): JSX.Element {
  return (
    <label class="button">
      {label}
      <input
        class="unseen"
        type="file"
        multiple
        ref={(input) => {
          if (input) input.webkitdirectory = folder ?? false;
        }}
        onChange={({ currentTarget }) => {
          onPick(currentTarget.files);
          // The same file may be picked again once it has changed.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
