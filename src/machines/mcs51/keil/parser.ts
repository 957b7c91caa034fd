/** Finds the declarations in C of either dialect. It skips what it cannot read, for SDCC to report. */
import {
  type CParameters,
  type CType,
  type Declared,
  isComplete,
  KEIL_MEMORIES,
  MAX_DEPTH,
  QUALIFIER,
  scalarOf,
  TAGGED,
  TYPE,
} from './c-types.ts';
import { type CTokens, isName, type TokenRange } from './tokens.ts';

const ATTRIBUTE =
  /^(?:(?:__)?(?:interrupt|using|reentrant)|small|compact|large|_task_|_priority_|__\w+)$/;

type Specifiers = Pick<Declared, 'specifiers' | 'words' | 'isUntyped' | 'type'>;
type Declarator = Pick<Declared, 'name' | 'at' | 'type' | 'parameters'>;

export class DeclarationParser {
  /** Everything that is declared, in any scope. */
  readonly all: Declared[] = [];
  readonly enumerators = new Set<string>();
  readonly #tokens: CTokens;
  /** Keil's keywords that this file uses as names, as SDCC allows. */
  readonly #plain: ReadonlySet<string>;
  readonly #typedefs = new Map<string, CType>();
  readonly #tags = new Map<string, CType>();
  #at = 0;
  #depth = 0;

  constructor(tokens: CTokens, plain: ReadonlySet<string>) {
    this.#tokens = tokens;
    this.#plain = plain;
    this.#declarations('file', tokens.length);
  }

  #text(ahead = 0): string {
    return this.#tokens.text(this.#at + ahead);
  }

  #isQualifier(): boolean {
    const text = this.#text();
    return QUALIFIER.test(text) || (KEIL_MEMORIES.includes(text) && !this.#plain.has(text));
  }

  #isType(): boolean {
    return TYPE.test(this.#text()) && !this.#plain.has(this.#text());
  }

  #startsDeclaration(): boolean {
    const isTypedef = this.#typedefs.has(this.#text()) && /^[\w*(]/.test(this.#text(1));
    return isTypedef || this.#isQualifier() || this.#isType() || this.#isTagged();
  }

  #isTagged(): boolean {
    return TAGGED.test(this.#text());
  }

  #declarations(scope: Declared['scope'], end: number): Declared[] {
    const list: Declared[] = [];
    while (this.#at < end && this.#depth < MAX_DEPTH) {
      const start = this.#at;
      list.push(...this.#declaration(scope, end));
      if (this.#at === start) this.#at = this.#tokens.skip(start);
    }
    this.#at = end;
    return list;
  }

  #declaration(scope: Declared['scope'], until: number): Declared[] {
    const list: Declared[] = [];
    this.#depth++;
    const specifiers = this.#specifiers();
    do {
      if (list.length > 0) this.#at++;
      list.push(this.#declared(specifiers, scope, until));
    } while (this.#text() === ',' && this.#at < until && !list.at(-1)?.body);
    this.#depth--;
    return list.filter(({ name }) => name !== '' || scope === 'parameter');
  }

  #specifiers(): Specifiers {
    const from = this.#at;
    const words = new Set<string>();
    let [isUntyped, named] = [true, undefined as CType | undefined];
    for (;;) {
      const text = this.#text();
      const isTypedef: boolean = isUntyped && this.#typedefs.has(text);
      if (this.#isTagged()) [isUntyped, named] = [false, this.#tagged()];
      else if (isTypedef || this.#isType() || this.#isQualifier()) {
        if (isTypedef) named = this.#typedefs.get(text);
        isUntyped &&= this.#isQualifier();
        words.add(text);
        this.#at = text === '__at' ? this.#tokens.skip(this.#at + 1) : this.#at + 1;
      } else
        return { specifiers: [from, this.#at], words, isUntyped, type: named ?? scalarOf(words) };
    }
  }

  #tagged(): CType {
    const kind = this.#tokens.text(this.#at++) as 'struct' | 'union' | 'enum';
    const tag = isName(this.#text()) ? this.#tokens.text(this.#at++) : '';
    const fresh: CType = kind === 'enum' ? { kind: 'number', size: 1 } : { kind, members: [] };
    const known = tag ? this.#tags.get(tag) : undefined;
    const type = known && (this.#text() !== '{' || !isComplete(known)) ? known : fresh;
    this.#tags.set(tag, type);
    if (this.#text() !== '{') return type;
    const [open, end] = [this.#at++, this.#tokens.skip(this.#at - 1)];
    if ('members' in type) {
      const members = this.#declarations('member', end - 1);
      // A structure that holds itself is an error, and would have no size.
      type.members.push(...members.filter((member) => isComplete(member.type)));
    } else for (const [at] of this.#tokens.items(open)) this.enumerators.add(this.#tokens.text(at));
    this.#at = end;
    return type;
  }

  #declared(specifiers: Specifiers, scope: Declared['scope'], until: number): Declared {
    const tokens = this.#tokens;
    const from = this.#at;
    const found = this.#declarator(specifiers.type);
    const declarator: TokenRange = [from, this.#at];
    const attributes = new Map<string, TokenRange>();
    const rest = (): number => tokens.find([',', ';', '='], this.#at + 1, until);
    while (
      this.#text() === '_at_' ||
      this.#text() === ':' ||
      (found.parameters && ATTRIBUTE.test(this.#text()) && !this.#startsDeclaration())
    ) {
      const argument = /^[\d(]/.test(this.#text(1)) ? tokens.skip(this.#at + 1) : this.#at + 1;
      const end = Math.max(found.parameters ? argument : rest(), this.#at + 1);
      attributes.set(this.#text().replace(/^__/, ''), [this.#at + 1, end]);
      this.#at = end;
    }
    if (found.parameters && scope === 'file') this.#oldStyle(found.parameters);
    const start = this.#at;
    const hasBody = found.parameters !== undefined && this.#text() === '{';
    const hasValue = this.#text() === '=';
    if (hasBody) this.#at = tokens.skip(start);
    if (hasValue) this.#at = tokens.find([',', ';'], start, until);
    const declared: Declared = {
      ...{ ...specifiers, ...found, scope, until, declarator, attributes },
      ...(hasValue && { initialiser: [start + 1, this.#at] }),
      ...(hasBody && { body: [start, this.#at] }),
    };
    if (specifiers.words.has('typedef') && found.name) this.#typedefs.set(found.name, found.type);
    if (found.name || scope === 'parameter') this.all.push(declared);
    if (declared.body) this.#body(declared.body);
    return declared;
  }

  #declarator(base: CType): Declarator {
    const tokens = this.#tokens;
    let type = base;
    for (; this.#text() === '*' || this.#isQualifier(); this.#at++) {
      if (this.#text() === '*') type = { kind: 'pointer', of: type };
    }
    const at = this.#at;
    // What is in brackets, as in `(*handlers[4])(void)`, is taken for plain pointers.
    const isNested =
      this.#text() === '(' &&
      (this.#text(1) === '*' || this.#text(2) === '*') &&
      !TYPE.test(this.#text(1)) &&
      !this.#typedefs.has(this.#text(1));
    const name = isName(this.#text()) ? this.#text() : '';
    if (name || isNested) this.#at = tokens.skip(at);
    if (isNested && this.#depth < MAX_DEPTH) {
      let end = this.#at;
      while (/^[([]$|reentrant$/.test(tokens.text(end))) end = tokens.skip(end);
      this.#at = at + 1;
      this.#depth++;
      const inner = this.#declarator(type);
      this.#depth--;
      this.#at = end;
      return inner;
    }
    if (this.#text() === '(' && name) {
      return { name, at, type: { kind: 'function', of: type }, parameters: this.#parameters() };
    }
    const lengths: number[] = [];
    for (; this.#text() === '[' && lengths.length < MAX_DEPTH; this.#at = tokens.skip(this.#at)) {
      lengths.unshift(tokens.value([this.#at + 1, tokens.skip(this.#at) - 1]));
    }
    for (const length of lengths) type = { kind: 'array', of: type, length };
    return { name, at, type };
  }

  #parameters(): CParameters {
    const [open, end] = [this.#at, this.#tokens.skip(this.#at)];
    const next = this.#tokens.find(['{', ';', ','], end);
    const until = this.#tokens.text(next) === '{' ? this.#tokens.skip(next) : end;
    const items = this.#depth++ < MAX_DEPTH ? this.#tokens.items(open) : [];
    const list = items.map(([from]) => {
      this.#at = from;
      return this.#declared(this.#specifiers(), 'parameter', until);
    });
    this.#depth--;
    this.#at = end;
    return { open, list };
  }

  #oldStyle(parameters: CParameters): void {
    const isBare = parameters.list.length > 0 && parameters.list.every((each) => each.isUntyped);
    if (!isBare || !this.#startsDeclaration()) return;
    const range: TokenRange = [this.#at, this.#tokens.find(['{'], this.#at)];
    parameters.oldStyle = { range, list: this.#declarations('parameter', range[1]) };
  }

  #body([from, to]: TokenRange): void {
    const ends: number[] = [];
    for (this.#at = from; this.#at < to; ) {
      const text = this.#text();
      if (text === '{') ends.push(this.#tokens.skip(this.#at));
      if (text === '}') ends.pop();
      this.#at++;
      const isStatement = /^[{};]$/.test(text) && this.#at < to && this.#depth < MAX_DEPTH;
      if (isStatement && this.#startsDeclaration()) this.#declaration('block', ends.at(-1) ?? to);
    }
    this.#at = to;
  }
}
