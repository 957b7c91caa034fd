/** Preprocessed C as tokens, and changes to them that leave every line where it was. */

export interface CToken {
  readonly text: string;
  /** The white space and the directives before it. */
  readonly space: string;
  /** The file's name as the preprocessor gave it. */
  readonly file: string;
  readonly line: number;
}

/** The indexes of some tokens: the first, and the one after the last. */
export type TokenRange = readonly [from: number, to: number];

const TOKEN =
  /(^[ \t]*#.*|\s)|__asm\b[\s\S]*?\b__endasm\b|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$]+|->|\+\+|--|<<=?|>>=?|&&|\|\||[-+*/%&|^<>=!]=|./gm;
const LINE_MARK = /^#(?:line)? (\d+) "(.*)"/;
const CLOSERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };
const OPERATORS: readonly Readonly<Record<string, (a: number, b: number) => number>>[] = [
  { '|': (a, b) => a | b },
  { '^': (a, b) => a ^ b },
  { '<<': (a, b) => a << b, '>>': (a, b) => a >> b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b) },
];
/** No real array's length or register's address is written with more tokens. */
const MAX_CONSTANT_TOKENS = 200;

export function isName(text: string): boolean {
  return /^[A-Za-z_$]/.test(text);
}

export class CTokens {
  /** The last has no text, and holds the white space at the end. */
  readonly list: CToken[] = [];
  /** The index of the first bracket that is found to have no partner. */
  readonly unmatched: number | undefined;
  readonly #closers = new Map<number, number>();

  constructor(preprocessed: string) {
    const open: number[] = [];
    let [space, file, line] = ['', '', 1];
    for (const [text, blank] of preprocessed.matchAll(TOKEN)) {
      if (blank) {
        space += text;
        const mark = LINE_MARK.exec(text);
        if (mark) [line, file] = [Number(mark[1]) - 1, mark[2]];
      } else {
        const index = this.list.push({ text, space, file, line }) - 1;
        space = '';
        const innermost = this.text(open.at(-1) ?? -1);
        if (/^[([{]$/.test(text)) open.push(index);
        else if (CLOSERS[text] === innermost) this.#closers.set(open.pop() as number, index);
        else if (/^[)\]}]$/.test(text))
          this.unmatched ??= /^[([]$/.test(innermost) ? open.at(-1) : index;
      }
      if (text.includes('\n')) line += text.split('\n').length - 1;
    }
    this.unmatched ??= open.at(-1);
    this.list.push({ text: '', space, file, line });
  }

  get length(): number {
    return this.list.length - 1;
  }

  text(index: number): string {
    return this.list[index]?.text ?? '';
  }

  join([from, to]: TokenRange): string {
    return this.list
      .slice(from, to)
      .map(({ text }) => text)
      .join(' ');
  }

  /** The index after a token, or after the whole of what it opens. */
  skip(index: number): number {
    return (this.#closers.get(index) ?? index) + 1;
  }

  /** The first of these tokens that is outside all brackets, or else the end. */
  find(texts: readonly string[], from: number, to = this.length): number {
    let at = from;
    while (at < to && !texts.includes(this.text(at))) at = this.skip(at);
    return Math.min(at, to);
  }

  /** What stands between the commas in the brackets that open here. */
  items(open: number): TokenRange[] {
    const close = this.skip(open) - 1;
    const items: TokenRange[] = [];
    for (let from = open + 1; from < close; ) {
      const to = this.find([','], from, close);
      items.push([from, to]);
      from = to + 1;
    }
    return items;
  }

  /** The value of a simple constant expression, or NaN. */
  value([from, to]: TokenRange, named: (name: string) => number = () => Number.NaN): number {
    if (from >= to || to - from > MAX_CONSTANT_TOKENS) return Number.NaN;
    for (const level of OPERATORS) {
      let last = -1;
      for (let at = from; at < to; at = this.skip(at)) {
        if (Object.hasOwn(level, this.text(at))) last = at;
      }
      if (last < 0) continue;
      const [a, b] = [this.value([from, last], named), this.value([last + 1, to], named)];
      return Number.isNaN(a + b) ? Number.NaN : level[this.text(last)](a, b);
    }
    const text = this.text(from);
    if (this.skip(from) !== to) return Number.NaN;
    if (text === '(') return this.value([from + 1, to - 1], named);
    return isName(text)
      ? named(text)
      : Number(text.replace(/[ul]+$/i, '').replace(/^0(?=\d)/, '0o'));
  }
}

export class TokenEdits {
  readonly #tokens: CTokens;
  readonly #before = new Map<number, string>();
  readonly #instead = new Map<number, string>();

  constructor(tokens: CTokens) {
    this.#tokens = tokens;
  }

  /** Puts text before a token, after any that was put there already. */
  insert(index: number, text: string): void {
    this.#before.set(index, `${this.#before.get(index) ?? ''} ${text} `);
  }

  replace(where: number | TokenRange, text: string): void {
    const [from, to] = typeof where === 'number' ? [where, where + 1] : where;
    for (let at = from + 1; at < to; at++) this.#before.delete(at);
    for (let at = from; at < to; at++) this.#instead.set(at, at === from ? ` ${text} ` : '');
  }

  /** Some tokens as they now read, on one line, without what was put before them. */
  copy([from, to]: TokenRange): string {
    const rest = Array.from({ length: to - from - 1 }, (_, i) => this.#edited(from + 1 + i));
    return from < to ? [this.#instead.get(from) ?? this.#tokens.text(from), ...rest].join(' ') : '';
  }

  toString(): string {
    return this.#tokens.list.map(({ space }, at) => space + this.#edited(at)).join('');
  }

  #edited(index: number): string {
    return (this.#before.get(index) ?? '') + (this.#instead.get(index) ?? this.#tokens.text(index));
  }
}
