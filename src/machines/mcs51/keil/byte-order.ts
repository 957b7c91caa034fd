/** Keil stores the high byte of a number first, and SDCC the low. Code that can tell gets a warning. */
import { type CType, isRecord, sizeOf } from './c-types.ts';
import { USE_KEIL } from './keywords.ts';
import { castAt, operandAt, targetOf } from './operands.ts';
import type { Translation } from './translation.ts';

export function warnOfByteOrder(translation: Translation): void {
  const { declared, tokens, uses } = translation.unit;
  const warn = (at: number, outcome: string): void => {
    const message = `Keil stores the high byte of a number first and SDCC the low, so ${outcome}.`;
    translation.warn(at, message, `If that matters: ${USE_KEIL}`);
  };
  for (const { type, name, at } of declared) {
    if (type.kind === 'union' && uses.has(name) && mixesWidths(type))
      warn(at, `the members of ${name} may overlap differently`);
  }
  for (const at of tokens.list.keys()) {
    const to = targetOf(castAt(translation, at));
    const from = to && targetOf(operandAt(translation, tokens.skip(at)).type);
    const isReinterpreted = to && from && to !== from && sizeOf(to) > 0 && sizeOf(from) > 0;
    if (isReinterpreted && mixesWidths(to, from))
      warn(at, 'this pointer may see the bytes in another order');
  }
}

function mixesWidths(...types: CType[]): boolean {
  return new Set(types.flatMap(widthsIn)).size > 1;
}

function widthsIn(type: CType): number[] {
  if (isRecord(type)) return type.members.flatMap((member) => widthsIn(member.type));
  return type.kind === 'array' ? widthsIn(type.of) : [sizeOf(type)];
}
