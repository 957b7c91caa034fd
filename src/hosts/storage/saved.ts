/**
 * This folder defines the formats of what users store, for the page and the terminal alike. This
 * file has best scores and preferences, and projects.ts has workbench projects.
 */

import * as z from 'zod/mini';

const VERSION = 1;

const SavedSchema = z.object({
  version: z.literal(VERSION),
  best: z.record(z.string(), z.int().check(z.minimum(0), z.maximum(999_999_999))),
  /** `at` is when it was set, in milliseconds since 1970. */
  preferences: z.record(z.string(), z.object({ value: z.unknown(), at: z.number() })),
});

/** A user's best scores and preferences. Copies live in the browser and on disk. */
export type Saved = z.infer<typeof SavedSchema>;

export const NOTHING_SAVED: Saved = { version: VERSION, best: {}, preferences: {} };

/** Storage for one text, which can keep a backup of a text that cannot be parsed. */
export interface TextStore {
  read(): string | null;
  write(text: string): void;
  setAside(text: string): void;
  /** Keeps other processes out between a read and the write that depends on it. */
  exclusively?<T>(update: () => T): T;
}

export function updateStore<T>(store: TextStore, update: () => T): T {
  return store.exclusively ? store.exclusively(update) : update();
}

export function parseSaved(text: string): Saved | 'newer' | 'damaged' {
  try {
    const json = JSON.parse(text);
    return json.version > VERSION ? 'newer' : SavedSchema.parse(json);
  } catch {
    return 'damaged';
  }
}

/** What to merge in to set a preference. */
export function changeOfPreference(saved: Saved, key: string, value: unknown): Partial<Saved> {
  // The clock may have been set back since the last change.
  const at = Math.max(Date.now(), (saved.preferences[key]?.at ?? 0) + 1);
  return { preferences: { [key]: { value, at } } };
}

/** Keeps the higher of each score and the later of each preference, so no copy loses anything. */
export function mergeSaved(a: Saved, b: Saved): Saved {
  const best = new Map(Object.entries(a.best));
  for (const [key, score] of Object.entries(b.best)) {
    best.set(key, Math.max(score, best.get(key) ?? 0));
  }
  const preferences = new Map(Object.entries(a.preferences));
  for (const [key, preference] of Object.entries(b.preferences)) {
    if (preference.at >= (preferences.get(key)?.at ?? 0)) preferences.set(key, preference);
  }
  return {
    version: VERSION,
    best: Object.fromEntries(best),
    preferences: Object.fromEntries(preferences),
  };
}

/**
 * Merges with what is stored, and stores the result. What a newer Dotcade wrote is left alone and
 * a damaged copy is set aside, so a failed read never destroys anything.
 */
export function syncSaved(store: TextStore, saved: Saved): Saved {
  return updateStore(store, () => mergeInto(store, saved));
}

function mergeInto(store: TextStore, saved: Saved): Saved {
  const text = store.read();
  const stored = text === null ? NOTHING_SAVED : parseSaved(text);
  if (stored === 'newer') throw new Error('they were stored by a newer Dotcade');
  if (stored === 'damaged') store.setAside(text as string);
  const merged = stored === 'damaged' ? saved : mergeSaved(stored, saved);
  const mergedText = JSON.stringify(merged);
  if (mergedText !== (text ?? JSON.stringify(NOTHING_SAVED))) store.write(mergedText);
  return merged;
}
