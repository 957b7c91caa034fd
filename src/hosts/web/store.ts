import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type * as z from 'zod/mini';
import {
  changeOfPreference,
  mergeSaved,
  NOTHING_SAVED,
  parseSaved,
  type Saved,
  syncSaved,
  type TextStore,
} from '../storage/saved.ts';
import { fetchFromServer, onNewKey } from './server-key.ts';

const KEY = 'dotcade.saved';

const browserStore: TextStore = {
  read: () => localStorage.getItem(KEY),
  write: (text) => localStorage.setItem(KEY, text),
  setAside(text) {
    localStorage.setItem(`${KEY}.damaged-${Date.now()}`, text);
    localStorage.removeItem(KEY);
  },
};

const saved = signal<Saved>(NOTHING_SAVED);
let hasServer = (): boolean => false;

export const bestScores: ReadonlySignal<Saved['best']> = computed(() => saved.value.best);
/** False while neither the browser nor the local server is keeping scores and preferences. */
export const storeWorks = signal(true);

export async function openStore(withServer: () => boolean): Promise<void> {
  hasServer = withServer;
  addEventListener('storage', syncBrowser);
  onNewKey(syncServer);
  await sync();
}

export function saveBest(key: string, score: number): void {
  if (score > (bestScores.value[key] ?? 0)) update({ best: { [key]: score } });
}

export interface Preference<T> {
  value: T;
}

/** A stored value that components can read and set. One that fails its schema reads as unset. */
export function preference<T>(key: string, schema: z.ZodMiniType<T>, unset: T): Preference<T> {
  const text = computed(() => JSON.stringify(saved.value.preferences[key]?.value ?? null));
  const current = computed(() => schema.safeParse(JSON.parse(text.value)).data ?? unset);
  return {
    get value(): T {
      return current.value;
    },
    set value(value: T) {
      update(changeOfPreference(saved.value, key, value));
    },
  };
}

function update(change: Partial<Saved>): void {
  saved.value = mergeSaved(saved.value, { ...NOTHING_SAVED, ...change });
  void sync();
}

async function sync(): Promise<void> {
  const inBrowser = syncBrowser();
  const onServer = hasServer() && (await syncServer());
  storeWorks.value = inBrowser || onServer;
}

function syncBrowser(): boolean {
  try {
    saved.value = syncSaved(browserStore, saved.value);
    return true;
  } catch {
    return false;
  }
}

async function syncServer(): Promise<boolean> {
  const answer = await fetchFromServer('saved', {
    method: 'POST',
    body: JSON.stringify(saved.value),
  })
    .then((response) => response.text())
    .catch(() => '');
  const theirs = parseSaved(answer);
  if (typeof theirs === 'string') return false;
  saved.value = mergeSaved(saved.value, theirs);
  syncBrowser();
  return true;
}
