/** Generates the interpreter from the instruction table, as one WebAssembly function. */
import assemble from 'watr/compile';
import { FIELDS, type FieldName, isSigned } from '../instructions/fields.ts';
import { FORMS } from '../instructions/index.ts';
import { RAISED, type Register } from '../instructions/semantics.ts';
import { BANKS, COMPILED, DELAY, DELAY_TARGET, LAST, LEFT, PC, storeAccess } from './arena.ts';
import { type Code, ENTRY_BITS, NOTE, RECORD, STOP } from './code.ts';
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
  lookUp,
  lower,
  MEMORY,
  op,
  setCell,
  storeOf,
  type Wat,
} from './lower.ts';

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
 * itself, or it comes to a stop. It calls compiled code through the gates, unless it is `careful`:
 * then it runs every instruction itself, and every store takes the slow path.
 */
export type Interpreter = (code: Code, careful: boolean) => void;

const modules = new Map<boolean, WebAssembly.Module>();

export function createInterpreter(
  memory: WebAssembly.Memory,
  regions: WebAssembly.Table,
  delayedBranching: boolean,
  slowPaths: SlowPaths,
): Interpreter {
  const module =
    modules.get(delayedBranching) ?? new WebAssembly.Module(assemble(generate(delayedBranching)));
  modules.set(delayedBranching, module);
  const { exports } = new WebAssembly.Instance(module, { host: { memory, regions, ...slowPaths } });
  const run = exports.run as (...operands: number[]) => void;
  return ({ range, placing }, careful) =>
    run(range.start | 0, placing.count, placing.records, placing.notes, careful ? 0 : 1);
}

const [pc, at, left, word, record] = ['$pc', '$at', '$left', '$word', '$record'].map(local);
const [note, gate, gain, quick] = ['$note', '$gate', '$gain', '$quick'].map(local);
const setNote = (part: number, value: Wat): Wat => ['i32.store', `offset=${part}`, note, value];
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
      const fast = [loadOf(size), offset];
      const slow = callOut('load', i32(size), ADDRESS);
      const result = ['result', 'i32'];
      return ['block', result, ...find, ['if', result, hit, ['then', fast], ['else', ...slow]]];
    },
    store(size, address, value) {
      const { find, hit, offset } = lookUp(storeAccess(size), size, address);
      const fast = [storeOf(size), offset, value];
      const slow = callOut('store', i32(size), ADDRESS, value);
      return [...find, ['if', op('and', hit, quick), ['then', fast], ['else', ...slow]]];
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

/** Going in and out costs about this many instructions. A gate that keeps losing is shut. */
const GATE_COST = 8;
const MOST_GAIN = 2000;

/** Compiled code that got nowhere is not called again until an instruction has been interpreted. */
const PASS_GATE: readonly Wat[] = [
  ['br_if', '$done', op('and', op('eq', gate, STOP), op('ne', left, local('$budget')))],
  ['br_if', '$passed', op('or', op('eq', gate, STOP), op('eq', left, local('$tried')))],
  ['br_if', '$passed', op('or', ['i32.eqz', quick], cell(DELAY))],
  assign('$tried', left),
  setCell(PC, pc),
  setCell(LEFT, left),
  ['call_indirect', ['param', 'i32'], gate, op('shr_u', gate, ENTRY_BITS)],
  assign('$pc', cell(PC)),
  assign('$left', cell(LEFT)),
  assign('$at', i32(-1)),
  assign('$gain', op('sub', local('$tried'), left)),
  setCell(COMPILED, op('add', cell(COMPILED), gain)),
  assign('$gain', op('add', cell(NOTE.gain, note), op('sub', gain, GATE_COST))),
  setNote(NOTE.gain, ['select', gain, i32(MOST_GAIN), op('lt_s', gain, MOST_GAIN)]),
  ['br_if', '$next', op('gt_s', gain, -MOST_GAIN)],
  setNote(NOTE.gain, i32(0)),
  setNote(NOTE.gate, i32(0)),
  NEXT,
];

const FETCH: readonly Wat[] = [
  ['br_if', '$done', ['i32.eqz', left]],
  assign('$record', op('rotr', op('sub', pc, local('$start')), 2)),
  ['br_if', '$done', op('ge_u', record, local('$count'))],
  assign('$note', op('add', local('$notes'), op('mul', record, NOTE.bytes))),
  assign('$gate', cell(NOTE.gate, note)),
  ['if', '$passed', gate, ['then', ...PASS_GATE]],
  setNote(NOTE.heat, op('add', cell(NOTE.heat, note), 1)),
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

  const slowPath = (name: keyof SlowPaths, operands: number, ...result: Wat[]): Wat =>
    imported(name, ['func', `$${name}`, ['param', ...Array(2 + operands).fill('i32')], ...result]);
  return [
    'module',
    MEMORY,
    imported('regions', ['table', 0, 'funcref']),
    slowPath('load', 2, ['result', 'i32']),
    slowPath('store', 3),
    slowPath('syscall', 0),
    slowPath('raise', 2),
    [
      'func',
      ['export', '"run"'],
      ...declare('param', '$start $count $records $notes $quick'),
      ...declare('local', '$pc $at $left $word $record $note $gate $gain $budget $tried'),
      ...LOOK_UP_LOCALS,
      ...LOWERED_LOCALS,
      assign('$pc', cell(PC)),
      assign('$left', cell(LEFT)),
      assign('$budget', left),
      ['block', '$done', ['loop', '$next', ...FETCH, ...body]],
      setCell(PC, pc),
      setCell(LEFT, left),
      setCell(LAST, at),
    ],
  ];
}
