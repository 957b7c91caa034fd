import { groupBy } from '../../../core/group-by.ts';
import { type Declared, KEIL_MEMORIES } from './c-types.ts';
import { DeclarationParser } from './parser.ts';
import { CTokens, isName } from './tokens.ts';

/** One C file with its headers, preprocessed: what it declares, and what it uses. */
export class CUnit {
  readonly tokens: CTokens;
  readonly declared: readonly Declared[];
  /** The functions that have a body. */
  readonly functions: readonly Declared[];
  /** The words that are keywords in Keil, but names here. */
  readonly plainWords = new Set<string>();
  /** The indexes of each name that is no member and is not being declared. */
  readonly uses = new Map<string, number[]>();
  readonly #byName: ReadonlyMap<string, Declared[]>;
  readonly #enumerators: ReadonlySet<string>;

  constructor(preprocessed: string) {
    const tokens = new CTokens(preprocessed);
    for (const [at, { text }] of tokens.list.entries()) {
      const isMemory = KEIL_MEMORIES.includes(text);
      if (!isMemory && text !== 'bit') continue;
      const [before, after] = [tokens.text(at - 1), tokens.text(at + 1)];
      // `send(data)` passes a variable, while `(bit)` may be a cast.
      const isValue = isMemory && /^[^\w*]/.test(before) && /^[),]/.test(after);
      if (isValue || /^[^\w*(),]|^\*=/.test(after)) this.plainWords.add(text);
    }
    const { all, enumerators } = new DeclarationParser(tokens, this.plainWords);
    this.tokens = tokens;
    this.declared = all;
    this.functions = all.filter(({ body }) => body);
    this.#enumerators = enumerators;
    this.#byName = groupBy(
      all.filter(({ scope }) => scope !== 'member'),
      ({ name }) => name,
    );
    const declaring = new Set(all.map(({ at }) => at));
    for (const [at, { text }] of tokens.list.entries()) {
      if (!isName(text) || declaring.has(at) || /^(?:\.|->)$/.test(tokens.text(at - 1))) continue;
      if (!this.uses.has(text)) this.uses.set(text, []);
      this.uses.get(text)?.push(at);
    }
  }

  /** The declaration that a name at this index refers to. */
  lookUp(at: number): Declared | undefined {
    const named = this.#byName.get(this.tokens.text(at));
    return named?.findLast((each) => each.at < at && at < each.until);
  }

  /** Whether a name has a meaning outside functions. */
  declares(name: string): boolean {
    return this.#enumerators.has(name) || this.#atFileScope(name).length > 0;
  }

  /** Whether it gives the linker this function or variable. */
  defines(name: string): boolean {
    return this.#atFileScope(name).some(
      ({ words, body, initialiser, parameters }) =>
        !words.has('static') &&
        !words.has('typedef') &&
        (body || initialiser || !(parameters || words.has('extern'))),
    );
  }

  /** The function whose body holds this index. */
  functionAt(at: number): Declared | undefined {
    return this.functions.find(({ body = [0, 0] }) => body[0] <= at && at < body[1]);
  }

  #atFileScope(name: string): Declared[] {
    return this.#byName.get(name)?.filter(({ scope }) => scope === 'file') ?? [];
  }
}
