/** Reads the names that C and assembly source give to pins. */
import { BUTTONS } from '../../../core/input.ts';
import { parseLines } from '../board/pins.ts';
import { PORTS } from '../cpu/sfr.ts';

export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

export interface Declaration {
  readonly path: string;
  readonly line: number;
  readonly name: string;
  /** One pin, or a whole port. */
  readonly pins: readonly number[];
  /** The setting that the name suggests, if any. */
  readonly role: string | undefined;
}

const MAX_DEPTH = 4;
const FORMS = [
  /^[ \t]*sbit[ \t]+(?<name>\w+)[ \t]*=[ \t]*(?<value>[\w^ \t()]+);/gim,
  /^[ \t]*(?:__)?sbit[ \t]+(?:__)?at[ \t(]*(?<value>0x\w+)[ \t)]*(?<name>\w+)/gim,
  /^[ \t]*#[ \t]*define[ \t]+(?<name>\w+)[ \t]+\(?(?<value>\w+(?:[ \t]*\^[ \t]*\d)?)\)?[ \t]*$/gim,
  /^[ \t]*(?<name>\w+)[ \t]+\.?(?:equ|bit|data)[ \t]+(?<value>[\w.]+)/gim,
];

const DISPLAY_PREFIX = /^(?:g?lcdm?|oled|st7920|ks0108|ssd1306|display|12864|i[2i]c|pin)+/;
const DISPLAY_ROLES: Readonly<Record<string, RegExp>> = {
  data: /^(?:data|dat|db|d)?(?:port|bus)?$/,
  rs: /^(?:rs|di|dc|cd|a0)$/,
  rw: /^(?:rw|wr)$/,
  e: /^(?:e|en|ep|enable)$/,
  cs1: /^cs[1al]$/,
  cs2: /^cs[2br]$/,
  rst: /^(?:rst|res|ret|rest|reset|rstb)$/,
  psb: /^psb$/,
  scl: /^(?:scl|sclk|sck|clk|d0)$/,
};

const KEY_AFFIX = '(?:key|btn|button|switch|sw|pin|move|go|k|b|s)*';
/** In English and pinyin. */
const KEY_WORDS: Readonly<Record<string, string>> = {
  up: 'up|shang',
  down: 'down|dwn|dn|dw|xia',
  left: 'left|lft|lf|lt|zuo',
  right: 'right|rgt|rght|rt|you',
  a: 'ok|enter|confirm|fire|shoot|jump|rotate|(?<=key|btn|button)a',
  b: 'back|esc|cancel|exit|(?<=key|btn|button)b',
  start: 'start|pause|play|begin|stop',
  select: 'select|sel|mode|menu|set|restart',
};
const KEY_ROLES = BUTTONS.filter((button) => button in KEY_WORDS).map(
  (button) => [button, new RegExp(`^${KEY_AFFIX}(?:${KEY_WORDS[button]})${KEY_AFFIX}$`)] as const,
);
const LETTER_KEY = new RegExp(`^(${KEY_AFFIX})([a-z])((?:key|btn|button)?)$`);
const ARROWS = ['up', 'down', 'left', 'right'];
/** The letters for `ARROWS`, and then the sets of them that are enough. The last is in pinyin. */
const LETTER_SETS = [
  ['udlr', 'ud', 'lr'],
  ['wsad', 'wsad'],
  ['nswe', 'nswe'],
  ['sxzy', 'sxzy'],
];

/** Comments become spaces, so that lines keep their numbers. */
export function withoutComments({ path, text }: SourceFile): string {
  const comments = /\.[ch]$/i.test(path) ? /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g : /;.*|\/\/.*/g;
  return text.replace(/\r\n?/g, '\n').replace(comments, (comment) => comment.replace(/.+/g, ' '));
}

export function readDeclarations(files: readonly SourceFile[]): Declaration[] {
  const written = files.flatMap((file) => {
    const text = withoutComments(file);
    // A chip's own header names every pin, and means nothing by it.
    if (/\bsfr\b.*\bPSW\b/i.test(text)) return [];
    return text.split('\n').flatMap((row, index) =>
      row.length > 200
        ? []
        : FORMS.flatMap((form) => [...row.matchAll(form)]).map(({ groups }) => ({
            path: file.path,
            line: index + 1,
            name: groups?.name ?? '',
            value: withPinNames(groups?.value.replace(/[\s()]/g, '') ?? '', row),
          })),
    );
  });
  const macros = new Map(written.toReversed().map(({ name, value }) => [name, value]));
  const declarations = written.flatMap(({ value, ...place }) => {
    const pins = pinsMeant(value, macros, MAX_DEPTH);
    return pins.length > 0 ? [{ ...place, pins, role: roleOf(place.name, pins.length) }] : [];
  });
  return withLetterRoles(declarations);
}

/** One letter says little, as KD may follow KC. So letters count only as a set, with one prefix. */
function withLetterRoles(declarations: readonly Declaration[]): Declaration[] {
  const partsOf = ({ name, pins }: Declaration): string[] =>
    (pins.length === 1 && LETTER_KEY.exec(plain(name))?.slice(1)) || [];
  const lettered = declarations.filter((each) => partsOf(each).length > 0);
  return declarations.map((declaration) => {
    const [prefix, letter, suffix] = partsOf(declaration);
    if (!letter) return declaration;
    const letters = lettered
      .filter(({ path }) => path === declaration.path)
      .map(partsOf)
      .flatMap((other) => (other[0] === prefix && other[2] === suffix ? [other[1]] : []));
    const has = (set: string): boolean => [...set].every((each) => letters.includes(each));
    const [arrows] = LETTER_SETS.find(([, ...enough]) => enough.some(has)) ?? [''];
    return { ...declaration, role: ARROWS[arrows.indexOf(letter)] ?? declaration.role };
  });
}

function plain(name: string): string {
  return name.toLowerCase().replace(/_/g, '');
}

/** An `sbit` may give a bit's address, such as 0xA6, or its port's, such as 0xA0^6. */
function withPinNames(value: string, row: string): string {
  const [, address, bit] = /^(0x[\da-f]{2})(?:\^(\d))?$/i.exec(value) ?? [];
  const port = address && /sbit/.test(row) ? PORTS.indexOf(Number(address) & ~7) : -1;
  return port < 0 ? value : `P${port}.${bit ?? Number(address) & 7}`;
}

function pinsMeant(value: string, macros: ReadonlyMap<string, string>, depth: number): number[] {
  const [, port, bit] = /^P([0-3])(?:[._^]?([0-7]))?$/i.exec(value) ?? [];
  if (port) return parseLines(bit ? `P${port}.${bit}` : `P${port}`);
  const [, base, index] = /^(\w+)[.^]([0-7])$/.exec(value) ?? [];
  const macro = macros.get(base ?? value);
  const pins = macro && depth > 0 ? pinsMeant(macro, macros, depth - 1) : [];
  return index ? pins.slice(Number(index), Number(index) + 1) : pins;
}

function roleOf(name: string, width: number): string | undefined {
  const word = plain(name);
  const bare = word.replace(DISPLAY_PREFIX, '').replace(/(?:pin|lcd|12864)$/, '');
  const role = Object.keys(DISPLAY_ROLES).find((each) => DISPLAY_ROLES[each].test(bare));
  if (role && (role === 'data') === (width === 8)) return role;
  if (width !== 1) return undefined;
  if (/buz|beep|speaker|spk|sound|bell|^fmq?$/.test(word)) return 'buzzer';
  return KEY_ROLES.find(([, pattern]) => pattern.test(word))?.[0];
}
