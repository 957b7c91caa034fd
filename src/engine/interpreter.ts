/** Generates a CPU's interpreter from its instruction table, as one WebAssembly function. */
import assemble from 'watr/compile';
import { type Architecture, computedOf, type Form, INSTRUCTION_BYTES } from './architecture.ts';
import { type EffectOf, Emitter, signature, type ValueOf } from './emitter.ts';
import {
  address,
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
import { BYTES, type HostFunction, type Register, type Size, type Value } from './language.ts';
import {
  DELAY,
  DELAY_TARGET,
  LAST,
  LEFT,
  PC,
  RECORD,
  REGISTERS,
  storeAccess,
  TRANSFER,
} from './layout.ts';
import { integerOf } from './specialize.ts';
import {
  assign,
  cell,
  declare,
  highHalf,
  i32,
  imported,
  loadOf,
  local,
  lookUpTlb,
  lowHalf,
  MEMORY,
  op,
  setCell,
  storeOf,
  tlbLocals,
  type Wat,
  widen,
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

/**
 * Runs from `PC` until `LEFT` is 0, or it comes to a stop, or the pc is not at an instruction among
 * the `count` from address `start`. At an entry point it calls the compiled code.
 */
export type Interpreter = (start: number, count: number) => void;

interface Generated {
  readonly module: WebAssembly.Module;
  readonly helpers: Record<string, HostFunction>;
}

const GENERATED = new WeakMap<Architecture, Generated>();

export function createInterpreter(
  architecture: Architecture,
  memory: WebAssembly.Memory,
  regions: WebAssembly.Table,
  slowPaths: SlowPaths,
  calls: Readonly<Record<string, HostFunction>>,
): Interpreter {
  const generated = GENERATED.get(architecture) ?? new InterpreterEmitter(architecture).generate();
  GENERATED.set(architecture, generated);
  const host = { memory, regions, ...slowPaths, ...generated.helpers };
  return new WebAssembly.Instance(generated.module, { host, calls }).exports.run as Interpreter;
}

class InterpreterEmitter extends Emitter {
  readonly #architecture: Architecture;
  readonly #calls = new Map<string, Wat>();
  readonly #finish: Wat;
  #form: Form | undefined;

  constructor(architecture: Architecture) {
    super();
    this.#architecture = architecture;
    this.#finish = architecture.delaySlots ? ['br', '$finished'] : NEXT;
  }

  generate(): Generated {
    const { forms, delaySlots, addressType } = this.#architecture;
    const cases: (readonly Wat[])[] = [
      DECODE,
      [...callOut(['call', '$undefined', word]), ['unreachable']],
      ...forms.map((form) => {
        this.#form = form;
        return [...this.effects(form.effects), this.#finish];
      }),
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
      ...this.#land(cell(DELAY_TARGET)),
      NEXT,
    ];
    const body = delaySlots ? [['block', '$finished', ...dispatch], ...countDownDelay] : dispatch;
    const slowPath = (name: keyof SlowPaths, operands: number, ...result: Wat[]): Wat =>
      imported(name, ['func', `$${name}`, ['param', ...Array(operands).fill('i32')], ...result]);
    const module = [
      'module',
      MEMORY,
      imported('regions', ['table', 0, 'funcref']),
      slowPath('decode', 1, ['result', 'i32']),
      slowPath('load', 3),
      slowPath('store', 3),
      slowPath('jumpTooHigh', 2),
      slowPath('undefined', 1),
      ...this.imports,
      ...this.#calls.values(),
      [
        'func',
        ['export', '"run"'],
        ...declare('param', '$start $count'),
        ...declare('local', '$pc $at $left $word $record $entry $entered $budget'),
        ...declare('local', '$first $length $records $index'),
        ...tlbLocals(addressType),
        ...this.locals,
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
    return { module: new WebAssembly.Module(assemble(module)), helpers: this.helpers };
  }

  protected operand(value: ValueOf<'field' | 'computed' | 'pc' | 'returnAddress'>): Wat {
    if (value.kind === 'field') {
      const { shift, bits, signed } = value;
      if (signed) return op('shr_s', op('shl', word, 32 - shift - bits), 32 - bits);
      return op('and', op('shr_u', word, shift), 2 ** bits - 1);
    }
    if (value.kind === 'computed') {
      const index = computedOf(this.#form as Form).indexOf(value.compute);
      return [`${value.type}.load`, `offset=${RECORD.computed + 8 * index}`, record];
    }
    const skipped = this.#architecture.delaySlots ? 2 : 1;
    return widen(value.type, value.kind === 'pc' ? at : op('add', at, skipped * INSTRUCTION_BYTES));
  }

  protected getRegister(register: Register): Wat {
    return [`${register.type}.load`, ...this.#place(register)];
  }

  protected setRegister(register: Register, value: Wat): Wat[] {
    const { bank, type } = register;
    const store = [`${type}.store`, ...this.#place(register), value];
    if (bank.zero === undefined) return [store];
    // Clearing the zero register again is quicker than testing for it.
    const offset = REGISTERS + bank.offset + bank.zero * bank.size;
    return [
      store,
      ...Array.from({ length: bank.size / 4 }, (_, i) => setCell(offset + 4 * i, i32(0))),
    ];
  }

  protected load({ type, size, address: where }: ValueOf<'load'>): Wat {
    const { addressType } = this.#architecture;
    const { find, hit, offset } = lookUpTlb('load', size, addressType, this.value(where));
    const slow = [...callOut(['call', '$load', ...this.#halves(), i32(size)]), i32(TRANSFER)];
    const result = ['result', 'i32'];
    const place = [
      'block',
      result,
      ...find,
      ['if', result, hit, ['then', offset], ['else', ...slow]],
    ];
    return [loadOf(type, size), place];
  }

  protected store({ size, address: where, value }: EffectOf<'store'>): Wat[] {
    const { addressType } = this.#architecture;
    const name = this.local('stored', value.type);
    const { find, hit, offset } = lookUpTlb(
      storeAccess(size),
      size,
      addressType,
      this.value(where),
    );
    const write = (place: Wat): Wat => [storeOf(value.type, size), place, local(name)];
    const slow = callOut(write(i32(TRANSFER)), ['call', '$store', ...this.#halves(), i32(size)]);
    return [
      assign(name, this.value(value)),
      ...find,
      ['if', hit, ['then', write(offset)], ['else', ...slow]],
    ];
  }

  protected jump({ kind, address: target }: EffectOf<'jump' | 'resume'>): Wat[] {
    const { addressType, delaySlots } = this.#architecture;
    const [low, high] = this.#halves();
    const steps = [assign('$address', this.value(target))];
    if (addressType === 'i64') {
      steps.push(['if', high, ['then', ...callOut(['call', '$jumpTooHigh', low, high])]]);
    }
    if (kind === 'resume' || !delaySlots) return [...steps, ...this.#land(low), this.#finish];
    // A jump in a delay slot puts off the first jump, and is itself forgotten.
    const remember = ['if', ['i32.eqz', cell(DELAY)], ['then', setCell(DELAY_TARGET, low)]];
    return [...steps, remember, setCell(DELAY, i32(2)), this.#finish];
  }

  protected call({ kind, name, operands, result }: EffectOf<'call' | 'raise'>): Wat[] {
    const callee = ['func', `$call.${name}`, ...signature(operands, result?.type)];
    const known = this.#calls.get(name)?.[3] ?? callee;
    if (String(known) !== String(callee))
      throw new TypeError(`"${name}" is called with two signatures.`);
    this.#calls.set(name, ['import', '"calls"', `"${name}"`, callee]);
    const call = ['call', `$call.${name}`, ...operands.map((each) => this.value(each))];
    if (kind === 'raise') return [...callOut(call), ['unreachable']];
    if (!result) return callOut(call);
    const returned = this.local('returned', result.type);
    return [...callOut(assign(returned, call)), ...this.set(result, local(returned))];
  }

  #halves(): Wat[] {
    const { addressType } = this.#architecture;
    return [lowHalf(addressType, address), highHalf(addressType, address)];
  }

  #land(target: Wat): Wat[] {
    const ends = this.#architecture.endsBurstAtSelfJump;
    return [assign('$pc', target), ...(ends ? [['br_if', '$done', op('eq', pc, at)]] : [])];
  }

  /** The operands that name a register to a WebAssembly load or store. */
  #place({ bank, index, lane, type }: Register): Wat {
    const scaled = (value: Value, size: number): Wat => {
      const known = integerOf(value);
      return known === undefined
        ? op('shl', this.value(value), Math.log2(size))
        : i32(Number(known) * size);
    };
    const whole = scaled(index, bank.size);
    const part = integerOf(lane) === 0n ? whole : op('add', whole, scaled(lane, BYTES[type]));
    return [`offset=${REGISTERS + bank.offset}`, part];
  }
}
