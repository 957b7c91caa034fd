/** What the grader must know before trusting the marks: which decisions count, and where. */
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import {
  applyDecisions,
  describeDecision,
  type StaleDecisions,
} from '../../check/reports/apply-decisions.ts';
import { countDecisions, type Decision } from '../../check/reports/decisions.ts';
import { oneLine, plural } from '../../check/reports/report.ts';
import { groupBy } from '../../core/group-by.ts';
import { page } from './data.ts';
import {
  mergeDecisions,
  moveToCheck,
  reappliedDecisions,
  report,
  settled,
  storage,
} from './decision-state.ts';
import { isStoredByPath } from './storage.ts';

/** The verdicts as the command wrote them to its other files. */
const written = applyDecisions(page.report, page.decisions).report.rows;

export function Notices(): JSX.Element {
  const { lapsed, notices, applied } = settled.value;
  const { unreadable } = storage.value;
  const unapplied = lapsed.flatMap(({ decisions }) => decisions);
  const count = countDecisions(unapplied);
  const onMissingChecks = unapplied.filter(
    ({ check }) => check !== '' && !page.report.checks.some(({ name }) => name === check),
  );
  return (
    <section class="notices" aria-label="Notices">
      {page.exported.length > 0 && <StaleExports />}
      {isStoredByPath && (
        <p class="note">
          {applied.length > 0
            ? 'This browser keeps decisions under the report\'s name and folder. Choose "Save decisions" before you rename or move it.'
            : 'This browser keeps decisions under the report\'s name and folder. If you made some under another name, open the report under that name, choose "Save decisions", and load them here.'}
        </p>
      )}
      {unreadable > 0 && (
        <p class="note">
          This browser holds {plural(unreadable, 'decision')} that this report cannot read, damaged
          or from a newer Dotcade.
        </p>
      )}
      {notices.map((notice) => (
        <p key={notice} class="note">
          {oneLine(notice)}
        </p>
      ))}
      {lapsed.length > 0 && (
        <details open>
          <summary class="note">Not applied: {plural(count, 'decision')}</summary>
          {Array.from(
            groupBy(onMissingChecks, ({ check }) => check),
            ([name, decisions]) => (
              <MissingCheck key={name} name={name} decisions={decisions} />
            ),
          )}
          <ul>
            {lapsed.map((lapse) => (
              <Lapsed key={lapse.submission + lapse.reason} lapse={lapse} />
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

function StaleExports(): JSX.Element {
  const differing = report.value.rows.filter(
    (row, i) => row !== written[i] && JSON.stringify(row) !== JSON.stringify(written[i]),
  );
  const files = new Intl.ListFormat('en-GB').format(page.exported.map(oneLine));
  // The line is always there, so that the first decision moves nothing from under the pointer.
  if (differing.length === 0) return <p class="soft">The command wrote these marks to {files}.</p>;
  return (
    <p class="note">
      The command wrote {files} without this page's decisions on{' '}
      {plural(differing.length, 'submission')}. Export again from here.
    </p>
  );
}

function MissingCheck(props: { name: string; decisions: readonly Decision[] }): JSX.Element {
  const chosen = useSignal('');
  return (
    <p>
      <label>
        If "{oneLine(props.name)}" was renamed, it is now{' '}
        <select
          value={chosen.value}
          onChange={(event) => (chosen.value = event.currentTarget.value)}
        >
          <option value="">Choose a check</option>
          {page.report.checks.map(({ name }, i) => (
            <option key={name} value={i}>
              {oneLine(name)}
            </option>
          ))}
        </select>
      </label>{' '}
      <button
        type="button"
        class="link"
        disabled={chosen.value === ''}
        onClick={() => moveToCheck(props.decisions, Number(chosen.value))}
      >
        Move {plural(countDecisions(props.decisions), 'decision')}
      </button>
    </p>
  );
}

function Lapsed({ lapse }: { lapse: StaleDecisions }): JSX.Element {
  const { submission, reason, decisions, row } = lapse;
  // The second click of a double click would land on the next student's button.
  const apply = ({ detail }: MouseEvent): void =>
    mergeDecisions(detail > 1 ? [] : reappliedDecisions(lapse));
  // If the rubric's title changes, the decisions for the whole class stop applying at once.
  const alike = settled.value.lapsed.filter((each) => each.reason === reason);
  const applyAll = (): void => {
    const question = `${reason} Apply the decisions on ${plural(alike.length, 'submission')} all the same?`;
    if (confirm(question)) mergeDecisions(alike.flatMap(reappliedDecisions));
  };
  return (
    <li>
      <b>
        <bdi>{oneLine(submission)}</bdi>
      </b>
      : {oneLine(reason)}{' '}
      <span class="soft">{oneLine(decisions.map(describeDecision).join(' · '))}</span>{' '}
      {row !== undefined && reappliedDecisions(lapse).length > 0 && (
        <>
          <button type="button" class="link" onClick={apply}>
            Apply to {oneLine(page.report.rows[row].submission)}
          </button>{' '}
          {alike.length > 1 && alike[0] === lapse && (
            <button type="button" class="link" onClick={applyAll}>
              Apply all {alike.length} like this
            </button>
          )}
        </>
      )}
    </li>
  );
}
