/** Decides whether an access through a label has left that label's data by mistake. */
import { type Range, within } from '../layout.ts';
import type { DataLabel, DataLabels } from './data-labels.ts';
import type { Overrun } from './mistakes.ts';

export interface DataAccess extends Range {
  readonly access: Overrun['access'];
  /** The address was worked out as the program ran, and is no constant offset from the label. */
  readonly isIndexed: boolean;
  /** Where the label's address was taken, or 0. */
  readonly origin: number;
}

/** A table of this many values, such as a font, may be in parts that have labels of their own. */
const TABLE_LENGTH = 16;
const ELEMENT_BYTES: Readonly<Record<string, number>> = { '.byte': 1, '.half': 2, '.double': 8 };

export function overrunOf(
  labels: DataLabels,
  label: DataLabel,
  use: DataAccess,
): Overrun | undefined {
  const { access, start, end, origin } = use;
  const size = label.end - label.start;
  // An empty label marks an end, or is another name for the label that follows it.
  if (size === 0) return undefined;
  const isProgramAccess = access === 'load' || access === 'store';
  if (isProgramAccess) {
    // A label on a single value often starts a record, whose other fields have labels too.
    const isScalar = label.directive !== '.space' && size <= elementBytes(label);
    if (isScalar && !use.isIndexed) return undefined;
    // A wide load may take in the end of a short string, and what follows it.
    if (access === 'load' && within(label, start)) return undefined;
  }
  const outside = start < label.start ? start : Math.max(start, label.end);
  for (let at = outside; at < end; ) {
    const into = labels.at(at);
    const found = {
      kind: 'overrun',
      access,
      label,
      into,
      offset: at - label.start,
      origin,
    } as const;
    if (!into) {
      // Unlabelled memory is often used on purpose, so only a step off an array's end counts.
      const isJustPast = isProgramAccess && at === label.end && size > elementBytes(label);
      return isJustPast ? found : undefined;
    }
    // A label that nothing mentions, on more data of the same type, is only a heading.
    const isHeading = into.directive === label.directive && !labels.isMentioned(into);
    if (!isProgramAccess || !(isHeading || isContinuation(label, into, access))) return found;
    at = into.end;
  }
  return undefined;
}

/** Whether the next label only marks a place in the same data: its end, or a part of a long table. */
function isContinuation(label: DataLabel, next: DataLabel, access: DataAccess['access']): boolean {
  const [name, nextName] = [label, next].map(({ symbol }) => symbol.name.toLowerCase());
  if (nextName.includes(name) && /end|last/.test(nextName.replace(name, ''))) return true;
  const isTable =
    label.directive !== '.space' && label.end - label.start >= TABLE_LENGTH * elementBytes(label);
  const [family] = name.match(/_[a-z]{4,}$/) ?? [];
  return access === 'load' && isTable && family !== undefined && nextName.endsWith(family);
}

function elementBytes({ directive }: DataLabel): number {
  return ELEMENT_BYTES[directive] ?? 4;
}
