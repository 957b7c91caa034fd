/** One check: its verdict, the evidence, and the grader's controls. */
import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Detail } from '../../check/reports/report.ts';
import { reasonForGrader } from '../../check/visibility.ts';
import { page } from './data.ts';
import { DecisionControls } from './decision-controls.tsx';
import { report } from './decision-state.ts';
import { ReplayButtons } from './replay.tsx';
import { TextBlock } from './text-block.tsx';
import { goTo, selection } from './view.ts';

interface Props {
  readonly row: number;
  readonly check: number;
  readonly detail: Detail;
}

export function Card({ row, check, detail }: Props): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const isChosen = useComputed(() => selection.value.check === check).value;
  const { name, points, manual } = page.report.checks[check];
  const { problem, outcomes, student } = page.report.rows[row];
  const automatic = outcomes[check];
  const outcome = report.value.rows[row].outcomes[check];
  const exhibit = detail.exhibits[check];
  // A card stays open when another is chosen, so that nothing moves from under the pointer.
  const wasOpened = useSignal(false);
  const isOpen = isChosen || wasOpened.value || (automatic.status !== 'passed' && !problem);
  const isInUse = useRef(false);
  useLayoutEffect(() => {
    if (isChosen) wasOpened.value = true;
    if (isChosen && !isInUse.current) element.current?.scrollIntoView({ block: 'nearest' });
    isInUse.current = false;
  }, [isChosen]);
  const toggle = (): void => {
    wasOpened.value = false;
    goTo(row, isChosen ? null : check);
  };
  /** P and F act on the card that the grader last touched. */
  const choose = ({ target }: Event): void => {
    if (isChosen || (target as Element).closest('.head')) return;
    isInUse.current = true;
    goTo(row, check);
  };

  return (
    <section
      ref={element}
      class={`card ${outcome.status}${isOpen ? ' open' : ''}`}
      aria-current={isChosen}
      aria-label={name}
      onPointerDown={choose}
      onFocusIn={choose}
    >
      <button type="button" class="head" onClick={toggle}>
        <i
          class={`dot ${outcome.status}${(outcome.comment ?? outcome.remark) === undefined ? '' : ' ruled'}`}
        />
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
              {typeof manual === 'string' && <p class="reason">{manual}</p>}
              {automatic.message && <p class="reason">{automatic.message}</p>}
              {exhibit?.replay !== undefined && (
                <ReplayButtons
                  detail={detail}
                  exhibit={exhibit}
                  title={`${student}: ${name}`}
                  reason={reasonForGrader(automatic.message, exhibit.text)}
                />
              )}
            </div>
          </div>
          {exhibit?.text && <TextBlock>{exhibit.text}</TextBlock>}
          <DecisionControls row={row} check={check} />
        </>
      )}
    </section>
  );
}
