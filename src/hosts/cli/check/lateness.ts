/** Says which work was late. No points are taken off for it. */
import { quote, UsageError } from '../../../core/diagnostic.ts';
import type { StudentWork } from './hand-ins.ts';

export const LATE = 'It was handed in late.';
const MINUTE_MS = 60_000;

export function markLate<Work extends StudentWork>(work: Work): Work {
  return work.notes.includes(LATE) ? work : { ...work, notes: [LATE, ...work.notes] };
}

/** Reads `--due` in this computer's time zone. Gives the first millisecond that is late. */
export function parseDue(text: string): number {
  const [, day, hour = '23', minute = '59'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?):(\d\d))?$/.exec(text.trim()) ?? [];
  const due = Date.parse(`${day}T${hour.padStart(2, '0')}:${minute}`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(due) || !new Date(day).toISOString().startsWith(day)) {
    throw new UsageError(`--due takes a time such as 2027-03-01T23:59, not ${quote(text)}.`);
  }
  return due + MINUTE_MS;
}

/** Marks the work whose site gave a time after `lateFrom`, and counts the work that has no time. */
export function checkDeadline<Work extends StudentWork>(
  all: readonly Work[],
  lateFrom: number,
): { submissions: Work[]; notes: string[] } {
  const timed = all.filter(({ handedInAt }) => Number.isFinite(handedInAt));
  const late = new Set(timed.filter(({ handedInAt = 0 }) => handedInAt >= lateFrom));
  const untimed = `--due says nothing of ${all.length - timed.length} of the ${all.length} submissions, for which the download gives no time.`;
  return {
    submissions: all.map((work) => (late.has(work) ? markLate(work) : work)),
    notes: timed.length < all.length ? [untimed] : [],
  };
}
