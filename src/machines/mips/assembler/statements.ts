import { DATA_TYPES } from './data.ts';
import type { Token } from './tokens.ts';
import type { Vocabulary } from './vocabulary.ts';

/** Splits a line that may hold several labels and statements. Each label comes out alone. */
export function splitStatements(line: readonly Token[], vocabulary: Vocabulary): Token[][] {
  const isKeyword = ({ kind, text }: Token): boolean =>
    kind === 'name' &&
    (vocabulary.instructions.has(text.toLowerCase()) ||
      vocabulary.directives.has(text.toLowerCase()));
  const startsAnother = (current: readonly Token[], at: number): boolean => {
    const [head] = current;
    const word = head.text.toLowerCase();
    if (!isKeyword(head) || word === '.macro' || word === '.eqv' || line[at].afterComma) {
      return false;
    }
    // In data, `N:3` repeats a value.
    if (line[at].kind === 'name' && line[at + 1]?.kind === ':') return !DATA_TYPES.has(word);
    // A first operand may be a label with the name of an instruction, as in `b end`.
    const isComplete =
      current.length > 1 || /^\.k?(text|data)$/.test(word) || !!vocabulary.usageFor(word, []);
    return isComplete && isKeyword(line[at]) && !/^[-+(]$/.test(line[at - 1].text);
  };

  const statements: Token[][] = [[]];
  line.forEach((token, at) => {
    const current = statements[statements.length - 1];
    const endsLabel = token.kind === ':' && current.length === 1 && current[0].kind === 'name';
    if (token.kind === ';') statements.push([]);
    else if (token.kind === 'name' && current.length > 0 && startsAnother(current, at)) {
      statements.push([token]);
    } else current.push(token);
    if (endsLabel) statements.push([]);
  });
  return statements.filter((tokens) => tokens.length > 0);
}
