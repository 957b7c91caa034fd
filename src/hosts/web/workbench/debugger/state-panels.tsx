import type { JSX } from 'preact';
import type { RegisterView } from '../../../../debug/api.ts';
import { type PanelProps, placeName, Value, WhenPaused } from './parts.tsx';

export function CallStack({ model }: PanelProps): JSX.Element {
  const { selectedCall } = model.debug;
  const view = model.debug.view.value;
  return (
    <section class="pane calls" aria-label="Call stack">
      <h2 class="strip silk">Call stack</h2>
      <div class="body">
        <WhenPaused model={model} what="which functions are running">
          <div class="rows">
            {view?.calls.map(({ name, site, interrupt, inlined, jumpedBack }, i) => (
              <button
                key={i}
                type="button"
                title={
                  jumpedBack ? `What this line called has jumped back into ${name}.` : undefined
                }
                aria-current={i > 0 && i === selectedCall.value}
                onClick={() => {
                  selectedCall.value = i;
                  model.showSite(site);
                }}
              >
                <code class="grow">
                  {jumpedBack ? '(no return from)' : name}
                  {interrupt && ' (interrupt)'}
                  {inlined && ' (inlined)'}
                </code>
                <span class="soft">{placeName(model, site)}</span>
              </button>
            ))}
            {view?.callsCut && <p class="empty">There are more calls outside these.</p>}
          </div>
        </WhenPaused>
      </div>
    </section>
  );
}

/** The registers are one stop for Tab, and the arrows go from each to the next. */
function moveFocus(event: KeyboardEvent): void {
  const row = event.currentTarget as Element;
  const next = { ArrowUp: row.previousElementSibling, ArrowDown: row.nextElementSibling }[
    event.key
  ];
  if (!next || event.target instanceof HTMLInputElement) return;
  next.querySelector<HTMLElement>('button, summary')?.focus();
  event.preventDefault();
}

/** Most 64-bit registers hold a 32-bit value, and 16 digits would leave no room for it in decimal. */
const withoutZeroHalf = (hex: string): string => hex.replace(/^0x0{8}(?=\w{8}$)/, '0x');

export function Registers({ model }: PanelProps): JSX.Element {
  const registers = model.debug.view.value?.registers ?? [];
  const firstEditable = registers.findIndex(({ cell }) => cell);
  const row = (
    { name, hex, text, changed, cell, format }: RegisterView,
    i: number,
  ): JSX.Element => (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the button inside.
    <div key={name} class="register" onKeyDown={moveFocus}>
      <code>{name}</code>
      <Value {...{ model, name, text, changed, cell, format }} skipped={i > firstEditable} />
      <code class="soft">{withoutZeroHalf(hex)}</code>
    </div>
  );
  return (
    <WhenPaused model={model} what="the registers">
      {[...new Set(registers.map(({ group }) => group))].map((group, i) => {
        const rows = registers.filter((each) => each.group === group).map(row);
        if (i === 0) return rows;
        return (
          <details key={group}>
            <summary class="silk">{group}</summary>
            {rows}
          </details>
        );
      })}
    </WhenPaused>
  );
}
