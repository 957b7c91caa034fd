/** Rules on how a case's result is reached. They are judged once the result is right. */
import type { Choices } from '../../core/settings.ts';
import type { CallCounts } from '../../debug/checks.ts';
import type { Driver } from '../driver.ts';
import { addressOfLabel } from '../labels.ts';
import type { Submission } from '../submission.ts';
import { breaches, checksOf, inStudentsFiles } from './convention.ts';
import { ALL_WARNINGS, requireNoWarnings } from './warnings.ts';

export interface RunRules {
  /** The most instructions that the case may take. */
  readonly budget?: number;
  /** True if some routine must call itself, or the label of the function that must. False bans it. */
  readonly recursive?: boolean | string;
  /** The calling convention must be kept, except by these routines and the rubric's own files. */
  readonly convention?: boolean | { readonly exempt: readonly string[] };
  /** False fails a run that gives a warning of a silent mistake. */
  readonly warnings?: boolean;
  /** The program must end with this status. */
  readonly exitStatus?: number;
}

export const RULE_OPTIONS = ['budget', 'recursive', 'convention', 'warnings', 'exitStatus'];

export function checkExitStatus(run: Driver, { exitStatus }: RunRules): string | undefined {
  if (exitStatus === undefined) return undefined;
  const seen = run.status === 'ended' ? (run.machine.exitStatus ?? 0) : undefined;
  if (seen === exitStatus) return undefined;
  const was = seen === undefined ? 'did not end' : `ended with ${seen}`;
  return `Expected the program to end with the status ${exitStatus}, but it ${was}.`;
}

/**
 * Judges a run that has given the right result. Watching calls is slow, so that is done on a second
 * run, which is known to end. `play` calls `onEntry` if it starts a function itself.
 */
export function judgeRun(
  submission: Submission,
  done: Driver,
  { budget = Infinity, recursive, convention, warnings }: RunRules,
  start: (set?: Choices) => Driver,
  play: (run: Driver, onEntry: () => void) => unknown,
): void {
  const used = done.machine.instructions ?? 0;
  if (used > budget) {
    const [took, most] = [used, budget].map((count) => count.toLocaleString('en'));
    submission.fail(
      `The result is right, but took ${took} instructions. The budget is ${most}.`,
      done,
    );
  }
  if (warnings === false) {
    const checked = start(ALL_WARNINGS);
    play(checked, () => {});
    requireNoWarnings(submission, checked);
  }
  if (recursive === undefined && !convention) return;

  const run = start();
  const watch = checksOf(run).watchConvention(
    typeof convention === 'object' ? convention.exempt : [],
  );
  play(run, watch.enter);
  watch.stop();
  const findings = inStudentsFiles(submission, watch.findings);
  if (convention && findings.length > 0) throw breaches(run, findings);
  if (recursive === undefined) return;
  const roots =
    typeof recursive === 'string'
      ? [addressOfLabel(watch.labels, recursive)]
      : [...watch.calls.keys()];
  if (recurses(watch.calls, roots) === (recursive !== false)) return;
  const problem =
    recursive === false
      ? 'it uses recursion, which is not allowed'
      : `${recursive === true ? 'no routine' : `neither ${recursive} nor any routine that it calls`} calls itself`;
  submission.fail(`The result is right, but ${problem}.`, { text: watch.callGraph() });
}

/** Whether any routine that these lead to calls itself, directly or through others. */
function recurses(calls: CallCounts, roots: readonly number[]): boolean {
  const calledBy = (callers: readonly number[]): Set<number> => {
    const callees = (caller: number): number[] => [...(calls.get(caller)?.keys() ?? [])];
    const reached = new Set(callers.flatMap(callees));
    for (const each of reached) for (const callee of callees(each)) reached.add(callee);
    return reached;
  };
  return [...roots, ...calledBy(roots)].some((routine) => calledBy([routine]).has(routine));
}
