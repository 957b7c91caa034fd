/** Turns the instruction language into WebAssembly. The interpreter and the JIT each extend this. */
import type { Effect, Expression, HostFunction, Register, Type, Variable } from './language.ts';
import { assign, i32, i64, imported, local, type Wat } from './wat.ts';

export type ValueOf<Kind extends Expression['kind']> = Expression & { readonly kind: Kind };
export type EffectOf<Kind extends Effect['kind']> = Effect & { readonly kind: Kind };

export function signature(operands: readonly Expression[], result?: Type): Wat[] {
  return [['param', ...operands.map(({ type }) => type)], ...(result ? [['result', result]] : [])];
}

export abstract class Emitter {
  /** The JavaScript functions that the code imports, by name. */
  readonly helpers: Record<string, HostFunction> = {};
  readonly imports: Wat[] = [];
  readonly #helperNames = new Map<HostFunction, string>();
  readonly #locals = new Map<string, Type>();

  /** Declares the locals that `this.local` has named. */
  get locals(): Wat[] {
    return [...this.#locals].map(([name, type]) => ['local', name, type]);
  }

  effects(effects: readonly Effect[]): Wat[] {
    return effects.flatMap((effect) => this.effect(effect));
  }

  /** A value that depends on the instruction's word or address. */
  protected abstract operand(value: ValueOf<'field' | 'computed' | 'pc' | 'returnAddress'>): Wat;
  protected abstract getRegister(register: Register): Wat;
  protected abstract setRegister(register: Register, value: Wat): Wat[];
  protected abstract load(load: ValueOf<'load'>): Wat;
  protected abstract store(store: EffectOf<'store'>): Wat[];
  protected abstract jump(jump: EffectOf<'jump' | 'resume'>): Wat[];
  protected abstract call(call: EffectOf<'call' | 'raise'>): Wat[];

  /** Effects that may not run, or may run many times. */
  protected nested(effects: readonly Effect[]): Wat[] {
    return this.effects(effects);
  }

  protected local(name: string, type: Type): string {
    this.#locals.set(`$${name}.${type}`, type);
    return `$${name}.${type}`;
  }

  protected effect(effect: Effect): Wat[] {
    switch (effect.kind) {
      case 'set':
        return this.set(effect.target, this.value(effect.value));
      case 'store':
        return this.store(effect);
      case 'when': {
        const branches = [this.value(effect.test), ['then', ...this.nested(effect.body)]];
        if (effect.otherwise.length > 0) branches.push(['else', ...this.nested(effect.otherwise)]);
        return [['if', ...branches]];
      }
      case 'while': {
        const test = this.value(effect.test);
        const body = ['then', ...this.nested(effect.body), ['br', '$while']];
        return [['loop', '$while', ['if', test, body]]];
      }
      case 'jump':
      case 'resume':
        return this.jump(effect);
      default:
        return this.call(effect);
    }
  }

  protected set(target: Variable, value: Wat): Wat[] {
    if (target.kind === 'register') return this.setRegister(target, value);
    return [assign(this.local(`temporary.${target.name}`, target.type), value)];
  }

  protected value(value: Expression): Wat {
    switch (value.kind) {
      case 'constant':
        return constantOf(value);
      case 'register':
        return this.getRegister(value);
      case 'temporary':
        return local(this.local(`temporary.${value.name}`, value.type));
      case 'load':
        return this.load(value);
      case 'helper':
        return ['call', this.#helper(value), ...value.operands.map((each) => this.value(each))];
      case 'apply': {
        const operands = value.operands.map((each) => this.value(each));
        if (value.operator !== 'canonical') return [...value.operator.split(' '), ...operands];
        const name = this.local('float', value.type);
        const isNumber = [`${value.type}.eq`, local(name), local(name)];
        return [
          'select',
          ['local.tee', name, operands[0]],
          [`${value.type}.const`, 'nan'],
          isNumber,
        ];
      }
      default:
        return this.operand(value);
    }
  }

  #helper({ run, operands, type }: ValueOf<'helper'>): string {
    let name = this.#helperNames.get(run);
    if (!name) {
      name = `helper${this.#helperNames.size}`;
      this.#helperNames.set(run, name);
      this.helpers[name] = run;
      this.imports.push(imported(name, ['func', `$${name}`, ...signature(operands, type)]));
    }
    return `$${name}`;
  }
}

function constantOf({ type, value }: ValueOf<'constant'>): Wat {
  if (typeof value === 'number') {
    const text = Object.is(value, -0) ? '-0' : String(value).replace('Infinity', 'inf');
    return [`${type}.const`, text.toLowerCase()];
  }
  if (type !== 'v128') return type === 'i32' ? i32(Number(value)) : i64(value);
  const words = [0n, 32n, 64n, 96n].map((shift) => String(BigInt.asIntN(32, value >> shift)));
  return ['v128.const', 'i32x4', ...words];
}
