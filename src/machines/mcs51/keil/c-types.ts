/** As much of C's declarations as the translation from Keil's dialect needs. */
import type { TokenRange } from './tokens.ts';

export type CType =
  /** A `byte` is unsigned. A pointer's `of` is what it points to. */
  | { readonly kind: 'bit' | 'byte' | 'number'; readonly size: number }
  | { readonly kind: 'pointer' | 'function'; readonly of: CType }
  /** The length is NaN where it is left out. */
  | { readonly kind: 'array'; readonly of: CType; readonly length: number }
  | { readonly kind: 'struct' | 'union'; readonly members: Declared[] };

/** One name in a declaration, or an unnamed parameter. */
export interface Declared {
  readonly name: string;
  /** The index of the name, or of where it would be. */
  readonly at: number;
  readonly type: CType;
  readonly scope: 'file' | 'block' | 'parameter' | 'member';
  /** The index at which its scope ends. */
  readonly until: number;
  /** What stands before the first declarator, such as `static unsigned char`. */
  readonly specifiers: TokenRange;
  /** The keywords among the specifiers. */
  readonly words: ReadonlySet<string>;
  /** It names no type, and so is an `int`. */
  readonly isUntyped: boolean;
  /** From any `*` to the last bracket, as in `*name[4]`. */
  readonly declarator: TokenRange;
  /** What follows that, such as `interrupt 1`: each word, with its argument's tokens. */
  readonly attributes: ReadonlyMap<string, TokenRange>;
  readonly parameters?: CParameters;
  readonly initialiser?: TokenRange;
  /** A function's body, with its braces. */
  readonly body?: TokenRange;
}

export interface CParameters {
  /** The index of the opening bracket. */
  readonly open: number;
  readonly list: readonly Declared[];
  /** In the style before ANSI C, the declarations between the brackets and the body. */
  oldStyle?: { readonly range: TokenRange; readonly list: readonly Declared[] };
}

export const KEIL_MEMORIES = ['code', 'data', 'idata', 'pdata', 'xdata', 'bdata'];
export const TYPE =
  /^(?:void|char|short|int|long|float|double|(?:un)?signed|_Bool|(?:__)?(?:s?bit|sfr(?:16|32)?))$/;
export const QUALIFIER =
  /^(?:typedef|extern|static|auto|register|const|volatile|inline|restrict|_Noreturn|__(?:code|[ipx]?data|near|far|at|critical))$/;
export const TAGGED = /^(?:struct|union|enum)$/;
/** Of brackets and declarations within one another. */
export const MAX_DEPTH = 60;

/** Whether the name of a type can start with this keyword. */
export function isTypeWord(text: string): boolean {
  return (
    [TYPE, QUALIFIER, TAGGED].some((words) => words.test(text)) || KEIL_MEMORIES.includes(text)
  );
}

export function isRecord(type: CType): type is Extract<CType, { members: unknown }> {
  return 'members' in type;
}

/** False for a structure whose members have not been read yet. */
export function isComplete(type: CType): boolean {
  return type.kind === 'array' ? isComplete(type.of) : !isRecord(type) || type.members.length > 0;
}

/** NaN where it is not known. */
export function sizeOf(type: CType): number {
  if ('size' in type) return type.size;
  if (type.kind === 'array') return type.length * sizeOf(type.of);
  if (!isRecord(type)) return 3;
  const sizes = type.members.map((member) => sizeOf(member.type));
  return type.kind === 'union' ? Math.max(...sizes) : sizes.reduce((sum, size) => sum + size, 0);
}

export function scalarOf(words: ReadonlySet<string>): CType {
  const has = (...any: string[]): boolean => any.some((word) => words.has(word));
  if (has('bit', 'sbit', '__bit', '__sbit')) return { kind: 'bit', size: 1 };
  if (has('sfr', '__sfr') || (has('char') && has('unsigned'))) return { kind: 'byte', size: 1 };
  if (has('void')) return { kind: 'number', size: Number.NaN };
  return { kind: 'number', size: has('char') ? 1 : has('long', 'float', 'double') ? 4 : 2 };
}
