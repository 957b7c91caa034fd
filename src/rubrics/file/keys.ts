/** The keys of a check or a case, with those that it inherits. */
import type { RubricField } from './field.ts';

/** A check that has one of these runs the program. */
export const RUN_KEYS = [
  ...['input', 'inputFile', 'output', 'outputFile', 'contains', 'pattern', 'keys', 'picture'],
  ...['call', 'args', 'given', 'returns', 'expect'],
  ...['budget', 'recursive', 'convention', 'warnings', 'exitStatus'],
] as const;

export const CASE_KEYS = [
  ...RUN_KEYS,
  ...['match', 'tolerance', 'at', 'startKeys', 'area', 'wrongDots', 'exempt'],
  ...['mayExit', 'strayStores', 'mayWrite', 'stackOffset', 'set', 'seed', 'limits'],
] as const;

export const DEFAULT_KEYS = [
  ...CASE_KEYS,
  ...['points', 'visibility', 'partial', 'banned', 'required', 'pseudoInstructions'],
] as const;

export const CHECK_KEYS = [
  'name',
  ...DEFAULT_KEYS,
  'cases',
  'folder',
  'files',
  'main',
  'manual',
] as const;

export type CheckKey = (typeof CHECK_KEYS)[number];

export class CheckKeys {
  readonly #own: ReadonlyMap<CheckKey, RubricField>;
  readonly #outer: CheckKeys | undefined;
  readonly #used = new Set<CheckKey>();

  constructor(own: ReadonlyMap<CheckKey, RubricField> = new Map(), outer?: CheckKeys) {
    this.#own = own;
    this.#outer = outer;
  }

  hasOwn(keys: readonly CheckKey[]): boolean {
    return keys.some((key) => this.#own.has(key));
  }

  get(key: CheckKey): RubricField | undefined {
    return this.nearest([key])?.[1];
  }

  /** Of keys that rule each other out, the one that is written nearest. */
  nearest(keys: readonly CheckKey[]): [CheckKey, RubricField] | undefined {
    const [found, other] = [...this.#own].filter(([key]) => keys.includes(key));
    other?.[1].refuse(`${other[0]} cannot go with ${found[0]}.`, 'Give each a case of its own.');
    if (!found) return this.#outer?.nearest(keys);
    this.#used.add(found[0]);
    return found;
  }

  /** Call when it has been read. A key that nothing asked for would be ignored in silence. */
  refuseUnused(): void {
    for (const [key, field] of this.#own) {
      if (!this.#used.has(key)) field.refuse(`${key} has no effect here.`, REMEDIES[key]);
    }
  }
}

const forKeys = (keys: readonly CheckKey[], remedy: string): [CheckKey, string][] =>
  keys.map((key) => [key, remedy]);

const REMEDIES: Partial<Record<CheckKey, string>> = Object.fromEntries([
  ...forKeys(
    ['args', 'given', 'returns', 'expect', 'mayExit', 'strayStores', 'stackOffset'],
    'It is for a function case, which names its function with "call".',
  ),
  ...forKeys(['keys', 'at', 'picture'], 'It is for a run of the whole program, with no "call".'),
  ...forKeys(['area'], 'It goes with "picture".'),
  ...forKeys(['wrongDots'], 'It goes with an expected picture.'),
  ...forKeys(['startKeys'], 'It goes with "picture: changes".'),
  ...forKeys(['mayWrite'], 'It goes with "strayStores: false".'),
  ...forKeys(['exempt'], 'It goes with "convention: true".'),
  ...forKeys(['partial'], 'It goes with "cases".'),
  ...forKeys(['tolerance'], 'It is for a function case, or the match "loose" or "numbers".'),
]);
