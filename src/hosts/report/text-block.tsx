import type { ComponentChildren, JSX } from 'preact';

/** Text shown as it was written, in a box that may scroll. */
export function TextBlock(props: { class?: string; children: ComponentChildren }): JSX.Element {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it.
  return <pre {...props} tabIndex={0} />;
}
