/**
 * Tells whether a range of RAM, such as a picture, holds other bytes than it did. A grader asks after
 * every frame, and WebAssembly compares with a copy in the arena five times as fast as JavaScript can.
 */
import assemble from 'watr/compile';
import { assign, declare, i32, local, MEMORY, op, type Wat } from './wat.ts';

/** The room for the copy, which is enough for 1024 x 1024 pixels. */
export const COPY_BYTES = 4 * 2 ** 20;
const CHUNK_BYTES = 64;

const [bytes, copy, left] = ['$bytes', '$copy', '$left'].map(local);

/** Goes on in steps for as long as a whole one is left and `differs` does not hold. */
function passEqual(step: number, differs: Wat): Wat {
  const body = [
    ['br_if', 1, op('lt_u', left, step)],
    ['br_if', 1, differs],
    assign('$bytes', op('add', bytes, step)),
    assign('$copy', op('add', copy, step)),
    assign('$left', op('sub', left, step)),
    ['br', 0],
  ];
  return ['block', ['loop', ...body]];
}

/** Its function brings the copy up to date, and returns 0 if that was so already. */
function generate(): WebAssembly.Module {
  const [a, b, c, d] = [0, 16, 32, 48].map((offset) => [
    'v128.xor',
    ...[bytes, copy].map((base) => ['v128.load', `offset=${offset}`, base]),
  ]);
  const update = [
    'func',
    ['export', '"update"'],
    ...declare('param', '$bytes $copy $left'),
    ['result', 'i32'],
    passEqual(CHUNK_BYTES, ['v128.any_true', ['v128.or', ['v128.or', a, b], ['v128.or', c, d]]]),
    passEqual(1, op('ne', ['i32.load8_u', bytes], ['i32.load8_u', copy])),
    ['if', left, ['then', ['memory.copy', copy, bytes, left]]],
    op('ne', left, i32(0)),
  ];
  return new WebAssembly.Module(assemble(['module', MEMORY, update]));
}

type Update = (bytes: number, copy: number, length: number) => number;

let module: WebAssembly.Module | undefined;

export class RangeVersions {
  readonly #arena: WebAssembly.Memory;
  readonly #copy: number;
  #update: Update | undefined;
  #length = -1;
  #version = 0;

  /** `copy` is the offset in the arena of the room for the copy. */
  constructor(arena: WebAssembly.Memory, copy: number) {
    this.#arena = arena;
    this.#copy = copy;
  }

  /** A number that grows whenever a view of RAM differs from the last one. Too long a view has none. */
  versionOf({ byteOffset, length }: Uint8Array): number | undefined {
    if (length > COPY_BYTES) return undefined;
    this.#update ??= this.#instantiate();
    if (this.#update(byteOffset, this.#copy, length) || length !== this.#length) this.#version++;
    this.#length = length;
    return this.#version;
  }

  #instantiate(): Update {
    module ??= generate();
    const { exports } = new WebAssembly.Instance(module, { host: { memory: this.#arena } });
    return exports.update as Update;
  }
}
