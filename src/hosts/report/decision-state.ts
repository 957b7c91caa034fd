/** The grader's decisions, and the report with those decisions applied. */
import { computed, signal } from '@preact/signals';
import type { Correction } from '../../check/correction.ts';
import { applyDecisions, type StaleDecisions } from '../../check/reports/apply-decisions.ts';
import {
  type CommentDecision,
  type Decision,
  isComment,
  isCorrection,
  isVerdict,
  keyOf,
  latest,
  type VerdictDecision,
} from '../../check/reports/decisions.ts';
import { SubmissionIndex } from '../../check/reports/submission-index.ts';
import { page } from './data.ts';
import { isStoredByPath, readCookies, readStored, store, writeCookies } from './storage.ts';

export type DecisionChange =
  Pick<VerdictDecision, 'kind' | 'status' | 'points'> | Pick<CommentDecision, 'kind' | 'text'>;

export const UNDO = {
  kind: 'verdict',
  status: 'automatic',
  points: 0,
} as const satisfies DecisionChange;

const { title, checks, rows } = page.report;
const submissions = new SubmissionIndex(rows);

export const decisions = signal(latest(page.decisions));
export const settled = computed(() => applyDecisions(page.report, decisions.value));
export const report = computed(() => settled.value.report);

/** What the browser's storage held for this report when it was last read. */
export const storage = signal({ isAllowed: true, unreadable: 0 });
/** The decisions that the browser does not hold, and that are in no saved file either. */
export const unsaved = signal<readonly Decision[]>([]);
const savedToFile = new Set(page.decisions.map(versionKeyOf));

reloadFromStorage();
addEventListener('storage', reloadFromStorage);
// A page that comes back from the browser's history has missed the events.
addEventListener('pageshow', (event) => event.persisted && reloadFromStorage());
addEventListener('beforeunload', (event) => unsaved.value.length > 0 && event.preventDefault());
if (isStoredByPath) {
  const exchange = (): void => {
    mergeDecisions(readCookies().filter(concernsThisClass));
    writeCookies(decisions.value);
  };
  exchange();
  for (const type of ['focus', 'blur', 'pagehide']) addEventListener(type, exchange);
}

/** Loads the decisions that other tabs have stored, and notes any that the browser has lost. */
function reloadFromStorage(): void {
  const stored = readStored();
  storage.value = { isAllowed: stored !== undefined, unreadable: stored?.unreadable ?? 0 };
  const found = stored?.decisions ?? [];
  decisions.value = latest([...decisions.value, ...found.filter(concernsThisClass)]);
  const kept = new Set([...savedToFile, ...found.map(versionKeyOf)]);
  unsaved.value = decisions.value.filter((each) => !kept.has(versionKeyOf(each)));
}

function versionKeyOf(decision: Decision): string {
  return keyOf(decision) + decision.at;
}

/** The browser also holds the decisions of other classes, and of other rubrics on this class. */
function concernsThisClass(decision: Decision): boolean {
  const owner = submissions.ownerOf(decision);
  if (decision.rubric === title) return owner !== undefined || submissions.isSameClass(decision);
  return owner?.match === 'name' && checks.some(({ name }) => name === decision.check);
}

export function markSaved(): void {
  for (const decision of decisions.value) savedToFile.add(versionKeyOf(decision));
  unsaved.value = [];
}

/** Adds decisions. Where there are two on one check, the later stands. */
export function mergeDecisions(more: readonly Decision[]): void {
  const merged = latest([...more, ...decisions.value]);
  const [added, missing] = [new Set(more.map(versionKeyOf)), new Set(unsaved.value)];
  decisions.value = merged;
  unsaved.value = merged.filter(
    (each) => (added.has(versionKeyOf(each)) || missing.has(each)) && !store(each),
  );
}

/** The decisions that count on one check. */
export function decisionsOn(
  row: number,
  check: number,
): { verdict?: VerdictDecision; comment?: CommentDecision } {
  const own = settled.value.applied.filter(
    (each) => each.submission === rows[row].submission && each.check === checks[check].name,
  );
  return { verdict: own.find(isVerdict), comment: own.find(isComment) };
}

export function decide(chosen: readonly number[], check: number, change: DecisionChange): void {
  const at = nextTime();
  mergeDecisions(chosen.map((row) => newDecision(row, check, change, at)));
}

/** An empty correction takes the last one back. */
export function correct(row: number, correction: Correction): void {
  mergeDecisions([newCorrection(row, correction, nextTime())]);
}

function newCorrection(row: number, correction: Correction, at: number): Decision {
  const subject = { rubric: title, ...submissions.identity(row), check: '', at };
  return { kind: 'correction', ...subject, correction };
}

/**
 * The time for a new decision. It must be later than every other, although a colleague's clock may
 * be ahead.
 */
function nextTime(): number {
  return decisions.value.reduce((time, { at }) => Math.max(time, at + 1), Date.now());
}

function newDecision(row: number, check: number, change: DecisionChange, at: number): Decision {
  const { name, points: outOf } = checks[check];
  const subject = { rubric: title, ...submissions.identity(row), check: name, at };
  if (change.kind === 'comment') return { kind: 'comment', ...subject, text: change.text };
  const saw = { ran: !rows[row].problem, points: rows[row].outcomes[check].points, outOf };
  return { kind: 'verdict', ...subject, status: change.status, points: change.points, saw };
}

/** New copies of decisions that no longer apply, made for the row that they most nearly match. */
export function reappliedDecisions({ row, decisions: lapsed }: StaleDecisions): Decision[] {
  const at = nextTime();
  return lapsed.flatMap((old) => {
    if (row !== undefined && isCorrection(old)) return [newCorrection(row, old.correction, at)];
    const check = checks.findIndex(({ name }) => name === old.check);
    const isKnown = isVerdict(old) || isComment(old);
    return row !== undefined && check >= 0 && isKnown ? [newDecision(row, check, old, at)] : [];
  });
}

/**
 * Gives decisions to a check that has been renamed, and withdraws them under the old name. They
 * keep what the grader saw, so they still lapse for any other reason.
 */
export function moveToCheck(lapsed: readonly Decision[], check: number): void {
  const at = nextTime();
  const moves = lapsed.flatMap((old): Decision[] => {
    if (!isVerdict(old) && !isComment(old)) return [];
    const row = submissions.ownerOf(old)?.row;
    const withdrawal = isVerdict(old) ? { ...old, ...UNDO, at } : { ...old, text: '', at };
    // What has been decided under the new name stands, and the old decision stays listed.
    if (row !== undefined && decisionsOn(row, check)[old.kind]) return [];
    return [{ ...old, check: checks[check].name, at }, withdrawal];
  });
  mergeDecisions(moves);
}
