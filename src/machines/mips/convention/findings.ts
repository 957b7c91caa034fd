/** The message for each breach of the calling convention. Addresses are those of instructions. */
import type { Advice } from '../../../core/diagnostic.ts';
import { registerName, showValue, statementAt, symbolAt } from '../explain/program-state.ts';
import { lineName, type MipsImage, placeOf } from '../image.ts';
import { hex } from '../layout.ts';
import { SP } from '../registers.ts';

export type Breach = { readonly address: number; readonly routine: number } & (
  | { kind: 'saved'; register: number; before: number; after: number; returnAt: number }
  | { kind: 'after call' | 'on entry'; register: number; value: number; call: number }
  | { kind: 'return'; target: number; call: number; overwrittenAt: number }
  | { kind: 'below stack'; loaded: number; sp: number }
);

/** The name of the routine that starts at an address. */
export function routineName(image: MipsImage, entry: number): string {
  const here = image.symbols.filter(
    ({ kind, address }) => kind === 'text' && address === entry >>> 0,
  );
  const symbol = here.findLast(({ scope }) => !scope) ?? symbolAt(image, 'text', entry >>> 0);
  return symbol?.name ?? 'the program';
}

export function describe(image: MipsImage, breach: Breach): Advice {
  const here = placeOf(image, breach.address);
  const line = (address: number): string => lineName(placeOf(image, address >>> 0), here);
  const quoted = (address: number): string =>
    `"${statementAt(image, placeOf(image, address >>> 0))}" on ${line(address)}`;
  const routine = breach.routine === 0 ? 'The program' : routineName(image, breach.routine);

  if (breach.kind === 'below stack') {
    const { loaded, sp } = breach;
    return {
      message: `${routine} reads ${hex(loaded)}, which is ${sp - loaded} bytes below $sp (${hex(sp)}).`,
      remedy: 'A call may overwrite anything there. Lower $sp first, and raise it after the load.',
    };
  }
  if (breach.kind === 'return') {
    const { target, call, overwrittenAt } = breach;
    const cause = `, because ${quoted(overwrittenAt)} overwrote $ra`;
    return {
      message: `${routine} returns to ${hex(target)}, and not to its call on ${line(call)}${cause}.`,
      remedy: `Save $ra on the stack as ${routine} starts, and load it from the same place.`,
    };
  }
  const name = registerName(breach.register);
  if (breach.kind === 'saved') {
    const { before, after, returnAt, register } = breach;
    return {
      message:
        `${routine} does not restore ${name}: it was ${showValue(before)} at the call, and is ` +
        `${showValue(after)} at the return on ${line(returnAt)}.`,
      remedy:
        register === SP
          ? 'Add back to $sp exactly what was taken off, on every path to the return.'
          : `Save ${name} on the stack as ${routine} starts, and load it before the return.`,
    };
  }
  const read = `${routine} reads ${name} (${showValue(breach.value)})`;
  if (breach.kind === 'on entry') {
    return {
      message: `${read} before setting it, so it relies on its caller: ${quoted(breach.call)}.`,
      remedy: 'Pass values in $a0 to $a3.',
    };
  }
  return {
    message: `${read}, which has not been set since ${quoted(breach.call)}. A call may change it.`,
    remedy: 'Set it again, or keep the value in an $s register. Results come back in $v0 and $v1.',
  };
}
