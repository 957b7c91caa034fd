/** What the grader is looking at. */
import { computed, effect, signal } from '@preact/signals';
import { type ReportRow, tally } from '../../check/reports/report.ts';
import { page } from './data.ts';
import { report } from './decision-state.ts';

export const FILTERS = {
  All: () => true,
  'To review': ({ outcomes }) => outcomes.some(({ status }) => status === 'review'),
  Failures: ({ outcomes, problem }) =>
    !problem && outcomes.some(({ status }) => status === 'failed'),
  'Did not run': ({ problem }) => problem !== undefined,
  'With notes': ({ notes }) => notes.length > 0,
  Decided: ({ outcomes }) =>
    outcomes.some(({ comment, remark }) => (comment ?? remark) !== undefined),
} satisfies Record<string, (row: ReportRow) => boolean>;

export const filter = signal<keyof typeof FILTERS>('All');
export const layout = signal<'Grid' | 'Gallery'>('Grid');
export const search = signal('');
export const order = signal<'name' | 'score'>('name');
/** If set, only the submissions that did not pass this check are listed. */
export const filteredCheck = signal<number | null>(null);

/**
 * The rows that are listed. A decision does not change them, so that nothing jumps from under the
 * pointer.
 */
export const visibleRows = computed(() => {
  const now = report.peek();
  const [wanted, text, check] = [FILTERS[filter.value], search.value.trim(), filteredCheck.value];
  const fold = (name: string): string => name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const rows = [...now.rows.keys()].filter((i) => {
    const row = now.rows[i];
    const isNamed = fold(`${row.submission} ${row.student}`).includes(fold(text));
    return isNamed && wanted(row) && (check === null || row.outcomes[check].status !== 'passed');
  });
  if (order.value === 'name') return rows;
  const scores = now.rows.map((row) => tally(now, row).score);
  return rows.sort((a, b) => scores[a] - scores[b]);
});

export interface Selection {
  readonly row: number;
  /** The check that the keys act on. */
  readonly check: number | null;
}

const addressed = new URLSearchParams(location.hash.slice(1)).get('submission');
const first = page.report.rows.findIndex(({ submission }) => submission === addressed);
export const selection = signal<Selection>({ row: Math.max(first, 0), check: null });

// A reload comes back to the same student.
effect(() => {
  const { submission } = page.report.rows[selection.value.row];
  history.replaceState(null, '', `#${new URLSearchParams({ submission })}`);
});
effect(() => {
  const [top] = visibleRows.value;
  if (top !== undefined && !visibleRows.value.includes(selection.peek().row)) goTo(top);
});

export function goTo(row: number, check: number | null = filteredCheck.peek()): void {
  selection.value = { row, check };
}

export function toggleLayout(): void {
  layout.value = layout.value === 'Grid' ? 'Gallery' : 'Grid';
}

export function moveSelection(by: number): void {
  const row = visibleRows.value[visibleRows.value.indexOf(selection.value.row) + by];
  if (row !== undefined) goTo(row);
}

/** Goes to the next pending check among the rows on show, round to the first after the last. */
export function nextReview(): void {
  const { rows } = report.value;
  const all = visibleRows.value.flatMap((row) =>
    rows[row].outcomes.map((_, check) => ({ row, check })),
  );
  const here = selection.value;
  const start = all.findIndex(({ row, check }) => row === here.row && check > (here.check ?? -1));
  const from = start < 0 ? all.findLastIndex(({ row }) => row === here.row) + 1 : start;
  const next = [...all.slice(from), ...all.slice(0, from)].find(
    ({ row, check }) =>
      rows[row].outcomes[check].status === 'review' && (filteredCheck.value ?? check) === check,
  );
  if (next) selection.value = next;
}

/** Goes to this row's first manual check that is not marked yet, if there is one. */
export function goToManualCheck(): void {
  const { row } = selection.value;
  const { outcomes } = report.value.rows[row];
  const check = page.report.checks.findIndex(
    ({ manual }, i) => manual && outcomes[i].status === 'review',
  );
  if (check >= 0 && filteredCheck.value === null) goTo(row, check);
}
