/** A process that grades one submission at a time. Whatever kills it costs only that row. */
import { grade, withDoubt } from '../../../check/grade.ts';
import { LoadError, UsageError } from '../../../core/diagnostic.ts';
import { type Job, type Result, Ungradable, ungraded, type WorkerMessage } from './job.ts';
import { NO_OVERVIEW, overviewOf } from './overview.ts';
import { resultOf } from './result.ts';
import { openRubric } from './rubric-source.ts';
import { notOpened, unpack } from './unpack.ts';

/** Waits until the message is sent, since grading may never return to the event loop. */
function answer(message: WorkerMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

async function work(job: Job): Promise<Result> {
  const { rubric, explain } = await openRubric(job.rubric);
  let known = NO_OVERVIEW;
  try {
    const unpacked = unpack(job);
    const { folder, entry } = unpacked;
    known = overviewOf(unpacked);
    await answer({ overview: known });
    const graded = await grade(rubric, folder, {
      entry,
      explain,
      hidden: job.hidden,
      classSettings: job.classSettings,
      correction: job.correction,
      preview: job.evidence,
    });
    const doubt = graded.doubt ?? job.doubt ?? unpacked.unread();
    return resultOf(
      doubt ? withDoubt(graded, doubt) : graded,
      known,
      job.evidence ? folder : undefined,
    );
  } catch (error) {
    if (error instanceof LoadError) return ungraded(rubric.checks.length, notOpened(error), known);
    const isUsage = error instanceof UsageError;
    const misfit = isUsage && !job.correction;
    const blamed = misfit ? 'The rubric' : "The grader's correction";
    const cause = isUsage ? `${blamed} does not suit this program: ` : 'Grading broke down: ';
    const problem = `${error instanceof Ungradable ? '' : cause}${(error as Error).message}`;
    return { ...ungraded(rubric.checks.length, problem, known), misfit };
  }
}

process.on('message', async (job: Job) => {
  const result = await work(job);
  await answer({ result, residentBytes: process.memoryUsage.rss() });
});
process.on('disconnect', () => process.exit());
