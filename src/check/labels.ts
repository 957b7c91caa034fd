import { quote } from '../core/diagnostic.ts';
import { didYouMean } from '../core/spelling.ts';
import type { NamedAddress } from '../debug/checks.ts';
import { ProgramError } from './verdict.ts';

/** Prefers a global label to a file's own. Throws a ProgramError if the program has neither. */
export function addressOfLabel(labels: readonly NamedAddress[], wanted: string): number {
  const named = labels.filter(({ name }) => name === wanted);
  const label = named.find(({ global }) => global) ?? named[0];
  if (label) return label.address;
  const names = labels.map(({ name }) => name);
  const hint = didYouMean(wanted, names) ?? '';
  throw new ProgramError(`The program has no label ${quote(wanted)}. ${hint}`.trim());
}
