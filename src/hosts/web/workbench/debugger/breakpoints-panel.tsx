import type { JSX } from 'preact';
import type { Watchpoint } from '../../../../debug/api.ts';
import { Places } from './memory-panel.tsx';
import type { PanelProps } from './parts.tsx';

const WATCHES = { change: 'changes', write: 'is written', read: 'is read' };

/** Every breakpoint and watchpoint. */
export function BreakpointsPanel({ model }: PanelProps): JSX.Element {
  const { debug, editor } = model;
  const { watchpoints, addresses } = debug;

  function watch(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const { at, on } = Object.fromEntries(new FormData(form));
    watchpoints.value = [...watchpoints.value, { at: String(at).trim(), on } as Watchpoint];
    form.reset();
  }

  const row = (name: string, note: unknown, remove: () => void, show?: () => void): JSX.Element => (
    <div key={name} class="stop">
      <button
        type="button"
        class="dot"
        aria-pressed
        aria-label={`Remove ${name}`}
        onClick={remove}
      />
      <button type="button" onClick={show}>
        {name}
      </button>
      {note && <span class="error">{note}</span>}
    </div>
  );
  const rows = [
    ...editor.breakpoints.value.map((at, i) =>
      row(
        `${at.file}:${at.line}`,
        debug.resolvedBreakpoints.value[i] === null && 'No code runs from this line.',
        () => editor.toggleBreakpoint(at),
        () => editor.show(at),
      ),
    ),
    ...addresses.value.map((address) =>
      row(`0x${address.toString(16).padStart(4, '0')}`, '', () => debug.toggleAddress(address)),
    ),
    ...watchpoints.value.map((each, i) =>
      row(`when ${each.at} ${WATCHES[each.on]}`, debug.watchpointErrors.value[i]?.problem, () => {
        watchpoints.value = watchpoints.value.toSpliced(i, 1);
      }),
    ),
  ];

  return (
    <>
      <form class="controls" onSubmit={watch}>
        Stop when
        <input
          name="at"
          list="places"
          required
          aria-label="Memory to watch"
          placeholder="a label or an address"
          autocomplete="off"
          spellcheck={false}
        />
        <select name="on" aria-label="What to watch for">
          {Object.entries(WATCHES).map(([on, words]) => (
            <option key={on} value={on}>
              {words}
            </option>
          ))}
        </select>
        <button type="submit">Watch</button>
      </form>
      <Places model={model} />
      {rows}
      {rows.length === 0 && (
        <p class="empty">Click a line's number to stop there, going forwards or backwards.</p>
      )}
    </>
  );
}
