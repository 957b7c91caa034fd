/** What the debugger's panels share. */
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Cell, CodeLocation, ValueFormat } from '../../../../debug/api.ts';
import type { WorkbenchModel } from '../model.ts';
import type { Api } from './client.ts';

export interface PanelProps {
  readonly model: WorkbenchModel;
}

/** Asks the worker again whenever the machine has moved, or one of `inputs` has changed. */
export function useDebugQuery<T>(
  { debug }: WorkbenchModel,
  ask: (api: Api) => Promise<T> | undefined,
  inputs: readonly unknown[] = [],
): T | undefined {
  const answer = useSignal<T | undefined>(undefined);
  const api = debug.api.value;
  useEffect(() => {
    let wanted = true;
    void (api && ask(api))?.then((value) => {
      if (wanted) answer.value = value;
    });
    return () => {
      wanted = false;
    };
  }, [api, debug.view.value, ...inputs]);
  return answer.value;
}

/**
 * Wraps a panel that is valid only while the machine is stopped. While it runs, the last view is
 * dimmed.
 */
export function WhenPaused(
  props: PanelProps & { what: string; children: ComponentChildren },
): JSX.Element {
  const { debug, playback } = props.model;
  if (!debug.view.value) {
    const hint = playback.signals.started.value ? 'Pause' : 'Run the program';
    return <p class="empty">{`${hint} to see ${props.what}.`}</p>;
  }
  const isStopped = debug.isStopped.value;
  return (
    <div class={isStopped ? 'still' : 'still past'} inert={!isStopped}>
      {props.children}
    </div>
  );
}

export function placeName({ editor }: WorkbenchModel, { line, hex }: CodeLocation): string {
  return line ? `${line.file.replace(/.*\//, '')}:${editor.shown(line).line}` : hex;
}

interface ValueProps extends PanelProps {
  readonly name: string;
  readonly text: string;
  readonly cell: Cell | null;
  readonly format: ValueFormat;
  readonly changed?: boolean;
  /** Tab passes over it. */
  readonly skipped?: boolean;
}

/** A value that becomes a field when it is clicked. Enter sets it, and Escape leaves it. */
export function Value({
  model,
  name,
  text,
  cell,
  format,
  changed,
  skipped,
}: ValueProps): JSX.Element {
  const editing = useSignal(false);
  const classes = changed ? 'value changed' : 'value';
  if (!cell) {
    return (
      <span class={classes} title={text}>
        {text}
      </span>
    );
  }

  async function press({ key, currentTarget }: KeyboardEvent): Promise<void> {
    const field = currentTarget as HTMLInputElement;
    const place = field.parentElement;
    if (key !== 'Enter' && key !== 'Escape') return;
    if (key === 'Enter' && cell && field.value !== text) {
      const refusal = await model.debug.edit(cell, field.value, format);
      field.setCustomValidity(refusal?.problem ?? '');
      if (!field.reportValidity()) return;
    }
    editing.value = false;
    setTimeout(() => place?.querySelector('button')?.focus());
  }

  return (
    <span class={classes}>
      {editing.value ? (
        <input
          ref={focusOnce}
          aria-label={name}
          defaultValue={text}
          spellcheck={false}
          onKeyDown={press}
          onBlur={() => {
            editing.value = false;
          }}
        />
      ) : (
        <button
          type="button"
          tabIndex={skipped ? -1 : 0}
          aria-label={`${name} = ${text}${changed ? ', changed' : ''}`}
          title={`${text} (click to change)`}
          onClick={() => {
            editing.value = true;
          }}
        >
          {text}
        </button>
      )}
    </span>
  );
}

function focusOnce(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}

/** Keeps the row that is marked as current in the middle of its panel, and moves nothing else. */
export function scrollToCentre(row: HTMLElement | null): void {
  const body = row?.closest('.body');
  if (!row || !body) return;
  const [inner, outer] = [row.getBoundingClientRect(), body.getBoundingClientRect()];
  if (inner.top > outer.top + 60 && inner.bottom < outer.bottom - 20) return;
  body.scrollTop += inner.top - outer.top - outer.height / 2;
}
