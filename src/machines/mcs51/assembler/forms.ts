/** The instruction table by mnemonic, and how each form is written. */
import { groupBy } from '../../../core/group-by.ts';
import { INSTRUCTIONS, type Mcs51Instruction } from '../instructions.ts';

export const FORMS: ReadonlyMap<string, readonly Mcs51Instruction[]> = groupBy(
  INSTRUCTIONS.filter(({ mnemonic }) => mnemonic !== '???'),
  ({ mnemonic }) => mnemonic,
);

/** `JMP` and `CALL` to a label stand for the first of these that reaches it. */
export const GENERIC: ReadonlyMap<string, readonly string[]> = new Map([
  ['JMP', ['SJMP', 'AJMP', 'LJMP']],
  ['CALL', ['ACALL', 'LCALL']],
]);

export function isMnemonic(word: string): boolean {
  return FORMS.has(word) || GENERIC.has(word);
}

/** Such as `MOV A,#data`. */
export function syntaxOf({ mnemonic, operands }: Mcs51Instruction): string {
  const written = operands.map(({ kind }) =>
    kind.replace('@Rx', '@Ri').replace(/^(?:rel|addr\d+)$/, 'label'),
  );
  return `${mnemonic} ${written.join(',')}`.trimEnd();
}
