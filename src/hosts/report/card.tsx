/** One check: its verdict, the evidence, and the grader's say. */
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Detail } from '../../check/reports/report.ts';
import { page } from './data.ts';
import { decide, decisionOn, report } from './decided.ts';
import { ReplayButtons } from './replay.tsx';
import { goTo, place } from './view.ts';

interface Props {
  readonly row: number;
  readonly check: number;
  readonly detail: Detail;
}

export function Card({ row, check, detail }: Props): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const isChosen = useComputed(() => place.value.check === check).value;
  const { name, points } = page.report.checks[check];
  const { problem, outcomes, student } = page.report.rows[row];
  const automatic = outcomes[check];
  const outcome = report.value.rows[row].outcomes[check];
  const exhibit = detail.exhibits[check];
  const isOpen = isChosen || (automatic.status !== 'passed' && !problem);
  useLayoutEffect(() => {
    if (isChosen) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);

  return (
    <section
      ref={element}
      class={`card ${outcome.status}${isOpen ? ' open' : ''}`}
      aria-current={isChosen}
      aria-label={name}
    >
      <button type="button" class="head" onClick={() => goTo(row, isChosen ? null : check)}>
        <i class={`dot ${outcome.status}${outcome.comment === undefined ? '' : ' ruled'}`} />
        <span>{name}</span>
        <span class={`points ${outcome.status}`}>
          {outcome.points ?? 'pending'} / {points}
        </span>
      </button>
      {isOpen && (
        <>
          <div class="evidence">
            {exhibit?.picture && (
              <img
                src={`data:image/png;base64,${exhibit.picture}`}
                alt="The display at that moment"
              />
            )}
            <div class="stack">
              {automatic.message && <p class="reason">{automatic.message}</p>}
              {exhibit?.replay !== undefined && (
                <ReplayButtons detail={detail} exhibit={exhibit} title={`${student}: ${name}`} />
              )}
            </div>
          </div>
          {exhibit?.text && <pre>{exhibit.text}</pre>}
          <Ruling row={row} check={check} hasKeys={isChosen} />
        </>
      )}
    </section>
  );
}

function Ruling({
  row,
  check,
  hasKeys,
}: {
  row: number;
  check: number;
  hasKeys: boolean;
}): JSX.Element {
  const decision = decisionOn(row, check);
  const { status, points } = report.value.rows[row].outcomes[check];
  const most = page.report.checks[check].points;
  const choice = (label: string, to: 'passed' | 'failed'): JSX.Element => (
    <button
      type="button"
      class={to}
      aria-pressed={status === to}
      onClick={() => decide([row], check, { status: to, points: 0 })}
    >
      {label} {hasKeys && <kbd>{label[0]}</kbd>}
    </button>
  );
  const award = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const given = input.valueAsNumber;
    // A slip such as 50 for 5.0 must not pass for full marks.
    if (given >= 0 && given <= most) {
      decide([row], check, { status: given === most ? 'passed' : 'failed', points: given });
    } else {
      input.reportValidity();
      input.value = String(points ?? '');
    }
  };
  return (
    <div class="ruling">
      {choice('Pass', 'passed')}
      {choice('Fail', 'failed')}
      <input
        type="number"
        aria-label="Points"
        placeholder="Points"
        min={0}
        max={most}
        step="any"
        value={points ?? ''}
        onChange={award}
      />
      <input
        type="text"
        aria-label="Comment"
        placeholder="Comment for the student"
        maxLength={1000}
        value={decision?.comment ?? ''}
        onInput={(event) => decide([row], check, { comment: event.currentTarget.value })}
      />
      {decision && (
        <button
          type="button"
          class="link"
          onClick={() => decide([row], check, { status: 'automatic' })}
        >
          Undo
        </button>
      )}
    </div>
  );
}
