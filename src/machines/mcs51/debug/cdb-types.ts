/** Reads the types in SDCC's `.cdb` file. */
import type { DataType } from '../../../debug/target.ts';

const MEMBER = /\(\{(\d+)\}S:S\$([^$]+)\$[^(]*\(\{(\d+)\}([^)]*)\)/g;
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

/** A chain such as `DA4d,SC:U` reads from the outside in: an array of 4 of unsigned char. */
export function typeOf(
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
