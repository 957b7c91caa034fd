/** The stack machine that says where a variable is (DWARF 5, sections 2.5 and 2.6). */
import { ByteReader } from '../reader.ts';
import { indexedAddress, type Unit } from './entries.ts';

/** One call under way. Each method gives undefined for what cannot be known. */
export interface FrameState {
  /** By its DWARF number. */
  register(number: number): bigint | undefined;
  load(address: number, size: number): bigint | undefined;
  /** The canonical frame address, which is the stack pointer before the call. */
  cfa(): bigint | undefined;
}

export type DwarfLocation =
  | { readonly kind: 'memory'; readonly address: number }
  | { readonly kind: 'register'; readonly number: number }
  | { readonly kind: 'value'; readonly value: bigint };

/** A part of a variable. Without a size it is the whole, and without a location it is lost. */
export interface Piece {
  readonly location?: DwarfLocation;
  readonly size?: number;
}

export interface ExpressionContext extends FrameState {
  readonly unit: Unit;
  frameBase(): bigint | undefined;
}

const MAX_STEPS = 1000;
const [LIT0, REG0, BREG0] = [0x30, 0x50, 0x70];
const [CONST1U, CONST8S] = [0x08, 0x0f];
const [BRA, SKIP, REGX, PIECE, IMPLICIT_VALUE, STACK_VALUE] = [0x28, 0x2f, 0x90, 0x93, 0x9e, 0x9f];

/** These take signed operands. */
const BINARY: Readonly<Record<number, (a: bigint, b: bigint, bits: number) => bigint | undefined>> =
  {
    26: (a, b) => a & b,
    27: (a, b) => (b ? a / b : undefined),
    28: (a, b) => a - b,
    29: (a, b, bits) => (b ? BigInt.asUintN(bits, a) % BigInt.asUintN(bits, b) : undefined),
    30: (a, b) => a * b,
    33: (a, b) => a | b,
    34: (a, b) => a + b,
    36: (a, b) => a << (b & 127n),
    37: (a, b, bits) => BigInt.asUintN(bits, a) >> (b & 127n),
    38: (a, b) => a >> (b & 127n),
    39: (a, b) => a ^ b,
    41: (a, b) => BigInt(a === b),
    42: (a, b) => BigInt(a >= b),
    43: (a, b) => BigInt(a > b),
    44: (a, b) => BigInt(a <= b),
    45: (a, b) => BigInt(a < b),
    46: (a, b) => BigInt(a !== b),
  };

/** Thrown for a value that is gone, or an operation that is not followed, such as an entry value. */
const UNKNOWN = Symbol('unknown');

function known(value: bigint | undefined): bigint {
  if (value === undefined) throw UNKNOWN;
  return value;
}

/** Gives a variable's pieces in order, as far as they can be known. */
export function evaluate(expression: Uint8Array, context: ExpressionContext): Piece[] {
  const code = new ByteReader(expression, 'a location');
  const bits = 8 * context.unit.addressSize;
  const pieces: Piece[] = [];
  const stack: bigint[] = [];
  let location: DwarfLocation | undefined;
  const top = (): bigint => BigInt.asUintN(bits, known(stack.pop()));
  const result = (): DwarfLocation | undefined =>
    location ?? (stack.length > 0 ? { kind: 'memory', address: Number(top()) } : undefined);
  try {
    for (let steps = 0; !code.done; steps++) {
      if (steps === MAX_STEPS) throw UNKNOWN;
      const op = code.u8();
      if (op >= REG0 && op < BREG0) location = { kind: 'register', number: op - REG0 };
      else if (op === REGX) location = { kind: 'register', number: code.uleb() };
      else if (op === STACK_VALUE) location = { kind: 'value', value: known(stack.pop()) };
      else if (op === IMPLICIT_VALUE) {
        location = { kind: 'value', value: code.bigUint(code.uleb()) };
      } else if (op === PIECE) {
        pieces.push({ location: result(), size: code.uleb() });
        location = undefined;
      } else if (op === SKIP || op === BRA) {
        const distance = Number(BigInt.asIntN(16, code.bigUint(2)));
        if (op === SKIP || top()) code.offset += distance;
      } else {
        const results = operate(op, code, stack, context);
        stack.push(...results.map((each) => BigInt.asIntN(bits, known(each))));
      }
    }
  } catch (thrown) {
    if (thrown !== UNKNOWN) throw thrown;
    return pieces;
  }
  return pieces.length > 0 ? pieces : [{ location: result() }];
}

/** Pops an operation's operands, and returns what to push. */
function operate(
  op: number,
  code: ByteReader,
  stack: bigint[],
  context: ExpressionContext,
): (bigint | undefined)[] {
  const { unit } = context;
  const bits = 8 * unit.addressSize;
  const pop = (): bigint => known(stack.pop());
  const load = (size: number) => context.load(Number(BigInt.asUintN(bits, pop())), size);
  const plusOffset = (base: bigint | undefined): bigint => known(base) + code.bigLeb(true);
  if (op >= LIT0 && op < REG0) return [BigInt(op - LIT0)];
  if (op >= BREG0 && op < REGX) return [plusOffset(context.register(op - BREG0))];
  if (op >= CONST1U && op <= CONST8S) {
    const size = 1 << ((op - CONST1U) >> 1);
    const value = code.bigUint(size);
    return [op & 1 ? BigInt.asIntN(8 * size, value) : value];
  }
  if (op in BINARY) {
    const [b, a] = [pop(), pop()];
    return [BINARY[op](a, b, bits)];
  }
  const operations: Record<number, () => (bigint | undefined)[]> = {
    3: /* addr */ () => [code.bigUint(unit.addressSize)],
    6: /* deref */ () => [load(unit.addressSize)],
    16: /* constu */ () => [code.bigLeb(false)],
    17: /* consts */ () => [code.bigLeb(true)],
    18: /* dup */ () => [stack.at(-1)],
    19: /* drop */ () => [pop()].slice(1),
    20: /* over */ () => [stack.at(-2)],
    21: /* pick */ () => [stack.at(-1 - code.u8())],
    22: /* swap */ () => [pop(), pop()],
    23: /* rot */ () => [pop(), ...[pop(), pop()].reverse()],
    25: /* abs */ () => [pop()].map((value) => (value < 0n ? -value : value)),
    31: /* neg */ () => [-pop()],
    32: /* not */ () => [~pop()],
    35: /* plus_uconst */ () => [pop() + code.bigLeb(false)],
    145: /* fbreg */ () => [plusOffset(context.frameBase())],
    146: /* bregx */ () => [plusOffset(context.register(code.uleb()))],
    148: /* deref_size */ () => [load(code.u8())],
    150: /* nop */ () => [],
    156: /* call_frame_cfa */ () => [context.cfa()],
    161: /* addrx */ () => [BigInt(indexedAddress(unit, code.uleb()))],
    240: /* GNU_uninit */ () => [],
  };
  return operations[op]?.() ?? [undefined];
}
