import type { PreferenceDefinition } from '../storage/preferences.ts';
import {
  changeOfPreference,
  mergeSaved,
  NOTHING_SAVED,
  type Saved,
  syncSaved,
  type TextStore,
} from '../storage/saved.ts';

/** The best scores and preferences in the file that the page keeps them in. */
export class SavedData {
  /** Why the file cannot be used. What is set then lasts until the end of this play. */
  problem: string | null = null;
  readonly #store: TextStore;
  #saved = NOTHING_SAVED;

  constructor(store: TextStore) {
    this.#store = store;
    this.#update({});
  }

  get bestScores(): Saved['best'] {
    return this.#saved.best;
  }

  saveBest(key: string, score: number): void {
    if (score > (this.bestScores[key] ?? 0)) this.#update({ best: { [key]: score } });
  }

  get<T>([key, schema, unset]: PreferenceDefinition<T>): T {
    const value = this.#saved.preferences[key]?.value;
    return value === undefined ? unset : (schema.safeParse(value).data ?? unset);
  }

  set<T>([key]: PreferenceDefinition<T>, value: T): void {
    this.#update(changeOfPreference(this.#saved, key, value));
  }

  #update(change: Partial<Saved>): void {
    this.#saved = mergeSaved(this.#saved, { ...NOTHING_SAVED, ...change });
    try {
      this.#saved = syncSaved(this.#store, this.#saved);
      this.problem = null;
    } catch (error) {
      this.problem = `Scores and preferences are not being kept: ${(error as Error).message}.`;
    }
  }
}
