import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type PanelProps, scrollToCentre, useDebugQuery } from './parts.tsx';

const EACH_WAY = 60;

/** Machine code beside its source. Where a program has no source, it takes the editor's place. */
export function Listing({ model }: PanelProps): JSX.Element {
  const { debug, listingAt } = model;
  const current = useRef<HTMLTableRowElement>(null);
  const mistake = useSignal(false);
  const at = listingAt.value;
  const rows = useDebugQuery(model, async (api) => api.listing(EACH_WAY, EACH_WAY, at), [at]) ?? [];
  const next = debug.isStopped.value ? debug.view.value?.site?.address : undefined;
  const wanted =
    typeof at === 'object'
      ? rows.find(({ lines }) =>
          lines.some(({ file, line }) => file === at.file && line >= at.line),
        )
      : rows.find(({ address }) => address >= (at ?? next ?? 0));
  useLayoutEffect(() => scrollToCentre(current.current), [rows]);
  const page = (label: string, address?: number): JSX.Element => (
    <button
      type="button"
      onClick={() => {
        listingAt.value = address;
      }}
    >
      {label}
    </button>
  );

  return (
    <>
      <div class="controls">
        <input
          aria-label="Address of code"
          placeholder="Address, in hex"
          aria-invalid={mistake.value}
          spellcheck={false}
          onChange={({ currentTarget }) => {
            const digits = /^(?:0x)?([\da-f]{1,8})h?$/i.exec(currentTarget.value.trim())?.[1];
            mistake.value = !digits && currentTarget.value !== '';
            listingAt.value = digits ? Number.parseInt(digits, 16) : undefined;
          }}
        />
        {page('Earlier', rows[0]?.address)}
        {page('Later', rows.at(-1)?.address)}
        {page('Next to run')}
        {model.files.value.length > 0 && (
          <label class="row">
            <input
              type="checkbox"
              checked={debug.byInstruction.value}
              onChange={({ currentTarget }) => {
                debug.byInstruction.value = currentTarget.checked;
              }}
            />
            Step by instruction
          </label>
        )}
      </div>
      {debug.outline.value?.note && <p class="empty">{debug.outline.value.note}</p>}
      <table class="listing">
        <tbody>
          {rows.map((row) => (
            <tr
              key={row.address}
              ref={row === wanted ? current : null}
              aria-current={row.address === next}
            >
              <td>
                <button
                  type="button"
                  class="dot"
                  aria-label={`Breakpoint at ${row.hex}`}
                  aria-pressed={debug.addresses.value.includes(row.address)}
                  onClick={() => debug.toggleAddress(row.address)}
                />
              </td>
              <td class="soft">{row.hex}</td>
              <td class="soft">{row.code}</td>
              <td class="code-keyword">{row.text}</td>
              <td class="wide">
                {row.label && <span class="code-label">{row.label}: </span>}
                {row.source && (
                  <button type="button" onClick={() => model.show(row.line)}>
                    {row.source.trim().replace(`${row.label}:`, '').replace(/\s+/g, ' ')}
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
