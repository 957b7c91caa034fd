/** Visits the nodes of the instruction language. */
import type { Effect, Expression } from './language.ts';

/** Effects with those nested in them, in the order in which they are written. */
export function allEffects(effects: readonly Effect[], found: Effect[] = []): Effect[] {
  for (const effect of effects) {
    found.push(effect);
    if ('body' in effect) allEffects(effect.otherwise, allEffects(effect.body, found));
  }
  return found;
}

/** A value and all that it is made from. */
export function allValues(value: Expression, found: Expression[] = []): Expression[] {
  found.push(value);
  if (value.kind === 'load') allValues(value.address, found);
  else if (value.kind === 'register') allValues(value.lane, allValues(value.index, found));
  else if ('operands' in value) for (const each of value.operands) allValues(each, found);
  return found;
}

export function targetOf(effect: Effect): Expression | undefined {
  if (effect.kind === 'set') return effect.target;
  return 'result' in effect ? effect.result : undefined;
}

/** The values that one effect reads, without those of the effects nested in it. */
export function valuesRead(effect: Effect): Expression[] {
  const found: Expression[] = [];
  const target = targetOf(effect);
  if (target?.kind === 'register') allValues(target.lane, allValues(target.index, found));
  if ('address' in effect) allValues(effect.address, found);
  if ('value' in effect) allValues(effect.value, found);
  if ('test' in effect) allValues(effect.test, found);
  if ('operands' in effect) for (const each of effect.operands) allValues(each, found);
  return found;
}

/** Every value that effects read or write. */
export function valuesIn(effects: readonly Effect[]): Expression[] {
  const found: Expression[] = [];
  for (const effect of allEffects(effects)) {
    const target = targetOf(effect);
    found.push(...valuesRead(effect));
    if (target) found.push(target);
  }
  return found;
}

export function hasLoad(value: Expression): boolean {
  return value.kind === 'load' || ('operands' in value && value.operands.some(hasLoad));
}
