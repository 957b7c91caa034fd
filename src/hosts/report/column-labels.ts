import { commonPrefixLength } from '../../core/common-prefix.ts';

/** The most characters that a column's heading has room for. */
export const LONGEST_LABEL = 36;
/** How much of its start a name keeps when its middle is cut. */
const HEAD = 12;

/** Shortens the checks' names to headings, keeping the words that tell each from the others. */
export function columnLabels(names: readonly string[]): string[] {
  const labels = names.map((name, i) => {
    if (name.length <= LONGEST_LABEL) return name;
    const shared = Math.max(
      ...names.map((other, j) => (i === j ? 0 : commonPrefixLength(name, other))),
    );
    if (shared < LONGEST_LABEL - HEAD) return cut(name, LONGEST_LABEL);
    const room = LONGEST_LABEL - HEAD - 1;
    const word = Math.max(name.lastIndexOf(' ', shared) + 1, shared - HEAD);
    return `${name.slice(0, HEAD)}…${cut(name.slice(Math.min(word, name.length - room)), room)}`;
  });
  const isRepeated = (label: string): boolean => labels.indexOf(label) < labels.lastIndexOf(label);
  return labels.map((label, i) => (isRepeated(label) ? `${i + 1}. ${label}` : label));
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).trimEnd()}…` : text;
}
