/** Turns a form into code that carries out any word of it, on the registers in the arena. */
import { type Architecture, computedOf, type Form, INSTRUCTION_BYTES } from './architecture.ts';
import { type EffectOf, Emitter, signature, type ValueOf } from './emitter.ts';
import { address, at, record, word } from './interpreter-loop.ts';
import { BYTES, type Expression, type Register } from './language.ts';
import { DELAY, DELAY_TARGET, RECORD, REGISTERS, storeAccess, TRANSFER } from './layout.ts';
import { integerOf } from './specialize.ts';
import {
  assign,
  cell,
  highHalf,
  i32,
  loadOf,
  local,
  lookUpTlb,
  lowHalf,
  op,
  setCell,
  storeOf,
  type Wat,
  widen,
} from './wat.ts';

/** The slow paths that take an address. */
export type AddressPath = 'load' | 'store' | 'jumpTooHigh';

/** The parts of a form's code that differ between the main loop and a function of the form's own. */
export interface EnclosingFunction {
  /** Ends the instruction. */
  readonly finish: Wat;
  callOut(...steps: Wat[]): Wat[];
  /** Makes this the address of the next instruction. */
  land(target: Wat): Wat[];
}

export class FormEmitter extends Emitter {
  /** Those that the code calls. */
  readonly slowPaths = new Set<AddressPath>();
  readonly #architecture: Architecture;
  readonly #frame: EnclosingFunction;
  readonly #calls = new Map<string, Wat>();
  #form: Form | undefined;

  constructor(architecture: Architecture, frame: EnclosingFunction) {
    super();
    this.#architecture = architecture;
    this.#frame = frame;
  }

  /** Imports the helpers and the machine's functions that the code calls. */
  get allImports(): Wat[] {
    return [...this.imports, ...this.#calls.values()];
  }

  form(form: Form): Wat[] {
    this.#form = form;
    return [...this.effects(form.effects), this.#frame.finish];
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
    const slow = [...this.#frame.callOut(this.#slowPath('load', i32(size))), i32(TRANSFER)];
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
    const slow = this.#frame.callOut(write(i32(TRANSFER)), this.#slowPath('store', i32(size)));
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
      steps.push(['if', high, ['then', ...this.#frame.callOut(this.#slowPath('jumpTooHigh'))]]);
    }
    if (kind === 'resume' || !delaySlots)
      return [...steps, ...this.#frame.land(low), this.#frame.finish];
    // A jump in a delay slot postpones the first jump, and its own target is ignored.
    const remember = ['if', ['i32.eqz', cell(DELAY)], ['then', setCell(DELAY_TARGET, low)]];
    return [...steps, remember, setCell(DELAY, i32(2)), this.#frame.finish];
  }

  protected call({ kind, name, operands, result }: EffectOf<'call' | 'raise'>): Wat[] {
    const callee = ['func', `$call.${name}`, ...signature(operands, result?.type)];
    const known = this.#calls.get(name)?.[3] ?? callee;
    if (String(known) !== String(callee))
      throw new TypeError(`"${name}" is called with two signatures.`);
    this.#calls.set(name, ['import', '"calls"', `"${name}"`, callee]);
    const call = ['call', `$call.${name}`, ...operands.map((each) => this.value(each))];
    if (kind === 'raise') return [...this.#frame.callOut(call), ['unreachable']];
    if (!result) return this.#frame.callOut(call);
    const returned = this.local('returned', result.type);
    return [...this.#frame.callOut(assign(returned, call)), ...this.set(result, local(returned))];
  }

  #slowPath(name: AddressPath, ...operands: Wat[]): Wat {
    this.slowPaths.add(name);
    return ['call', `$${name}`, ...this.#halves(), ...operands];
  }

  #halves(): Wat[] {
    const { addressType } = this.#architecture;
    return [lowHalf(addressType, address), highHalf(addressType, address)];
  }

  /** The operands that name a register to a WebAssembly load or store. */
  #place({ bank, index, lane, type }: Register): Wat {
    const scaled = (value: Expression, size: number): Wat => {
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
