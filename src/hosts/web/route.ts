import { batch, signal } from '@preact/signals';
import type { SettingValues } from '../../core/settings.ts';

const WORKBENCH = /[?&]workbench$/;

/**
 * The address's fragment: `#/` is the shelf, `#/snake?level=3&seed=7` a game, and `#replay=…` a run.
 * Each visit is a new one, even to the same address.
 */
export const visit = signal({ fragment: plainFragment(), count: 0 });
/** Any fragment may end in `workbench`, which shows the same run there. */
export const inWorkbench = signal(WORKBENCH.test(location.hash));
addEventListener('hashchange', syncWithLocation);

function plainFragment(): string {
  return location.hash.replace(WORKBENCH, '').replace(/^#$/, '');
}

function syncWithLocation(): void {
  batch(() => {
    visit.value = { fragment: plainFragment(), count: visit.value.count + 1 };
    inWorkbench.value = WORKBENCH.test(location.hash);
  });
}

export function withWorkbench(fragment: string, open = true): string {
  return (fragment || TARGET) + (open ? `${/[?=]/.test(fragment) ? '&' : '?'}workbench` : '');
}

export function goTo(fragment: string): void {
  if (location.hash !== fragment) history.pushState(null, '', fragment);
  syncWithLocation();
}

/** Changes the address of what is on the page, which stays as it is. */
export function showAddress(fragment: string): void {
  history.replaceState(history.state, '', withWorkbench(fragment, inWorkbench.value));
}

export function showWorkbench(open: boolean): void {
  inWorkbench.value = open;
  showAddress(plainFragment());
}

export const SHELF = '#/';
/** No fragment at all: the program that the page was served or exported with. */
export const TARGET = '#';
export const PROJECTS = '#/projects';
export const NEW_PROJECT = '#/project/new';
export const SHARED_PROJECT = '#project=';

export function projectLink(id: string): string {
  return `#/project/${id}`;
}

export function isProjectAddress(fragment: string): boolean {
  return /^#(\/projects$|\/project\/|project=)/.test(fragment);
}

export function gameLink(name: string, choices: SettingValues = {}): string {
  const entries = Object.entries(choices).map(([key, value]) => [key, String(value)]);
  return `#/${name}${entries.length > 0 ? `?${new URLSearchParams(entries)}` : ''}`;
}

export function parseFragment(hash: string): { name: string; query: Record<string, string> } {
  const [, name, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) as RegExpExecArray;
  return { name, query: Object.fromEntries(new URLSearchParams(query)) };
}
