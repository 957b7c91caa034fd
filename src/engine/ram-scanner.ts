/**
 * Scans RAM with WebAssembly's vectors, several times as fast as JavaScript can. A grader asks after
 * every frame whether the picture has changed, and most pages that a save looks at hold only zeros.
 */
import assemble from 'watr/compile';
import { assign, declare, i32, local, MEMORY, op, type Wat } from './wat.ts';

/** The room for the copy that `versionOf` compares with. It is enough for 1024 x 1024 pixels. */
export const COPY_BYTES = 4 * 2 ** 20;
const CHUNK_BYTES = 64;

const [bytes, copy, left] = ['$bytes', '$copy', '$left'].map(local);

/** A loop that advances a step at a time, until less than a step is left or `ends` holds. */
function scan(step: number, ends: Wat): Wat {
  const body = [
    ['br_if', 1, op('lt_u', left, step)],
    ['br_if', 1, ends],
    assign('$bytes', op('add', bytes, step)),
    assign('$copy', op('add', copy, step)),
    assign('$left', op('sub', left, step)),
    ['br', 0],
  ];
  return ['block', ['loop', ...body]];
}

/** Whether any bit is set in the vectors of a chunk, each of which is given by its offset. */
function anyBit(vectorAt: (offset: string) => Wat): Wat {
  const [a, b, c, d] = [0, 16, 32, 48].map((offset) => vectorAt(`offset=${offset}`));
  return ['v128.any_true', ['v128.or', ['v128.or', a, b], ['v128.or', c, d]]];
}

/** Each function returns 0 if its scan comes to the end. */
function generate(): WebAssembly.Module {
  const func = (name: string, ...body: Wat[]): Wat => [
    'func',
    ['export', `"${name}"`],
    ...declare('param', '$bytes $left $copy'),
    ['result', 'i32'],
    ...body,
    op('ne', left, i32(0)),
  ];
  const findNonzero = func(
    'findNonzero',
    scan(
      CHUNK_BYTES,
      anyBit((offset) => ['v128.load', offset, bytes]),
    ),
  );
  const updateCopy = func(
    'updateCopy',
    scan(
      CHUNK_BYTES,
      anyBit((offset) => ['v128.xor', ['v128.load', offset, bytes], ['v128.load', offset, copy]]),
    ),
    scan(1, op('ne', ['i32.load8_u', bytes], ['i32.load8_u', copy])),
    ['if', left, ['then', ['memory.copy', copy, bytes, left]]],
  );
  return new WebAssembly.Module(assemble(['module', MEMORY, findNonzero, updateCopy]));
}

type Scans = Record<
  'findNonzero' | 'updateCopy',
  (bytes: number, length: number, copy: number) => number
>;

let module: WebAssembly.Module | undefined;

export class RamScanner {
  readonly #arena: WebAssembly.Memory;
  readonly #copy: number;
  /** Made on first use, since many runs never need them. */
  #scans: Scans | undefined;
  #length = -1;
  /** How much of the room has held a copy. */
  #used = 0;
  #disposed = false;
  #version = 0;

  /** `copy` is the offset in the arena of the room for the copy. */
  constructor(arena: WebAssembly.Memory, copy: number) {
    this.#arena = arena;
    this.#copy = copy;
  }

  /** Whether whole pages at an offset in the arena hold only zeros. */
  isZero(offset: number, length: number): boolean {
    return (this.#scans ?? this.#instantiate()).findNonzero(offset, length, 0) === 0;
  }

  /**
   * A number that grows whenever a view of RAM differs from the last one given. Undefined if the
   * view is too long.
   */
  versionOf({ byteOffset, length }: Uint8Array): number | undefined {
    if (length > COPY_BYTES || this.#disposed) return undefined;
    this.#used = Math.max(this.#used, length);
    const differs = (this.#scans ?? this.#instantiate()).updateCopy(byteOffset, length, this.#copy);
    if (differs || length !== this.#length) this.#version++;
    this.#length = length;
    return this.#version;
  }

  /** Clears the copy, since the arena's next engine may keep its RAM or decoded code there. */
  dispose(): void {
    this.#disposed = true;
    new Uint8Array(this.#arena.buffer, this.#copy, this.#used).fill(0);
  }

  #instantiate(): Scans {
    module ??= generate();
    const { exports } = new WebAssembly.Instance(module, { host: { memory: this.#arena } });
    this.#scans = exports as Scans;
    return this.#scans;
  }
}
