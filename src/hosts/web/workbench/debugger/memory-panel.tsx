import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { FORMATS, type MemoryQuery, type ValueFormat } from '../../../../debug/api.ts';
import { type PanelProps, useDebugQuery, Value } from './parts.tsx';

const ROWS = 16;
/** While the program runs, memory is read again after this much of its time. */
const LIVE_MS = 250;
const SIZES = { '': 'usual size', 1: 'bytes', 2: 'halves', 4: 'words', 8: 'doublewords' };

export function MemoryPanel({ model }: PanelProps): JSX.Element {
  const { debug, memoryAt, playback } = model;
  const { labels = [], regions = [], wordSize } = debug.outline.value ?? {};
  const format = useSignal<ValueFormat>('hex');
  const size = useSignal<MemoryQuery['size']>(undefined);
  const refreshCount = useComputed(() => Math.floor(playback.signals.timeMs.value / LIVE_MS));
  const at = memoryAt.value || labels[0] || regions[0]?.at || '';
  const scrolled = useSignal({ at, skip: 0 });
  const skip = scrolled.value.at === at ? scrolled.value.skip : 0;
  const narrow = format.value === 'text' || size.value === 1;
  const usual = format.value === 'binary' ? (narrow ? 4 : 2) : narrow ? 16 : 8;
  const columns = (size.value ?? wordSize) === 8 ? usual / 2 : usual;
  const query = { at, format: format.value, size: size.value, rows: ROWS, columns, skip };
  const rows = useDebugQuery(model, async (api) => api.memory(query), [
    JSON.stringify(query),
    refreshCount.value,
  ]);
  const page = (label: string, by: number): JSX.Element => (
    <button
      type="button"
      onClick={() => {
        scrolled.value = { at, skip: skip + by };
      }}
    >
      {label}
    </button>
  );

  return (
    <>
      <div class="controls">
        <input
          class="grow"
          list="places"
          aria-label="Label, address or register"
          placeholder={`${at}: a label, an address or a register`}
          value={memoryAt.value}
          spellcheck={false}
          onInput={({ currentTarget }) => {
            memoryAt.value = currentTarget.value;
          }}
        />
        <select
          aria-label="Format"
          onChange={({ currentTarget }) => {
            format.value = currentTarget.value as ValueFormat;
          }}
        >
          {FORMATS.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        <select
          aria-label="Size"
          onChange={({ currentTarget }) => {
            size.value = (Number(currentTarget.value) || undefined) as typeof size.value;
          }}
        >
          {(['', 1, 2, 4, 8] as const).map((each) => (
            <option key={each} value={each}>
              {SIZES[each]}
            </option>
          ))}
        </select>
        {page('Earlier', -ROWS / 2)}
        {page('Later', ROWS / 2)}
      </div>
      <Places model={model} />
      {!rows && <p class="empty">Run the program to see its memory.</p>}
      {rows && 'problem' in rows && <p class="empty">{rows.problem}</p>}
      {rows && !('problem' in rows) && (
        <table class="memory">
          <tbody>
            {rows.map(({ hex, cells }) => (
              <tr key={hex}>
                <th>{hex}</th>
                {cells.map(({ text, label, cell }, i) => (
                  <td key={i} class={label ? 'named' : ''}>
                    {label && <small title={label}>{label}</small>}
                    <Value
                      model={model}
                      text={text}
                      cell={debug.isStopped.value ? cell : null}
                      name={label ?? `${hex}, cell ${i + 1}`}
                      format={format.value}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

/** Suggestions for a field that takes a place in memory. */
export function Places({ model }: PanelProps): JSX.Element {
  const { labels = [], regions = [] } = model.debug.outline.value ?? {};
  return (
    <datalist id="places">
      {regions.map(({ name, at }) => (
        <option key={name} value={at} label={name} />
      ))}
      {labels.map((label) => (
        <option key={label} value={label} />
      ))}
    </datalist>
  );
}
