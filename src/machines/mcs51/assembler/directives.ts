/** The directives that define names, choose addresses and store data. */
import { type AssemblySymbol, fail, type Space } from './assembly.ts';
import { asByte } from './encode.ts';
import type { Pass } from './pass.ts';
import { isName, shown, splitAtCommas, stringOf } from './tokens.ts';

export interface Directive {
  readonly syntax: string;
  readonly help: string;
  /** It follows the name that it defines, as `EQU` does. */
  readonly takesName?: true;
  run(pass: Pass, tokens: readonly string[], name: string): void;
}

const SPACES: readonly Space[] = ['code', 'data', 'idata', 'xdata', 'bit'];
const MEMORIES = {
  code: 'program memory',
  data: 'internal RAM',
  idata: 'indirect RAM',
  xdata: 'external RAM',
  bit: 'bit memory',
};

function naming(kind: AssemblySymbol['kind'], space?: Space): Directive['run'] {
  return (pass, tokens, name) => {
    const text = tokens.length === 1 ? pass.register(tokens[0]) : undefined;
    const value = text ? { number: 0 } : pass.value(tokens);
    pass.symbols.define({
      name,
      kind,
      text,
      number: value.number,
      space: space ?? value.space,
      place: pass.place,
    });
  };
}

function absolute(space: Space): Directive['run'] {
  return (pass, [at, ...tokens]) => {
    pass.segments.current = pass.segments.absolute(space);
    if (at !== undefined) origin(pass, at.toUpperCase() === 'AT' ? tokens : [at, ...tokens]);
  };
}

function origin(pass: Pass, tokens: readonly string[]): void {
  const { number, space } = pass.value(tokens);
  const { current } = pass.segments;
  if (number < 0 || number > 0xffff) fail('An address is 0 to 0FFFFH.');
  // In a relocatable segment, a plain number counts from its start.
  current.counter = space ? number - current.base : number;
  pass.label = undefined;
}

function data(width: 1 | 2): Directive['run'] {
  return (pass, tokens) => {
    // A comma often ends each line of a table that a font tool wrote.
    const items = splitAtCommas(tokens.at(-1) === ',' ? tokens.slice(0, -1) : tokens);
    if (items.length === 0) fail('A value is missing here.');
    const bytes = items.flatMap((item) => {
      const text = width === 1 && item.length === 1 && stringOf(item[0]);
      if (text) return text;
      const { number } = pass.value(item);
      return width === 1 ? asByte(number, pass) : [(number >> 8) & 0xff, number & 0xff];
    });
    pass.emit(bytes, false);
  };
}

const reserve: Directive['run'] = (pass, tokens) => pass.reserve(pass.value(tokens).number);

/** `CODE (a, b), DATA (c)`, or a plain list. */
function namesIn(tokens: readonly string[]): string[] {
  return tokens
    .filter((token, i) => isName(token) && tokens[i + 1] !== '(')
    .map((name) => name.toUpperCase());
}

function listing(list: 'publics' | 'externals'): Directive['run'] {
  return (pass, tokens) => {
    for (const name of namesIn(tokens)) pass.symbols[list].add(name);
  };
}

const declareSegment: Directive['run'] = (pass, [memory = '', option], name) => {
  const space = SPACES.find((each) => each === memory.toLowerCase().replace('const', 'code'));
  if (!space) fail('A segment is in CODE, DATA, IDATA, XDATA or BIT.');
  const { base } = pass.segments.declare(name.toUpperCase(), space, option?.toUpperCase());
  pass.symbols.define({ name, kind: 'changing', number: base, space, place: pass.place });
};

const enterSegment: Directive['run'] = ({ segments }, [name = '']) => {
  segments.current =
    segments.named(name.toUpperCase()) ??
    fail(`${shown(name)} is not a segment.`, `Write ${name} SEGMENT CODE above.`);
};

const useBank: Directive['run'] = (pass, tokens) => {
  const { number } = pass.value(tokens);
  if (number < 0 || number > 3) fail('The register banks are 0 to 3.');
  pass.symbols.bank = number;
  pass.segments.useBank(number);
};

/** Keil's assembler reads its C headers too: `sfr P1 = 0x90`. */
function fromC(space: Space): Directive['run'] {
  return (pass, [name = '', , ...tokens]) => naming('constant', space)(pass, tokens, name);
}

// biome-ignore format: a table reads best in rows
const LIST: readonly (readonly [syntax: string, help: string, run: Directive['run']])[] = [
  ['ORG address', 'Put what follows at this address.', origin],
  ['name EQU value', 'Give a number, an address or a register a name.', naming('constant')],
  ['name SET value', 'As EQU, but the name can be set again further down.', naming('changing')],
  ...SPACES.map((space) => [`name ${space.toUpperCase()} address`, `Name an address in ${MEMORIES[space]}.`, naming('constant', space)] as const),
  ['DB 1, 2, \'text\'', 'Store bytes in program memory.', data(1)],
  ['DW 1, label', 'Store 16-bit numbers, high byte first.', data(2)],
  ['DS count', 'Leave room for so many bytes.', reserve],
  ['DBIT count', 'Leave room for so many bits, in a bit segment.', reserve],
  ...SPACES.map((space) => [`${space[0].toUpperCase()}SEG AT address`, `Put what follows in ${MEMORIES[space]}.`, absolute(space)] as const),
  ['name SEGMENT CODE', 'Declare a segment that goes wherever there is room.', declareSegment],
  ['RSEG name', 'Put what follows in that segment.', enterSegment],
  ['USING bank', 'Say which register bank AR0 to AR7 mean.', useBank],
  ['PUBLIC name', 'Let other files use a name.', listing('publics')],
  ['EXTRN CODE (name)', 'Use a name that another file makes PUBLIC.', listing('externals')],
  ['NAME module', "Name this file's module. It has no effect here.", () => {}],
  ['SFR name = address', 'Name a special function register, as in C.', fromC('data')],
  ['SBIT name = P1^0', 'Name a bit, as in C.', fromC('bit')],
];

export const DIRECTIVES: ReadonlyMap<string, Directive> = new Map(
  LIST.map(([syntax, help, run]) => {
    const [first, second] = syntax.split(' ');
    return first === 'name'
      ? [second, { syntax, help, run, takesName: true }]
      : [first, { syntax, help, run }];
  }),
);

/** Other assemblers' words for the same. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({ '=': 'SET', BYTE: 'DB', WORD: 'DW', EXTERN: 'EXTRN', SFR16: 'SFR' }),
);

/** Raisonance starts a segment with the bare name of its memory, as in `CODE AT 0`. */
export function startBareSegment(pass: Pass, word: string, tokens: readonly string[]): boolean {
  const space = SPACES.find((each) => each === word.toLowerCase());
  if (!space || (tokens.length > 0 && tokens[0].toUpperCase() !== 'AT')) return false;
  if (tokens.length > 0) absolute(space)(pass, tokens, '');
  else
    pass.segments.current = pass.segments.declare(
      `?${space}?${pass.place.file}:${pass.place.line}`,
      space,
    );
  return true;
}
