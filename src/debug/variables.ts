/** Describes variables, and the members and elements of any one of them. */
import type { Scope, VariableView } from './api.ts';
import { bytesAt, dereference, type Located, membersOf, partOf, resolve } from './expressions.ts';
import { EDITABLE_SIZES } from './memory.ts';
import type { DataSymbol, DataType, TargetCpu, TargetMemory } from './target.ts';
import { type Bytes, showString, showValue } from './values.ts';

type View = Omit<VariableView, 'changed'>;

const MAX_PARTS = 256;

/** The running function's variables, and then the global ones. */
export function variables(memory: TargetMemory): View[] {
  const names = new Set<string>();
  return [...memory.locals(), ...memory.globals].map((symbol) => {
    // Only the first variable of a name can be reached by it.
    const expression = symbol.scattered || names.has(symbol.name) ? null : symbol.name;
    if (expression) names.add(expression);
    return describe(memory, symbol, expression, true);
  });
}

/** One call's variables, or the parts of what an expression names there. */
export function variablesIn(cpu: TargetCpu, scope: Scope | undefined, expression?: string): View[] {
  const locals = scope ? localsIn(cpu, scope) : cpu.memory.locals();
  const memory = { ...cpu.memory, locals: () => locals };
  // Watchpoints and the memory panel look names up in the running function.
  const isRunning = !scope;
  if (expression === undefined) {
    return locals.map((symbol) => describe(memory, symbol, symbol.name, isRunning));
  }
  const whole = resolve(memory, expression);
  if ('problem' in whole) return [];
  return partsOf(memory, whole).map(({ suffix, place }) => {
    const symbol = { ...place, name: suffix.replace(/^(\.|->)/, '') } as DataSymbol;
    return describe(memory, symbol, expression + suffix, isRunning);
  });
}

function localsIn(cpu: TargetCpu, { frame, level }: Scope): readonly DataSymbol[] {
  let index = 0;
  for (const each of cpu.stackFrames?.() ?? []) if (index++ >= frame) return each.locals(level);
  return [];
}

function partsOf(memory: TargetMemory, whole: Located): { suffix: string; place: Located }[] {
  const target = dereference(memory, whole);
  if (target && !target.type.members) return [{ suffix: '[0]', place: target }];
  const { element, size = 0 } = whole.type ?? {};
  if (element) {
    return Array.from({ length: Math.min(MAX_PARTS, size / element.size) }, (_, i) => ({
      suffix: `[${i}]`,
      place: partOf(whole, i * element.size, element),
    }));
  }
  const owner = target ?? whole;
  return membersOf(owner.type)
    .slice(0, MAX_PARTS)
    .map(({ name, offset, type }) => ({
      suffix: (target ? '->' : '.') + name,
      place: partOf(owner, offset, type),
    }));
}

function describe(
  memory: TargetMemory,
  symbol: DataSymbol,
  expression: string | null,
  isRunning: boolean,
): View {
  const { name, type, space, address, scattered, local = false } = symbol;
  const { size, element, members, bits, format = 'hex' } = type;
  const cell = { space, address, size };
  const isPlain = !element && !members && !bits && !scattered && EDITABLE_SIZES.includes(size);
  const bytes: Bytes = scattered
    ? (i) => memory.read(space, scattered[i])
    : bytesAt(memory, symbol);
  const isLost = symbol.bytes?.every((byte) => byte === undefined) ?? false;
  const target = dereference(memory, symbol);
  const pointee = target && showPointee(target.type, bytesAt(memory, target));
  const hasParts = !isLost && size > 0 && Boolean(element || members || pointee);
  return {
    name,
    type: type.name,
    text: isLost ? 'optimised away' : showValue(type, bytes) + (pointee ? ` → ${pointee}` : ''),
    local,
    at: scattered || symbol.bytes ? null : (isRunning && expression) || memory.name(symbol),
    expression: hasParts ? expression : null,
    cell: isPlain && memory.isEditable(cell) ? cell : null,
    format,
  };
}

function showPointee(type: DataType, bytes: Bytes): string | undefined {
  if (type.size === 0 || bytes(0) === undefined) return undefined;
  return type.isCharacter ? showString(bytes, Number.POSITIVE_INFINITY) : showValue(type, bytes);
}
