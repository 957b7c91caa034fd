/** Generates the interpreter from the instruction table, as one WebAssembly function. */
import assemble from 'watr/compile';
import { FIELDS, type FieldName, isSigned } from '../instructions/fields.ts';
import { FORMS } from '../instructions/index.ts';
import { RAISED, type Register, type Size } from '../instructions/semantics.ts';
import {
  type Access,
  BANKS,
  DELAY,
  DELAY_TARGET,
  LAST,
  LEFT,
  PC,
  WINDOW_BYTES,
  WINDOW_SLOTS,
  windowTable,
} from './arena.ts';
import { type Code, RECORD } from './code.ts';
import { type Guest, i32, LOWERED_LOCALS, local, lower, type Wat } from './lower.ts';

/**
 * What generated code cannot do by itself. Each call is told the instruction's address and how many
 * more may start. It puts that count back in `LEFT`, or throws to abandon the instruction.
 */
export interface SlowPaths {
  load(at: number, left: number, size: number, address: number): number;
  store(at: number, left: number, size: number, address: number, value: number): void;
  syscall(at: number, left: number): void;
  /** `raised` is an index into `RAISED`, or -1 for a word that is no instruction. */
  raise(at: number, left: number, raised: number, detail: number): void;
}

/**
 * Runs from `PC` until `LEFT` is 0, or no instruction of this code is there, or one has jumped to
 * itself.
 */
export type Interpreter = (code: Code) => void;

const modules = new Map<boolean, WebAssembly.Module>();

export function createInterpreter(
  memory: WebAssembly.Memory,
  delayedBranching: boolean,
  slowPaths: SlowPaths,
): Interpreter {
  const module =
    modules.get(delayedBranching) ?? new WebAssembly.Module(assemble(generate(delayedBranching)));
  modules.set(delayedBranching, module);
  const { exports } = new WebAssembly.Instance(module, { host: { memory, ...slowPaths } });
  const run = exports.run as (start: number, count: number, records: number) => void;
  return (code) => run(code.range.start, code.count, code.offset);
}

const [pc, at, left, word, record] = ['$pc', '$at', '$left', '$word', '$record'].map(local);
const assign = (name: string, value: Wat): Wat => ['local.set', name, value];
const cell = (offset: number, base = i32(0)): Wat => ['i32.load', `offset=${offset}`, base];
const setCell = (offset: number, value: Wat): Wat => ['i32.store', i32(offset), value];
const op = (name: string, a: Wat, b: Wat | number): Wat => [
  `i32.${name}`,
  a,
  typeof b === 'number' ? i32(b) : b,
];
const text = (name: string): string => `"${name}"`;
const NEXT = ['br', '$next'];

function callOut(name: keyof SlowPaths, ...operands: Wat[]): Wat[] {
  return [['call', `$${name}`, at, left, ...operands], assign('$left', cell(LEFT))];
}

/** A field of the word, times 2 to the power of `scale`. */
function field(name: FieldName, scale = 0): Wat {
  const { shift, bits } = FIELDS[name];
  if (isSigned(FIELDS[name])) return [`i32.extend${bits}_s`, word];
  const moved = shift === 0 ? word : op('shr_u', word, shift - scale);
  return op('and', moved, ((1 << bits) - 1) << scale);
}

/** The operands that name a register to a WebAssembly load or store. */
function place({ bank, index }: Register): Wat {
  const offset = `offset=${BANKS[bank as keyof typeof BANKS]}`;
  return [offset, typeof index === 'number' ? i32(4 * index) : field(index, 2)];
}

const ADDRESS = local('$address');

/** Looks an address up: `hit` is true if it is aligned and in its slot's window, at `offset`. */
function lookUp(access: Access, size: Size, address: Wat): { find: Wat[]; hit: Wat; offset: Wat } {
  const entry = (part: number): Wat => cell(windowTable(access) + 4 * part, local('$slot'));
  const mixed = op('xor', op('shr_u', ADDRESS, 12), op('shr_u', ADDRESS, 20));
  const find = [
    assign('$address', address),
    assign('$slot', op('mul', op('and', mixed, WINDOW_SLOTS - 1), WINDOW_BYTES)),
    assign('$inside', op('sub', ADDRESS, entry(0))),
  ];
  // Turning the low bits round to the top makes an unaligned address too big for any window.
  const turn = Math.log2(size);
  const hit = op('lt_u', op('rotr', local('$inside'), turn), op('shr_u', entry(1), turn));
  return { find, hit, offset: op('add', local('$inside'), entry(2)) };
}

function land(address: Wat): Wat[] {
  return [assign('$pc', address), ['br_if', '$done', op('eq', pc, at)]];
}

/** As in MARS, a jump in a delay slot puts off the first jump and is itself forgotten. */
function delayJump(address: Wat): Wat[] {
  return [
    ['if', ['i32.eqz', cell(DELAY)], ['then', setCell(DELAY_TARGET, address)]],
    setCell(DELAY, i32(2)),
  ];
}

function guestOf(delayedBranching: boolean): Guest {
  return {
    field,
    destination: cell(RECORD.destination, record),
    returnAddress: op('add', at, delayedBranching ? 8 : 4),
    get: (register) => [`${register.type}.load`, ...place(register)],
    set: (register, value) => [
      [`${register.type}.store`, ...place(register), value],
      ...(register.bank === 'integer' ? [setCell(BANKS.integer, i32(0))] : []),
    ],
    load(size, address) {
      const { find, hit, offset } = lookUp('load', size, address);
      const fast = [size === 4 ? 'i32.load' : `i32.load${8 * size}_u`, offset];
      const slow = callOut('load', i32(size), ADDRESS);
      const result = ['result', 'i32'];
      return ['block', result, ...find, ['if', result, hit, ['then', fast], ['else', ...slow]]];
    },
    store(size, address, value) {
      const { find, hit, offset } = lookUp(size === 4 ? 'store' : 'narrowStore', size, address);
      const fast = [size === 4 ? 'i32.store' : `i32.store${8 * size}`, offset, value];
      const slow = callOut('store', i32(size), ADDRESS, value);
      return [...find, ['if', hit, ['then', fast], ['else', ...slow]]];
    },
    jump: delayedBranching ? delayJump : land,
    resume: land,
    raise: (raised, detail) => raise(RAISED.indexOf(raised), detail),
    syscall: () => callOut('syscall'),
  };
}

function raise(index: number, detail: Wat): Wat[] {
  return [['call', '$raise', at, left, i32(index), detail], ['unreachable']];
}

const FETCH: readonly Wat[] = [
  ['br_if', '$done', ['i32.eqz', left]],
  assign('$record', op('rotr', op('sub', pc, local('$start')), 2)),
  ['br_if', '$done', op('ge_u', record, local('$count'))],
  assign('$record', op('add', local('$records'), op('mul', record, RECORD.bytes))),
  assign('$word', cell(RECORD.word, record)),
  assign('$at', pc),
  assign('$pc', op('add', pc, 4)),
  assign('$left', op('sub', left, 1)),
];

const COUNT_DOWN_DELAY: readonly Wat[] = [
  ['br_if', '$next', ['i32.eqz', cell(DELAY)]],
  setCell(DELAY, op('sub', cell(DELAY), 1)),
  ['br_if', '$next', cell(DELAY)],
  ...land(cell(DELAY_TARGET)),
  NEXT,
];

function generate(delayedBranching: boolean): Wat {
  const guest = guestOf(delayedBranching);
  const finish = delayedBranching ? ['br', '$finished'] : NEXT;
  // One for each kind of record, starting with no instruction and an undefined one.
  const cases: Wat[][] = [
    [assign('$pc', at), assign('$left', op('add', left, 1)), ['br', '$done']],
    raise(-1, word),
    ...FORMS.map((form) => [...lower(form.effects, guest), finish]),
  ];
  let choice: Wat[] = [['br_table', ...cases.map((_, i) => String(i)), cell(RECORD.kind, record)]];
  for (const each of cases) choice = [['block', ...choice], ...each];
  const body = delayedBranching ? [['block', '$finished', ...choice], ...COUNT_DOWN_DELAY] : choice;

  const imported = (name: keyof SlowPaths, operands: number, ...result: Wat[]): Wat => {
    const parameters = ['param', ...Array(2 + operands).fill('i32')];
    return ['import', text('host'), text(name), ['func', `$${name}`, parameters, ...result]];
  };
  const declare = (kind: string, names: string): Wat[] =>
    names.split(' ').map((name) => [kind, name, 'i32']);
  return [
    'module',
    ['import', text('host'), text('memory'), ['memory', 1]],
    imported('load', 2, ['result', 'i32']),
    imported('store', 3),
    imported('syscall', 0),
    imported('raise', 2),
    [
      'func',
      ['export', text('run')],
      ...declare('param', '$start $count $records'),
      ...declare('local', '$pc $at $left $word $record $address $slot $inside'),
      ...LOWERED_LOCALS,
      assign('$pc', cell(PC)),
      assign('$left', cell(LEFT)),
      ['block', '$done', ['loop', '$next', ...FETCH, ...body]],
      setCell(PC, pc),
      setCell(LEFT, left),
      setCell(LAST, at),
    ],
  ];
}
