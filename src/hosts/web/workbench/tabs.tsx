import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';

export interface Tab {
  readonly name: string;
  readonly content: ComponentChildren;
  /** A count to show beside the name, and its tone. */
  readonly badge?: { readonly count: number; readonly tone?: string };
}

interface TabsProps {
  readonly area: string;
  readonly label: string;
  readonly chosen: Signal<string>;
  readonly tabs: readonly (Tab | false)[];
}

/** Panels that share one place. Only the chosen one is drawn, so the rest ask nothing of the worker. */
export function Tabs({ area, label, chosen, tabs }: TabsProps): JSX.Element {
  const offered = tabs.filter((tab) => tab !== false);
  const current = offered.find(({ name }) => name === chosen.value) ?? offered[0];

  function move({ key, currentTarget }: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = (offered.indexOf(current) + step + offered.length) % offered.length;
    chosen.value = offered[next].name;
    (currentTarget as HTMLElement).querySelectorAll('button')[next].focus();
  }

  return (
    <section class={`pane ${area}`} aria-label={label}>
      <div role="tablist" class="strip" onKeyDown={move}>
        {offered.map(({ name, badge }) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === current.name}
            tabIndex={name === current.name ? 0 : -1}
            onClick={() => {
              chosen.value = name;
            }}
          >
            {name}
            {badge?.count ? <span class={`badge ${badge.tone ?? ''}`}>{badge.count}</span> : null}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it. */}
      <div key={current.name} role="tabpanel" class="body" aria-label={current.name} tabIndex={0}>
        {current.content}
      </div>
    </section>
  );
}
