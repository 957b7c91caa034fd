import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { SourceLine } from '../../../../debug/api.ts';
import { Dialog } from '../../ui/dialog.tsx';

export interface Destination extends SourceLine {
  readonly name: string;
}

interface GoToProps {
  readonly destinations: readonly Destination[];
  /** The file that a bare line number is in. */
  readonly file: string;
  readonly onClose: (chosen?: SourceLine) => void;
}

const MOST_SHOWN = 12;

/** Finds a label, a file or a line by typing part of it. */
export function GoToDialog({ destinations, file, onClose }: GoToProps): JSX.Element {
  const typed = useSignal('');
  const index = useSignal(0);
  const wanted = typed.value.trim().toLowerCase();
  const rank = ({ name }: Destination): number =>
    1000 * Math.sign(name.toLowerCase().indexOf(wanted)) + (wanted ? name.length : 0);
  const found = /^\d+$/.test(wanted)
    ? [{ name: `Line ${wanted}`, file, line: Number(wanted) }]
    : destinations
        .filter(({ name }) => name.toLowerCase().includes(wanted))
        .sort((a, b) => rank(a) - rank(b))
        .slice(0, MOST_SHOWN);

  function steer(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (found.length === 0 || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) index.value = (index.value + step + found.length) % found.length;
    else onClose(found[index.value]);
  }

  return (
    <Dialog title="Go to" onClose={() => onClose()}>
      <input
        aria-label="Label, file or line"
        placeholder="A label, a file or a line number"
        spellcheck={false}
        autocapitalize="off"
        onKeyDown={steer}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
          index.value = 0;
        }}
      />
      <div class="rows destinations">
        {found.map((each, i) => (
          <button
            key={`${each.name} ${each.file} ${each.line}`}
            type="button"
            aria-current={i === index.value}
            onClick={() => onClose(each)}
          >
            <code class="grow">{each.name}</code>
            <span class="soft">{`${each.file}:${each.line}`}</span>
          </button>
        ))}
        {found.length === 0 && <p class="soft">Nothing has that in its name.</p>}
      </div>
    </Dialog>
  );
}
