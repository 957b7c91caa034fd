/** Finds where a variable is at one instruction. */
import type { DataType } from '../../../../debug/target.ts';
import { numberIn } from '../../../../debug/values.ts';
import { AT, TAG } from './constants.ts';
import type { DebugEntry } from './entries.ts';
import { type ExpressionContext, evaluate, type FrameState, type Piece } from './expression.ts';
import { expressionAt } from './lists.ts';
import { typeOf } from './types.ts';

export interface DwarfVariable {
  readonly name: string;
  readonly type: DataType;
  /** Empty where the compiler has optimised it away. */
  readonly pieces: readonly Piece[];
}

const NO_FRAME: FrameState = {
  register: () => undefined,
  load: () => undefined,
  cfa: () => undefined,
};
const MAX_CONSTANT_BYTES = 256;

export function isVariable({ tag, own, name }: DebugEntry): boolean {
  const isDefined = !own.has(AT.declaration) && name !== undefined;
  return (tag === TAG.variable || tag === TAG.formalParameter) && isDefined;
}

/** `owner` is the function whose frame it is in, after any inlining. */
export function variableAt(
  entry: DebugEntry,
  pc = 0,
  frame = NO_FRAME,
  owner?: DebugEntry,
): DwarfVariable {
  const context: ExpressionContext = { ...frame, unit: entry.unit, frameBase: () => undefined };
  const frameBase = (): bigint | undefined => {
    const expression = owner && expressionAt(owner, AT.frameBase, pc);
    const base = expression && evaluate(expression, context)[0]?.location;
    if (base?.kind === 'register') return frame.register(base.number);
    return base?.kind === 'memory' ? BigInt(base.address) : undefined;
  };
  // The copy of a static variable in an inlined call leaves its address to the original.
  const expression = expressionAt(entry.holder(AT.location) ?? entry, AT.location, pc);
  const pieces = expression ? evaluate(expression, { ...context, frameBase }) : constantOf(entry);
  return { name: entry.name ?? '', type: typeOf(entry), pieces };
}

function constantOf(entry: DebugEntry): Piece[] {
  const constant = entry.get(AT.constValue);
  const bytes = constant?.kind === 'block' ? constant.value.subarray(0, MAX_CONSTANT_BYTES) : [];
  const value =
    constant?.kind === 'constant'
      ? BigInt(constant.value)
      : bytes.length > 0 && numberIn((i) => bytes[i], bytes.length);
  return typeof value === 'bigint' ? [{ location: { kind: 'value', value } }] : [];
}
