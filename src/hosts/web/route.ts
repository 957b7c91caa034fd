import { signal } from '@preact/signals';
import type { SettingValues } from '../../core/settings.ts';

/** The address's fragment: `#/` is the shelf, `#/snake?level=3&seed=7` a game, and `#replay=…` a run. */
export const fragment = signal(location.hash);
addEventListener('hashchange', () => {
  fragment.value = location.hash;
});

export const SHELF = '#/';
/** No fragment at all: the program that the page was served or exported with. */
export const TARGET = '#';

export function gameLink(name: string, choices: SettingValues = {}): string {
  const entries = Object.entries(choices).map(([key, value]) => [key, String(value)]);
  return `#/${name}${entries.length > 0 ? `?${new URLSearchParams(entries)}` : ''}`;
}

export function parseFragment(hash: string): { name: string; query: Record<string, string> } {
  const [, name, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) as RegExpExecArray;
  return { name, query: Object.fromEntries(new URLSearchParams(query)) };
}
