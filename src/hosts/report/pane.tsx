/** One submission: what went wrong first, then what passed, then what was handed in. */
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { oneLine, scoreText, tally } from '../../check/reports/report.ts';
import { Card } from './card.tsx';
import { CorrectionForm } from './correction-form.tsx';
import { detailOf, page } from './data.ts';
import { decide, report } from './decision-state.ts';
import { play, Screen } from './play.tsx';
import { Diagnostics, SubmissionFiles } from './submission-files.tsx';
import { TextBlock } from './text-block.tsx';
import { moveSelection, nextReview, selection } from './view.ts';

export function Pane(): JSX.Element {
  const index = useComputed(() => selection.value.row).value;
  return <Submission key={index} index={index} />;
}

function Submission({ index }: { index: number }): JSX.Element {
  const detail = useMemo(() => detailOf(index), [index]);
  const now = report.value;
  const row = now.rows[index];
  const totals = tally(now, row);
  // Group the cards by their automatic verdicts, so that a card stays where it is when it is
  // decided.
  const { outcomes } = page.report.rows[index];
  const cards = (wanted: string): JSX.Element[] =>
    outcomes.flatMap(({ status }, check) =>
      status === wanted ? [<Card key={check} row={index} check={check} detail={detail} />] : [],
    );
  const failAll = (): void => {
    for (const [check, { status }] of row.outcomes.entries()) {
      if (status === 'review')
        decide([index], check, { kind: 'verdict', status: 'failed', points: 0 });
    }
  };
  const [needAttention, rest] = row.problem
    ? [[], [...cards('review'), ...cards('failed')]]
    : [[...cards('failed'), ...cards('review')], cards('passed')];
  const anyPending = now.rows.some((each) =>
    each.outcomes.some(({ status }) => status === 'review'),
  );
  return (
    <main class="pane">
      <div class="title">
        <div>
          <h2>
            <bdi>{oneLine(row.student)}</bdi>
          </h2>
          <p class="soft">{oneLine(row.submission)}</p>
        </div>
        <p class="total">{scoreText(totals)}</p>
        {now.rows.length > 1 && (
          <nav class="row">
            <button type="button" onClick={() => moveSelection(-1)}>
              Previous <kbd>K</kbd>
            </button>
            <button type="button" onClick={() => moveSelection(1)}>
              Next <kbd>J</kbd>
            </button>
            <button type="button" class="primary" disabled={!anyPending} onClick={nextReview}>
              Next to review <kbd>N</kbd>
            </button>
          </nav>
        )}
      </div>
      <div class="story stack">
        <div class="overview">
          {!row.problem && <Screen row={index} />}
          <div class="stack">
            {detail.preview?.replay !== undefined && (
              <div class="row">
                <button type="button" onClick={() => play(index)}>
                  Play <kbd>G</kbd>
                </button>
              </div>
            )}
            {detail.programs?.[0] && <CorrectionForm row={index} detail={detail} />}
          </div>
        </div>
        {row.notes.map((note) => (
          <p key={note} class="note">
            {oneLine(note)}
          </p>
        ))}
        {row.problem && (
          <div class={`card open stack ${outcomes[0].status}`}>
            <h3>No check was run</h3>
            {detail.diagnostics.length > 0 ? <Diagnostics detail={detail} /> : <p>{row.problem}</p>}
            {totals.reviews > 0 && (
              <div class="row">
                <button type="button" onClick={failAll}>
                  Fail every pending check
                </button>
              </div>
            )}
          </div>
        )}
        {needAttention}
        {detail.readmes.map(({ path, text }) => (
          <details key={path} open>
            <summary>{oneLine(path)}</summary>
            <TextBlock class="readme">{text}</TextBlock>
          </details>
        ))}
        {rest.length > 0 && (
          <div class="rest">
            <h3 class="silk">{row.problem ? 'Checks' : `Passed: ${rest.length}`}</h3>
            {rest}
          </div>
        )}
        <SubmissionFiles detail={detail} warnings={!row.problem} />
      </div>
    </main>
  );
}
