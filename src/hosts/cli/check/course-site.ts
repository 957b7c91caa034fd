/** Adds to the submissions what `--roster`, `--column` and `--due` say of them. */
import type { Rubric } from '../../../check/rubric.ts';
import { UsageError } from '../../../core/diagnostic.ts';
import { readOrRefuse } from '../disk.ts';
import type { Batch, NamedSubmission } from './discover.ts';
import { readClassList } from './gradebook/class-list.ts';
import { type GradebookPlan, planGradebook } from './gradebook/index.ts';
import { checkDeadline, parseDue } from './lateness.ts';

export interface CourseSiteOptions {
  readonly gradebook?: string;
  readonly roster?: string;
  readonly column?: string;
  readonly due?: string;
}

export function withCourseSite(
  batch: Batch,
  { title, checks }: Rubric,
  { gradebook, roster, column, due }: CourseSiteOptions,
): GradebookPlan<NamedSubmission> {
  const timed = due === undefined ? undefined : checkDeadline(batch.submissions, parseDue(due));
  const list =
    roster === undefined ? undefined : readClassList(readOrRefuse(roster, roster), roster);
  const maxScore = Number(checks.reduce((sum, { points }) => sum + points, 0).toFixed(6));
  const plan = planGradebook((timed ?? batch).submissions, { title, maxScore, column }, list);
  if (gradebook !== undefined && !plan.gradebook) {
    throw new UsageError(
      "--gradebook needs the students' ids, and these files' names do not hold them. Export the gradebook from your course site, and name it with --roster.",
    );
  }
  const absent = plan.absent?.length
    ? [`No submission was found for: ${plan.absent.join('; ')}.`]
    : [];
  return { ...plan, notes: [...batch.notes, ...(timed?.notes ?? []), ...plan.notes, ...absent] };
}
