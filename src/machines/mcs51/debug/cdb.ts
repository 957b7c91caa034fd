/** Reads SDCC's `.cdb` file: lines, functions, and variables with their types. */
import { decodeText, type Folder } from '../../../core/files.ts';
import type { SourceLine } from '../../../debug/api.ts';
import type { DataType, Statement } from '../../../debug/target.ts';
import type { Rom } from '../cpu/rom.ts';
import { C_LINE, type DebugFiles } from '../debug-files.ts';
import { decode } from '../instructions.ts';

export interface CFunction {
  readonly name: string;
  readonly start: number;
  /** The address of its last instruction. */
  readonly last: number;
  readonly locals: readonly CVariable[];
}

export interface CVariable {
  readonly name: string;
  readonly type: DataType;
  /** One of the CPU's address spaces, or `stack` for an offset from the frame pointer. */
  readonly space: string;
  /** NaN for a bit, until `placeBits` has found it. */
  readonly address: number;
  /** For a variable that is kept in R0 to R7: their numbers, low byte first. */
  readonly registers?: readonly number[];
}

/** What is known of a program's source. */
export interface DebugInfo {
  readonly sources: ReadonlyMap<string, string>;
  /** The lines, by the address at which each starts. */
  readonly lines: ReadonlyMap<number, SourceLine>;
  readonly functions: readonly CFunction[];
  readonly globals: readonly CVariable[];
  /** Only the assembler knows every instruction, with the macros that led to it, and every label. */
  readonly assembled?: {
    readonly statements: ReadonlyMap<number, readonly Statement[]>;
    readonly labels: ReadonlyMap<number, string>;
  };
}

export const NO_DEBUG_INFO: DebugInfo = {
  sources: new Map(),
  lines: new Map(),
  functions: [],
  globals: [],
};

/** The line that the code at an address belongs to. */
export function lineAt({ lines, functions }: DebugInfo, address: number): SourceLine | undefined {
  const within = functions.find(({ start, last }) => address >= start && address <= last);
  for (let at = address; at >= (within?.start ?? address); at--) {
    if (lines.has(at)) return lines.get(at);
  }
  return undefined;
}

const SYMBOL =
  /^S:((G|F[^$]*|L[^$]*)\$([^$]+)\$[^(]*)\(\{(\d+)\}([^)]*)\),(\w),(\d),(-?\d+)(?:,\[(.*)\])?/;
const MEMBER = /\(\{(\d+)\}S:S\$([^$]+)\$[^(]*\(\{(\d+)\}([^)]*)\)/g;
const SPACES: Readonly<Record<string, string>> = {
  B: 'stack',
  C: 'code',
  D: 'code',
  E: 'ram',
  F: 'xram',
  G: 'ram',
  H: 'bit',
  I: 'sfr',
  J: 'bit',
  P: 'xram',
};
const INTEGERS: Readonly<Record<number, string>> = {
  1: 'char',
  2: 'int',
  4: 'long',
  8: 'long long',
};
const POINTERS: Readonly<Record<string, string>> = {
  DC: '__code ',
  DX: '__xdata ',
  DD: '__data ',
  DI: '__idata ',
  DP: '__pdata ',
};
/** No real type nests deeper, but one in a damaged file could nest for ever. */
const MAX_NESTING = 8;

/** Gives nothing for a file that is left over from another build. */
export function readCdb({ text, sources }: DebugFiles, folder: Folder, rom: Rom): DebugInfo {
  const addresses = new Map<string, number>();
  for (const [, key, digits] of text.matchAll(/^L:([GFLX].*):([\da-f]+)\s*$/gim)) {
    addresses.set(key, Number.parseInt(digits, 16));
  }
  const variables = readVariables(text, addresses);
  const functions: CFunction[] = [];
  let module = '';
  for (const [, found, scope, name] of text.matchAll(/^M:(\S*)|^F:(G|F[^$]*)\$([^$]+)\$/gm)) {
    module = found ?? module;
    const [start, last] = ['', 'X'].map((end) => addresses.get(`${end}${scope}$${name}$0$0`));
    if (start === undefined || last === undefined || start > last || last > 0xffff) continue;
    const locals = variables.get(`L${module}.${name}`) ?? variables.get(`L${name}`) ?? [];
    functions.push({ name, start, last, locals });
  }
  const ending = functions.filter(({ last }) => /^RET/.test(decode(rom.bytes[last]).mnemonic));
  if (ending.length * 2 < functions.length) return NO_DEBUG_INFO;

  const lines = new Map<number, SourceLine>();
  for (const [, name, number, digits] of text.matchAll(C_LINE)) {
    const [file, line, address] = [sources.get(name), Number(number), Number.parseInt(digits, 16)];
    // Lines with no code, such as a function's first, share the address of the next.
    if (file && line > (lines.get(address)?.line ?? 0)) lines.set(address, { file, line });
  }
  const texts = [...sources.values()].map(
    (path) => [path, decodeText(folder.read(path) ?? new Uint8Array())] as const,
  );
  const globals = [...variables].flatMap(([scope, list]) => (scope.startsWith('L') ? [] : list));
  return { sources: new Map(texts), lines, functions, globals };
}

/** The variables, by their scope: `G`, `F` and a module, or `L`, a module and a function. */
function readVariables(
  text: string,
  addresses: ReadonlyMap<string, number>,
): Map<string, CVariable[]> {
  const records = text.split(/\r\n?|\n/);
  const structures = new Map<string, string>();
  for (const record of records) {
    const [, name, members] = /^T:F(.*?)\[(.*)\]/.exec(record) ?? [];
    if (name) structures.set(name, members);
  }
  const scopes = new Map<string, CVariable[]>();
  const seen = new Set<string>();
  let module = '';
  for (const record of records) {
    if (record.startsWith('M:')) module = record.slice(2).trim();
    const [, key, scope, name, size, chain, letter, , offset, list] = SYMBOL.exec(record) ?? [];
    if (!key || seen.has(key) || chain.startsWith('DF') || /^(__|sloc\d)/.test(name)) continue;
    const registers = list?.match(/(?<=r)[0-7]/g)?.map(Number);
    const space = registers ? 'ram' : SPACES[letter];
    const linked = addresses.get(key) ?? (letter === 'H' ? Number.NaN : undefined);
    const address = registers ? 0 : space === 'stack' ? Number(offset) : linked;
    // An array that is only declared here has its size in the module that defines it.
    if (!space || address === undefined || size === '0') continue;
    const type = typeOf(Number(size), space === 'bit' ? 'SX' : chain, (tag) =>
      structures.get(`${module}$${tag}`),
    );
    seen.add(key);
    scopes.set(scope, [...(scopes.get(scope) ?? []), { name, type, space, address, registers }]);
  }
  return scopes;
}

/** A chain such as `DA4d,SC:U` reads from the outside in: an array of 4 of unsigned char. */
function typeOf(
  size: number,
  chain: string,
  membersOf: (tag: string) => string | undefined,
  depth = 0,
): DataType {
  const [, head = '', rest] = /^([^,:]*)(?:,(.*))?/.exec(chain) ?? [];
  const inner = (bytes: number, of: string): DataType => typeOf(bytes, of, membersOf, depth + 1);
  if (depth > MAX_NESTING) return { name: '?', size: 1 };
  if (rest && head.startsWith('DA')) {
    const count = Number.parseInt(head.slice(2), 10) || 1;
    const element = inner(Math.ceil(size / count) || 1, rest);
    return { name: element.name.replace(/(?=\[)|$/, `[${count}]`), size, element };
  }
  if (rest) {
    const target = rest.startsWith('DF') ? 'function' : typeOf(sizeOf(rest), rest, () => '').name;
    return { name: `${target} ${POINTERS[head] ?? ''}*`, size, format: 'hex' };
  }
  if (head.startsWith('ST')) {
    const tag = head.slice(2);
    const members = Array.from(
      (membersOf(tag) ?? '').matchAll(MEMBER),
      ([, at, name, bytes, of]) => ({
        name,
        offset: Number(at),
        type: inner(Number(bytes), of),
      }),
    );
    return { name: tag.startsWith('__') ? 'struct' : `struct ${tag}`, size, members };
  }
  const [, low, count] = /^SB(\d+)\$(\d+)/.exec(head) ?? [];
  if (count) return { name: 'bit field', size, format: 'unsigned', bits: [+low, +count] };
  if (head === 'SX') return { name: '__bit', size, format: 'unsigned' };
  if (head === 'SF') return { name: 'float', size, format: 'float' };
  const format = chain.endsWith(':U') ? 'unsigned' : 'signed';
  const sign = format === 'unsigned' || size === 1 ? `${format} ` : '';
  return { name: head === 'SV' ? 'void' : sign + (INTEGERS[size] ?? 'int'), size, format };
}

/** A pointer's record does not give the size of what it points to. */
function sizeOf(chain: string): number {
  return { SC: 1, SL: 4 }[chain.slice(0, 2)] ?? 2;
}
