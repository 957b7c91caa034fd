/**
 * Turns a region into one WebAssembly function, which takes a gate. While it holds the registers it
 * calls nothing. Before any instruction that it cannot finish alone, it puts them back and leaves,
 * and the interpreter runs that one. So every fault and side effect is the interpreter's.
 */
import { BANKS, DELAY, DELAY_TARGET, LEFT, PC, storeAccess } from '../cpu/arena.ts';
import { type Code, ENTRY_BITS, type Instruction, NOTE } from '../cpu/code.ts';
import {
  assign,
  cell,
  declare,
  type Guest,
  i32,
  imported,
  LOOK_UP_LOCALS,
  LOWERED_LOCALS,
  loadOf,
  local,
  lower,
  MEMORY,
  op,
  setCell,
  storeOf,
  type Wat,
} from '../cpu/lower.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import { type Block, type Flow, runBy } from './flow.ts';
import { constantOf, fold } from './fold.ts';
import { Locals, offsetOf } from './locals.ts';
import { waysOf } from './regions.ts';
import { Routes } from './routes.ts';
import type { Request, Sites } from './sites.ts';

/**
 * All ways out meet, carrying one number. From the top, it holds the index of the next instruction,
 * whether that is a delay slot, whether a window was missed, and the count to give back to `LEFT`.
 */
const INDEX_SHIFT = 12;
const SLOT_SHIFT = 11;
const MISSED = 1 << 10;

const [left, exit, jump, target] = ['$left', '$exit', '$jump', '$target'].map(local);
const leaveIf = (test: Wat, how: number): Wat => ['drop', ['br_if', '$out', i32(how), test]];
const spend = (count: number): Wat => assign('$left', op('sub', left, count));

export interface Translation {
  readonly module: Wat;
  /** The number of each entry, by its address. */
  readonly entries: ReadonlyMap<number, number>;
}

export function translate(flow: Flow, code: Code, sites: Sites, delayed: boolean): Translation {
  return new Translator(flow, code, sites, delayed).translate();
}

class Translator {
  readonly #code: Code;
  readonly #sites: Sites;
  readonly #delayed: boolean;
  readonly #routes: Routes;
  readonly #locals: Locals;
  /** The integer registers whose values are known at this point of the block, by offset. */
  #known = new Map<number, number>();

  constructor(flow: Flow, code: Code, sites: Sites, delayed: boolean) {
    this.#code = code;
    this.#sites = sites;
    this.#delayed = delayed;
    this.#routes = new Routes(flow);
    this.#locals = new Locals(this.#routes.blocks.flatMap(runBy));
  }

  translate(): Translation {
    const [routes, locals] = [this.#routes, this.#locals];
    const body = routes.arrange({
      block: (block) => this.#block(block),
      innermost: (loop) => this.#sites.around(loop),
    });
    const pc = op('add', op('shl', op('shr_u', exit, INDEX_SHIFT), 2), this.#code.range.start);
    const run = [
      'func',
      ['export', '"run"'],
      ...declare('param', '$gate'),
      ...declare('local', '$left $exit $jump $target'),
      ...LOOK_UP_LOCALS,
      ...LOWERED_LOCALS,
      ...this.#sites.finish(),
      ...locals.declarations,
      assign('$left', cell(LEFT)),
      ['br_if', 0, op('lt_u', left, routes.longest)],
      ...locals.loads,
      assign('$target', op('and', local('$gate'), 2 ** ENTRY_BITS - 1)),
      assign('$gate', op('sub', local('$gate'), target)),
      assign('$exit', ['block', '$out', ['result', 'i32'], body, ['unreachable']]),
      ...locals.stores,
      setCell(PC, pc),
      setCell(LEFT, op('add', left, op('and', exit, MISSED - 1))),
      ...(this.#delayed ? [setCell(DELAY, op('and', op('shr_u', exit, SLOT_SHIFT), 1))] : []),
      ['if', op('and', exit, MISSED), ['then', ['call', '$missed']]],
    ];
    const module = ['module', MEMORY, imported('missed', ['func', '$missed']), run];
    return { module, entries: routes.entries };
  }

  #before(address: number, unspent = 0): number {
    return (((address - this.#code.range.start) / 4) << INDEX_SHIFT) | unspent;
  }

  #block(block: Block): Wat[] {
    const { start, instructions } = block;
    const { longest, headers } = this.#routes;
    const out: Wat[] = [];
    if (headers.has(block)) out.push(leaveIf(op('lt_u', left, longest), this.#before(start)));
    out.push(spend(instructions.length));
    this.#known = new Map();
    instructions.forEach((instruction, i) => {
      const how = this.#before(instruction.address, instructions.length - i);
      out.push(...this.#instruction(block, instruction, how));
    });
    this.#sites.close();
    const { next } = waysOf(instructions[instructions.length - 1], this.#delayed);
    return next === undefined ? out : [...out, ...this.#goTo(block, next)];
  }

  #goTo(from: Block, address: number): Wat[] {
    const to = from.successors.find(({ start }) => start === address);
    return to ? this.#routes.goTo(from, to) : [['br', '$out', i32(this.#before(address))]];
  }

  /** What comes between taking a jump and landing. */
  #slot(block: Block, address: Wat): Wat[] {
    const { slot } = block;
    if (!slot) return [];
    const how = this.#before(slot.address, 1) | (1 << SLOT_SHIFT);
    this.#sites.close();
    return [setCell(DELAY_TARGET, address), spend(1), ...this.#instruction(block, slot, how)];
  }

  /** Stays in the region if the address is one of its entries. Else the interpreter must jump. */
  #jumpToRegister(block: Block, at: number, address: Wat, how: number): Wat[] {
    const { range, placing } = this.#code;
    const { entries, longest, doors } = this.#routes;
    const landsFrom = at + (block.slot ? 4 : 0);
    return [
      assign('$jump', address),
      ...(entries.has(landsFrom) ? [leaveIf(op('eq', jump, landsFrom), how)] : []),
      assign('$target', op('rotr', op('sub', jump, range.start), 2)),
      leaveIf(op('ge_u', target, placing.count), how),
      assign('$target', cell(placing.notes + NOTE.gate, op('mul', target, NOTE.bytes))),
      assign('$target', op('sub', target, local('$gate'))),
      leaveIf(op('ge_u', target, doors), how),
      leaveIf(op('le_u', left, longest), how),
      ...this.#slot(block, jump),
      ['br', '$top'],
    ];
  }

  /** `how` is the way out that leaves the instruction to the interpreter. */
  #instruction(block: Block, instruction: Instruction, how: number): Wat[] {
    const { address: at, word, form } = instruction;
    const [known, locals, sites] = [this.#known, this.#locals, this.#sites];
    const effects = form?.effects ?? [];
    const conditional = effects.some(
      (effect) => 'body' in effect && effect.body[0].kind !== 'raise',
    );
    const destination = i32(instruction.destination);
    const leave = (): Wat[] => [['br', '$out', i32(how)]];
    const request = (part: Pick<Request, 'access' | 'size' | 'address'>): Request => ({
      ...part,
      at,
      register: readField(FIELDS.base, word),
      leave: (test) => leaveIf(test, how),
      miss: (test) => leaveIf(test, how | MISSED),
    });
    const guest: Guest = {
      field: (name) => i32(readField(FIELDS[name], word)),
      destination,
      returnAddress: i32(at + (this.#delayed ? 8 : 4)),
      get(register) {
        const offset = offsetOf(register, word);
        const value = offset === BANKS.integer ? 0 : known.get(offset);
        return value === undefined ? locals.get(offset, register.type) : i32(value);
      },
      set(register, whole) {
        const offset = offsetOf(register, word);
        if (register.bank !== 'integer') return [locals.set(offset, register.type, whole)];
        if (offset === BANKS.integer) return [['drop', whole]];
        const value = fold(whole);
        const constant = conditional ? undefined : constantOf(value);
        if (constant === undefined) known.delete(offset);
        else known.set(offset, constant);
        sites.close((offset - BANKS.integer) / 4);
        return [locals.set(offset, 'i32', value)];
      },
      load(size, address) {
        const steps = sites.access(request({ access: 'load', size, address }), loadOf(size));
        return ['block', ['result', 'i32'], ...steps];
      },
      store: (size, address, value) =>
        sites.access(request({ access: storeAccess(size), size, address }), storeOf(size), value),
      jump: (address) =>
        address === destination
          ? [...this.#slot(block, address), ...this.#goTo(block, instruction.destination)]
          : this.#jumpToRegister(block, at, address, how),
      resume: leave,
      raise: leave,
      syscall: leave,
    };
    return lower(effects, guest).map((step) =>
      step[0] === 'if' ? ['if', fold(step[1] as Wat), step[2]] : step,
    );
  }
}
