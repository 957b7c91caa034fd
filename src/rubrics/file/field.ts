/** Reads YAML so that every value knows its line, and text such as 007 or 1.50 stays as written. */
import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { type Diagnostic, LoadError, oneOf, quote, UsageError } from '../../core/diagnostic.ts';
import { didYouMean } from '../../core/spelling.ts';

const INTEGER = /^[-+]?(0x[\da-f]+|0b[01]+|\d+(_\d+)*)$/i;
const REAL = /^[-+]?(\d+\.\d*|\.\d+|\d+(?=e))(e[-+]?\d+)?$/i;
const SWITCHES = { true: /^(true|yes|on)$/i, false: /^(false|no|off)$/i };
/** Aliases can make a short file stand for any number of values. */
const MOST = { values: 1_000_000, depth: 20 };
const QUOTE_IT =
  'Text that holds ": ", or starts with a symbol, needs "straight quotes" around it.';

interface Source {
  readonly file: string;
  readonly document: Document;
  readonly lines: LineCounter;
  values: number;
}

/** The whole of a YAML file. Throws a LoadError at its first mistake of syntax. */
export function parseYaml(text: string, file: string): RubricField {
  const lines = new LineCounter();
  const options = { schema: 'failsafe', lineCounter: lines, prettyErrors: false };
  const document = parseDocument(text, options);
  const [error] = [...document.errors, ...document.warnings];
  if (!error)
    return new RubricField({ file, document, lines, values: 0 }, 'The file', document.contents);
  const { line, col: column } = lines.linePos(error.pos[0]);
  const isSimple = ['DUPLICATE_KEY', 'TAB_AS_INDENT'].includes(error.code);
  const remedy = isSimple ? undefined : `Check the indentation. ${QUOTE_IT}`;
  const message = `This is not valid YAML: ${error.message}.`;
  throw new LoadError([{ severity: 'error', file, line, column, message, remedy }]);
}

export class RubricField {
  /** What messages call it. */
  readonly name: string;
  readonly place: Pick<Diagnostic, 'file' | 'line'>;
  readonly #source: Source;
  readonly #node: unknown;
  readonly #depth: number;

  constructor(source: Source, name: string, node: unknown, key: unknown = node, depth = 0) {
    const [offset = 0] = (key as { range?: number[] } | null)?.range ?? [];
    this.name = name;
    this.place = { file: source.file, line: source.lines.linePos(offset).line || 1 };
    this.#source = source;
    this.#node = isAlias(node) ? node.resolve(source.document) : node;
    this.#depth = depth;
    if (isAlias(node) && !this.#node) this.refuse(`There is no anchor &${node.source}.`, QUOTE_IT);
    if (++source.values > MOST.values || depth > MOST.depth) {
      this.refuse('The file has over a million values, or nests them over 20 deep.');
    }
  }

  get isList(): boolean {
    return isSeq(this.#node);
  }

  get isMap(): boolean {
    return isMap(this.#node);
  }

  /** The text, if it is written with no quotes. */
  get bare(): string | undefined {
    const node = this.#node;
    return isScalar(node) && node.type === 'PLAIN' ? String(node.value) : undefined;
  }

  refuse(message: string, remedy?: string): never {
    throw new LoadError([{ severity: 'error', message, remedy, ...this.place }]);
  }

  /** Gives this field's line to a UsageError that `work` throws. */
  blame<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return this.refuse(error.message);
    }
  }

  text(): string {
    const [node, { bare, name }] = [this.#node, this];
    if (bare === '' || !node) this.refuse(`${name} has no value.`, 'For empty text, write "".');
    if (!isScalar(node)) return this.refuse(`${name} must be a single value.`, QUOTE_IT);
    if (bare === undefined) return String(node.value);
    // YAML would change each of these in silence.
    const [from, to] = (node.range ?? []).map((at) => this.#source.lines.linePos(at).line);
    if (from !== to) {
      this.refuse(`The lines of ${name} would be joined into one.`, 'Put | after its colon.');
    }
    if (/^[^\s#]/.test(node.comment ?? '')) {
      this.refuse(
        `${name} is cut short at its #.`,
        'Put it in quotes, or put a space after the #.',
      );
    }
    if (/^[“”„‘’]/.test(bare)) this.refuse(`${name} has curly quotes.`, 'Use "straight quotes".');
    return bare;
  }

  /** The number that it is, if it is one, and whether it is written as a real number. */
  asNumber(): { value: number; isReal: boolean } | undefined {
    const { bare = '' } = this;
    if (REAL.test(bare)) return { value: Number(bare), isReal: true };
    if (!INTEGER.test(bare)) return undefined;
    const size = Number(bare.replace(/^[-+]|_/g, ''));
    return { value: bare[0] === '-' ? 0 - size : size, isReal: false };
  }

  number(least = 0): number {
    const text = this.text();
    const value = this.asNumber()?.value ?? (text.trim() === '' ? Number.NaN : Number(text));
    if (value >= least && Number.isFinite(value)) return value;
    const from = Number.isFinite(least) ? ` from ${least} up` : '';
    return this.#cannotBe(`a number${from}, such as 1000 or 2.5`);
  }

  integer(least = 0): number {
    const value = this.number(least);
    return Number.isInteger(value) ? value : this.#cannotBe('a whole number');
  }

  asSwitch(): boolean | undefined {
    const { bare = '' } = this;
    return SWITCHES.true.test(bare) || (SWITCHES.false.test(bare) ? false : undefined);
  }

  switch(): boolean {
    return this.asSwitch() ?? this.#cannotBe('true or false');
  }

  choice<T extends string>(choices: readonly T[]): T {
    const wanted = foldKey(this.text());
    return choices.find((each) => foldKey(each) === wanted) ?? this.#cannotBe(oneOf(choices));
  }

  /** A single value counts as a list of one. */
  list(): RubricField[] {
    const node = this.#node;
    if (!isSeq(node)) return [this];
    return node.items.map(
      (item) => new RubricField(this.#source, this.name, item, item, this.#depth + 1),
    );
  }

  texts(): string[] {
    return this.list().map((each) => each.text());
  }

  /** The values of a mapping, each with its key as its name. */
  entries(): RubricField[] {
    const node = this.#node;
    if (!isMap(node)) return this.refuse(`${this.name} must be made of "key: value" lines.`);
    return node.items.map(
      ({ key, value }) => new RubricField(this.#source, String(key), value, key, this.#depth + 1),
    );
  }

  /** The values of a mapping by their keys as `known` spells them. Any other key is refused. */
  fields<Key extends string>(known: readonly Key[]): Map<Key, RubricField> {
    const fields = new Map<Key, RubricField>();
    for (const field of this.entries()) {
      const key = known.find((each) => foldKey(each) === foldKey(field.name));
      if (key === undefined) {
        const remedy = didYouMean(field.name, known) ?? `Use ${oneOf(known)}.`;
        return field.refuse(`${quote(field.name)} is not a key that can go here.`, remedy);
      }
      if (fields.has(key)) field.refuse(`${key} is given twice.`);
      fields.set(key, field);
    }
    return fields;
  }

  #cannotBe(allowed: string): never {
    return this.refuse(`${this.name} cannot be ${quote(this.text())}. Use ${allowed}.`);
  }
}

/** `mayExit`, `may_exit` and `May exit` are one key. */
function foldKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, '');
}
