/** Reads SDCC's `.cdb` file: lines, functions, and variables with their types. */
import { decodeText, type Folder } from '../../../core/files.ts';
import type { SourceLine } from '../../../debug/api.ts';
import type { Rom } from '../cpu/rom.ts';
import { C_LINE, type DebugFiles } from '../debug-files.ts';
import { decode, isReturn } from '../instructions.ts';
import { typeOf } from './cdb-types.ts';
import {
  type CFunction,
  type CVariable,
  type Mcs51DebugInfo,
  NO_DEBUG_INFO,
} from './debug-info.ts';

const SYMBOL =
  /^S:((G|F[^$]*|L[^$]*)\$([^$]+)\$[^(]*)\(\{(\d+)\}([^)]*)\),(\w),(\d),(-?\d+)(?:,\[(.*)\])?/;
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

/** Gives nothing for a file that is left over from another build. */
export function readCdb({ text, sources }: DebugFiles, folder: Folder, rom: Rom): Mcs51DebugInfo {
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
  const ending = functions.filter(({ last }) => isReturn(decode(rom.bytes[last])));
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
