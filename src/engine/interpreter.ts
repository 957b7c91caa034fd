/**
 * Generates a CPU's interpreter from its instruction table. The forms that the architecture lists are
 * cases of one WebAssembly function. Any other form gets a function of its own when it is first met.
 */
import assemble from 'watr/compile';
import { type Architecture, type Form, INSTRUCTION_BYTES } from './architecture.ts';
import { type AddressPath, type EnclosingFunction, FormEmitter } from './interpreter-forms.ts';
import {
  at,
  callOut,
  DECODE,
  FETCH,
  FIND_PAGE,
  left,
  NEXT,
  pc,
  record,
  recorded,
  START,
  word,
} from './interpreter-loop.ts';
import type { HostFunction, Size } from './language.ts';
import { DELAY, DELAY_TARGET, FIRST_FORM, LAST, LEFT, PC, RECORD } from './layout.ts';
import {
  assign,
  cell,
  declare,
  i32,
  imported,
  MEMORY,
  op,
  setCell,
  tlbLocals,
  type Wat,
} from './wat.ts';

/** What the interpreter cannot do by itself. An address comes as its low and high halves. */
export interface SlowPaths {
  /** Fills in the record of an address, and says whether an instruction is there. */
  decode(address: number): boolean;
  /** These two move the bytes through `TRANSFER`. */
  load(low: number, high: number, size: Size): void;
  store(low: number, high: number, size: Size): void;
  jumpTooHigh(low: number, high: number): never;
  undefined(word: number): never;
}

export interface Interpreter {
  /**
   * Runs from `PC` until `LEFT` is 0, or it comes to a stop, or the pc is not at an instruction among
   * the `count` from address `start`. At an entry point it calls the compiled code.
   */
  run(start: number, count: number): void;
  /** The kind of record that runs a form. */
  kindOf(form: Form): number;
}

interface Generated {
  readonly module: WebAssembly.Module;
  readonly helpers: Record<string, HostFunction>;
}

/** Architectures may share a form and still need different code for it, as with delay slots. */
const GENERATED = new WeakMap<Architecture, Map<Form | undefined, Generated>>();

/** The module for one unlisted form or, with no form, for the main loop. Each is generated once. */
function generated(architecture: Architecture, form?: Form): Generated {
  const modules = GENERATED.get(architecture) ?? new Map<Form | undefined, Generated>();
  const module =
    modules.get(form) ?? (form ? generateFunction(architecture, form) : generateLoop(architecture));
  GENERATED.set(architecture, modules.set(form, module));
  return module;
}

export function createInterpreter(
  architecture: Architecture,
  memory: WebAssembly.Memory,
  regions: WebAssembly.Table,
  slowPaths: SlowPaths,
  calls: Readonly<Record<string, HostFunction>>,
): Interpreter {
  const forms = new WebAssembly.Table({ element: 'anyfunc', initial: 0 });
  const instantiate = ({ module, helpers }: Generated, host: object): WebAssembly.Exports =>
    new WebAssembly.Instance(module, { host: { memory, ...host, ...helpers }, calls }).exports;
  const loop = instantiate(generated(architecture), { regions, forms, ...slowPaths });
  const kinds = new Map(architecture.forms.map((form, i) => [form, FIRST_FORM + i]));
  const add = (form: Form): number => {
    const { run } = instantiate(generated(architecture, form), loop);
    forms.grow(1, run);
    const kind = FIRST_FORM + kinds.size;
    kinds.set(form, kind);
    return kind;
  };
  return { run: loop.run as Interpreter['run'], kindOf: (form) => kinds.get(form) ?? add(form) };
}

/** An unlisted form is slower to interpret, so each run adds this much more to its count for the JIT. */
export const CALL_COST = 3;

const OPERANDS: Readonly<Record<AddressPath, number>> = { load: 3, store: 3, jumpTooHigh: 2 };
const params = (count: number): Wat => ['param', ...Array(count).fill('i32')];
const RESULT = ['result', 'i32'];
const slowPath = (name: keyof SlowPaths, operands: number, ...result: Wat[]): Wat =>
  imported(name, ['func', `$${name}`, params(operands), ...result]);

/**
 * V8 compiles a wrapper for each module that imports JavaScript, so unlisted forms call JavaScript
 * through the main loop's module.
 */
function relay([name, count]: [string, number]): Wat {
  const operands = Array.from({ length: count }, (_, i) => ['local.get', i]);
  return ['func', ['export', `"${name}"`], params(count), ['call', `$${name}`, ...operands]];
}

function generateLoop(architecture: Architecture): Generated {
  const { forms, delaySlots, addressType, endsBurstAtSelfJump } = architecture;
  const frame: EnclosingFunction = {
    finish: delaySlots ? ['br', '$finished'] : NEXT,
    callOut,
    land: (target) => [
      assign('$pc', target),
      ...(endsBurstAtSelfJump ? [['br_if', '$done', op('eq', pc, at)]] : []),
    ],
  };
  const emitter = new FormEmitter(architecture, frame);
  const index = op('sub', recorded(RECORD.kind), FIRST_FORM + forms.length);
  const callForm = ['call_indirect', '$forms', params(3), RESULT, at, word, record, index];
  const countCall = setCell(RECORD.count, op('add', recorded(RECORD.count), CALL_COST), record);
  const cases: (readonly Wat[])[] = [
    DECODE,
    [...callOut(['call', '$undefined', word]), ['unreachable']],
    ...forms.map((form) => emitter.form(form)),
    [countCall, ...callOut(assign('$pc', callForm)), ...frame.land(pc), frame.finish],
  ];
  // Flat blocks, because the assembler would recurse once for each nested one.
  const dispatch = [
    ...cases.map(() => 'block'),
    ['br_table', ...cases.map((_, i) => String(i)), recorded(RECORD.kind)],
    ...cases.flatMap((each) => ['end', ...each]),
  ];
  const countDownDelay = [
    ['br_if', '$next', ['i32.eqz', cell(DELAY)]],
    setCell(DELAY, op('sub', cell(DELAY), 1)),
    ['br_if', '$next', cell(DELAY)],
    ...frame.land(cell(DELAY_TARGET)),
    NEXT,
  ];
  const body = delaySlots ? [['block', '$finished', ...dispatch], ...countDownDelay] : dispatch;
  const addressPaths = Object.entries(OPERANDS) as [AddressPath, number][];
  const module = [
    'module',
    MEMORY,
    imported('regions', ['table', 0, 'funcref']),
    imported('forms', ['table', '$forms', 0, 'funcref']),
    slowPath('decode', 1, RESULT),
    slowPath('undefined', 1),
    ...addressPaths.map(([name, count]) => slowPath(name, count)),
    ...emitter.allImports,
    ...addressPaths.map(relay),
    [
      'func',
      ['export', '"run"'],
      ...declare('param', '$start $count'),
      ...declare('local', '$pc $at $left $word $record $entry $entered $budget'),
      ...declare('local', '$first $length $records $index'),
      ...tlbLocals(addressType),
      ...emitter.locals,
      assign('$pc', cell(PC)),
      assign('$left', cell(LEFT)),
      assign('$budget', left),
      assign('$at', i32(-1)),
      [
        'block',
        '$done',
        ['loop', '$page', ...FIND_PAGE, ['loop', '$next', ...FETCH, ...START, ...body]],
      ],
      setCell(PC, pc),
      setCell(LEFT, left),
      setCell(LAST, at),
    ],
  ];
  return { module: new WebAssembly.Module(assemble(module)), helpers: emitter.helpers };
}

/** The function returns the next pc. The loop calls it as it would the machine. */
function generateFunction(architecture: Architecture, form: Form): Generated {
  const emitter = new FormEmitter(architecture, {
    finish: ['return', pc],
    callOut: (...steps) => steps,
    land: (target) => [assign('$pc', target)],
  });
  const body = emitter.form(form);
  const module = [
    'module',
    MEMORY,
    ...[...emitter.slowPaths].map((name) => slowPath(name, OPERANDS[name])),
    ...emitter.allImports,
    [
      'func',
      ['export', '"run"'],
      ...declare('param', '$at $word $record'),
      RESULT,
      ...declare('local', '$pc'),
      ...tlbLocals(architecture.addressType),
      ...emitter.locals,
      assign('$pc', op('add', at, INSTRUCTION_BYTES)),
      ...body,
    ],
  ];
  return { module: new WebAssembly.Module(assemble(module)), helpers: emitter.helpers };
}
