/**
 * Turns a region into one WebAssembly function, which takes an entry point. The function holds the
 * registers in locals, and calls nothing of the machine but its devices. Before an instruction that
 * needs more, it stores the registers and returns, and the interpreter runs that instruction. So
 * only the interpreter ever faults or makes an access that has a hook.
 */
import type { Range } from '../../core/ranges.ts';
import { INSTRUCTION_BYTES } from '../architecture.ts';
import type { EngineContext } from '../context.ts';
import { type EffectOf, Emitter, type ValueOf } from '../emitter.ts';
import {
  constant,
  type Effect,
  type Expression,
  type Register,
  type Size,
  type Variable,
} from '../language.ts';
import { type Access, DELAY_TARGET, storeAccess } from '../layout.ts';
import { integerOf, isZeroRegister, splitSum } from '../specialize.ts';
import { allEffects, targetOf, valuesIn, valuesRead } from '../walk.ts';
import {
  assign,
  i32,
  i64,
  loadOf,
  local,
  lowHalf,
  op,
  setCell,
  storeOf,
  type Wat,
  widen,
} from '../wat.ts';
import { Accesses, type Request } from './accesses.ts';
import { type Block, nodesOf, type RegionFlow } from './blocks.ts';
import { Branches } from './branches.ts';
import {
  afterDeviceAccess,
  DEVICE_IMPORT,
  deviceAccess,
  mayCallDevice,
} from './device-accesses.ts';
import { exitTo, exitToSlot, leaveIf, missIf, regionModule } from './frame.ts';
import type { InlineCache, InlineCacheSlots } from './inline-caches.ts';
import { Locals } from './locals.ts';
import type { Node } from './regions.ts';
import { ValueNumbers } from './value-numbers.ts';

const [left, jump] = ['$left', '$jump'].map(local);
const aheadOf = ({ nodes }: Block, node: Node): number => nodes.length - 1 - nodes.indexOf(node);
const spend = (count: number): Wat => assign('$left', op('sub', left, count));

export class Translator extends Emitter {
  readonly branches: Branches;
  readonly #context: EngineContext;
  readonly #accesses: Accesses;
  readonly #deviceUsers: ReadonlySet<number>;
  readonly #registers: Locals;
  readonly #known = new ValueNumbers();
  /** The instruction being emitted, and the exit that leaves it to the interpreter. */
  #current!: { block: Block; node: Node; exit: bigint };
  /** The block is an unrolled loop, and another copy follows this one. */
  #hasNextCopy = false;

  constructor(
    flow: RegionFlow,
    context: EngineContext,
    polymorphic: ReadonlySet<number>,
    deviceUsers: ReadonlySet<number>,
  ) {
    super();
    this.#deviceUsers = deviceUsers;
    this.branches = new Branches(flow);
    this.#context = context;
    this.#accesses = new Accesses(context, polymorphic);
    const effects = this.branches.blocks.flatMap(nodesOf).flatMap(({ effects }) => effects);
    this.#registers = new Locals(registersAmong(valuesIn(effects)));
  }

  /** Returns undefined if the arena has no room for the region's inline caches. */
  translate(slots: InlineCacheSlots): { module: Wat; caches: InlineCache[] } | undefined {
    const body = this.branches.arrange({
      block: (block) => this.#block(block),
      innermost: (loop) => this.#accesses.hoistFrom(loop),
      leaveTo: (address) => ['br', '$out', ['i64.shl', widen('i64', address), i64(32)]],
    });
    const finished = this.#accesses.finish(slots);
    if (!finished) return undefined;
    const module = regionModule(this.#context, {
      body,
      longestPath: this.branches.longestPath,
      imports: [DEVICE_IMPORT, ...this.imports],
      locals: [...this.locals, ...finished.locals],
      registers: this.#registers,
    });
    return { module, caches: finished.caches };
  }

  protected override effect(effect: Effect): Wat[] {
    if (effect.kind === 'set') {
      const value = this.#known.simplify(effect.value);
      const code = this.set(effect.target, this.value(value));
      this.#known.set(effect.target, value);
      return code;
    }
    if (!('body' in effect)) return super.effect(effect);
    const forget = (): void => {
      for (const variable of variablesSet([effect])) this.#known.forget(variable);
    };
    if (effect.kind === 'while') forget();
    const code = super.effect({ ...effect, test: this.#known.simplify(effect.test) });
    forget();
    return code;
  }

  protected override nested(effects: readonly Effect[]): Wat[] {
    return this.#known.conditionally(() =>
      this.#accesses.conditionally(() => this.effects(effects)),
    );
  }

  protected operand(): Wat {
    throw new TypeError('The instruction was not specialized.');
  }

  protected getRegister(register: Register): Wat {
    return this.#registers.get(register);
  }

  protected setRegister(register: Register, value: Wat): Wat[] {
    return [isZeroRegister(register) ? ['drop', value] : this.#registers.set(register, value)];
  }

  protected load({ type, size, address }: ValueOf<'load'>): Wat {
    const steps = this.#access(this.#request('load', size, address), loadOf(type, size));
    return ['block', ['result', type], ...steps];
  }

  protected store({ size, address, value }: EffectOf<'store'>): Wat[] {
    const name = this.local('stored', value.type);
    const evaluate = assign(name, this.value(this.#known.simplify(value)));
    const request = this.#request(storeAccess(size), size, this.#known.simplify(address));
    return [evaluate, ...this.#access(request, storeOf(value.type, size), local(name))];
  }

  protected jump({ address }: EffectOf<'jump' | 'resume'>): Wat[] {
    const { block, node } = this.#current;
    if (node.target === undefined) return this.#indirectJump(address);
    return [
      ...this.#registers.commit(),
      ...this.#slot(i32(node.target)),
      ...this.#goTo(block, node.target),
    ];
  }

  /** The interpreter starts the instruction afresh, and makes the call. */
  protected call(): Wat[] {
    return [['br', '$out', i64(this.#current.exit)]];
  }

  #block(block: Block): Wat[] {
    const { longestPath, headers } = this.branches;
    this.#known.clear();
    this.#accesses.startBlock();
    const check = leaveIf(op('lt_u', left, longestPath), exitTo(block.start));
    const code = headers.has(block) ? [check] : [];
    this.#hasNextCopy = true;
    for (let copy = 1; copy < block.copies; copy++)
      code.push(['block', '$unrolled', ...this.#copy(block)]);
    this.#hasNextCopy = false;
    return [...code, ...this.#copy(block)];
  }

  #copy(block: Block): Wat[] {
    const { nodes } = block;
    const { next } = nodes[nodes.length - 1];
    return [
      spend(nodes.length),
      ...nodes.flatMap((node, i) =>
        this.#instruction(block, node, exitTo(node.address, nodes.length - i)),
      ),
      ...(next === undefined ? [] : this.#goTo(block, next)),
    ];
  }

  #instruction(block: Block, node: Node, exit: bigint): Wat[] {
    this.#current = { block, node, exit };
    const deferred = mayLeaveAfterWriting(node) ? registersAmong(variablesSet(node.effects)) : [];
    return [
      ...this.#registers.defer(deferred),
      ...this.effects(node.effects),
      ...this.#registers.commit(),
      ...(this.#callsDevice(block, node)
        ? [afterDeviceAccess(node.address + INSTRUCTION_BYTES, aheadOf(block, node))]
        : []),
    ];
  }

  #callsDevice({ slot }: Block, node: Node): boolean {
    return node !== slot && this.#deviceUsers.has(node.address) && mayCallDevice(node);
  }

  #access(request: Request, operator: string, ...value: Wat[]): Wat[] {
    const { block, node } = this.#current;
    if (!this.#callsDevice(block, node)) return this.#accesses.access(request, operator, ...value);
    const { addressType } = this.#context.architecture;
    return deviceAccess(request, addressType, aheadOf(block, node), operator, ...value);
  }

  #goTo(from: Block, address: number): Wat[] {
    if (this.#hasNextCopy && address === from.start) return [['br', '$unrolled']];
    const to = from.successors.find(({ start }) => start === address);
    return to ? this.branches.goTo(from, to) : [['br', '$out', i64(exitTo(address))]];
  }

  /** Emits the delay slot of a jump to `address`, if the CPU has delay slots. */
  #slot(address: Wat): Wat[] {
    const current = this.#current;
    const { slot } = current.block;
    if (!slot) return [];
    const exit = exitToSlot(slot.address);
    const code = this.#registers.inDelaySlot(() => this.#instruction(current.block, slot, exit));
    this.#current = current;
    return [setCell(DELAY_TARGET, address), spend(1), ...code];
  }

  /** An indirect jump that would end the burst or fault is left to the interpreter. */
  #indirectJump(address: Expression): Wat[] {
    const { block, node, exit } = this.#current;
    const { architecture, codeRangeAt } = this.#context;
    const { start, end } = codeRangeAt(node.address) as Range;
    const name = this.local('jump', address.type);
    const itself = block.slot?.address ?? node.address;
    const { type } = address;
    const number = (value: number): Wat => widen(type, i32(value));
    // Rotating the low bits to the top puts an unaligned address out of range too.
    const index = [`${type}.rotr`, [`${type}.sub`, local(name), number(start)], number(2)];
    return [
      assign(name, this.value(address)),
      assign('$jump', lowHalf(architecture.addressType, local(name))),
      leaveIf([`${type}.ge_u`, index, number((end - start) / INSTRUCTION_BYTES)], exit),
      ...(architecture.endsBurstAtSelfJump ? [leaveIf(op('eq', jump, itself), exit)] : []),
      ...this.#registers.commit(),
      ...this.#slot(jump),
      ['br', '$indirect'],
    ];
  }

  #request(access: Access, size: Size, address: Expression): Request {
    const { node, exit } = this.#current;
    const whole = integerOf(address);
    let [base, offset] =
      whole === undefined ? splitSum(address) : [constant(address.type, 0), whole];
    // An offset of 4 GiB or more stays in the base, so that later code can hold offsets as numbers.
    if (offset >= 2 ** 32 || offset <= -(2 ** 32)) [base, offset] = [address, 0n];
    return {
      at: node.address,
      access,
      size,
      base: this.value(base),
      offset,
      sum: this.#known.sumOf(address),
      leaveIf: (test) => leaveIf(test, exit),
      missIf: (test, index) => missIf(test, exit, index),
    };
  }
}

function registersAmong(values: readonly Expression[]): Register[] {
  return values.flatMap((value) =>
    value.kind === 'register' && !isZeroRegister(value) ? value : [],
  );
}

function variablesSet(effects: readonly Effect[]): Variable[] {
  return allEffects(effects).flatMap((effect) => (targetOf(effect) as Variable) ?? []);
}

/**
 * Whether an instruction may leave the region after it has written a register. The interpreter
 * would run it again from its start, so such writes must be deferred.
 */
function mayLeaveAfterWriting({ effects, target }: Node): boolean {
  const all = allEffects(effects);
  const mayLeave = (effect: Effect): boolean =>
    effect.kind === 'store' ||
    effect.kind === 'raise' ||
    effect.kind === 'call' ||
    (effect.kind === 'jump' && target === undefined) ||
    valuesRead(effect).some(({ kind }) => kind === 'load');
  const firstWrite = all.findIndex((effect) => targetOf(effect)?.kind === 'register');
  const repeats = all.some(({ kind }) => kind === 'while');
  return firstWrite >= 0 && all.slice(repeats ? 0 : firstWrite + 1).some(mayLeave);
}
