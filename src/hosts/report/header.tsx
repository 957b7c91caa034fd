import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { toCsv } from '../../check/reports/csv.ts';
import {
  countDecisions,
  latest,
  readDecisions,
  writeDecisions,
} from '../../check/reports/decisions.ts';
import { toGradescope, toGradescopeZip } from '../../check/reports/gradescope.ts';
import { toJson } from '../../check/reports/json.ts';
import { toJunit } from '../../check/reports/junit.ts';
import { plural, tally } from '../../check/reports/report.ts';
import { download } from '../web/share/download.ts';
import { DotText } from '../web/ui/dots.tsx';
import {
  decisions,
  markSaved,
  mergeDecisions,
  report,
  settled,
  storage,
  unsaved,
} from './decision-state.ts';
import { GradebookButton, GradebookOmissions } from './gradebook.tsx';
import { Notices } from './notices.tsx';

const HISTOGRAM_BINS = 20;

/** The export buttons. They use the command's own writers, so the files are identical. */
const EXPORTS: Record<string, () => void> = {
  CSV: () => download('grades.csv', toCsv(report.value), 'text/csv'),
  Gradescope() {
    const now = report.value;
    if (now.rows.length > 1) download('results.zip', toGradescopeZip(now), 'application/zip');
    else download('results.json', toGradescope(now, now.rows[0]), 'application/json');
  },
  JUnit: () => download('junit.xml', toJunit(report.value), 'application/xml'),
  JSON: () => download('grades.json', toJson(report.value), 'application/json'),
};

export function Header(): JSX.Element {
  const now = report.value;
  const tallies = now.rows.map((row) => tally(now, row));
  const reviews = tallies.reduce((sum, each) => sum + each.reviews, 0);
  // Work that is wholly pending has no score yet, which is not a zero.
  const scored = tallies.filter((each) => each.reviews < now.checks.length);
  const scores = scored.map(({ score }) => score).sort((a, b) => a - b);
  const median = (scores[scores.length >> 1] + scores[(scores.length - 1) >> 1]) / 2;
  const { maxScore } = tallies[0];
  return (
    <header>
      <div>
        <p class="silk">Dotcade report</p>
        <h1>
          <DotText text={now.title} />
        </h1>
      </div>
      {now.rows.length > 1 && (
        <div class="figures">
          <Figure value={now.rows.length} label="submissions" />
          {scores.length > 0 && (
            <>
              <Figure value={median} label={reviews > 0 ? 'median so far' : 'median'} />
              <ScoreHistogram scores={scores} most={maxScore} />
            </>
          )}
          <Figure value={reviews} label="to review" />
        </div>
      )}
      <div class="exports">
        <div class="row">
          <span class="silk">Export</span>
          <GradebookButton />
          {Object.entries(EXPORTS).map(([name, save]) => (
            <button key={name} type="button" onClick={save}>
              {name}
            </button>
          ))}
        </div>
        <GradebookOmissions />
        <DecisionsSummary />
      </div>
      <Notices />
    </header>
  );
}

function Figure({ value, label }: { value: number; label: string }): JSX.Element {
  return (
    <p class="figure">
      <b>{value.toLocaleString('en')}</b> <span class="silk">{label}</span>
    </p>
  );
}

function ScoreHistogram({
  scores,
  most,
}: {
  scores: readonly number[];
  most: number;
}): JSX.Element {
  const counts = Array<number>(HISTOGRAM_BINS).fill(0);
  for (const score of scores)
    counts[Math.min(HISTOGRAM_BINS - 1, Math.floor((score / most) * HISTOGRAM_BINS) || 0)]++;
  const highest = Math.max(...counts);
  return (
    <div class="spread" role="img" aria-label={`Scores run from ${scores[0]} to ${scores.at(-1)}.`}>
      <div>
        {counts.map((count, i) => (
          <i
            key={i}
            title={`${plural(count, 'submission')} from ${(i * 100) / HISTOGRAM_BINS}%`}
            style={{ height: `${Math.ceil((count / highest) * 6) * 5}px` }}
          />
        ))}
      </div>
      <p class="silk">
        <span>0</span> <span>{most}</span>
      </p>
    </div>
  );
}

function DecisionsSummary(): JSX.Element {
  const loadMessage = useSignal('');
  const all = decisions.value;
  const count = countDecisions(settled.value.applied);
  const isAtRisk = unsaved.value.length > 0 || !storage.value.isAllowed;
  const save = (): void => {
    download('decisions.json', writeDecisions(all), 'application/json');
    markSaved();
  };
  const load = async ({
    currentTarget: input,
  }: {
    currentTarget: HTMLInputElement;
  }): Promise<void> => {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const more = readDecisions(new Uint8Array(await file.arrayBuffer()), file.name);
      mergeDecisions(more);
      loadMessage.value = `Loaded ${plural(countDecisions(latest(more)), 'decision')}.`;
    } catch (error) {
      loadMessage.value = (error as Error).message;
    }
    input.value = '';
  };
  return (
    <p class="soft decided" role="status">
      {isAtRisk && <b class="failed">This browser is not keeping decisions: save them. </b>}
      {loadMessage.value} {plural(count, 'decision')} ·{' '}
      <button type="button" class="link" disabled={all.length === 0} onClick={save}>
        Save decisions
      </button>{' '}
      ·{' '}
      <label class="link">
        Load
        <input class="unseen" type="file" accept=".json" onChange={load} />
      </label>
    </p>
  );
}
