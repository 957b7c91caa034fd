/** The grader's controls on one check: pass, fail, points and a comment. */
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { page } from './data.ts';
import { type DecisionChange, decide, decisionsOn, report, UNDO } from './decision-state.ts';

interface Props {
  readonly row: number;
  readonly check: number;
}

export function DecisionControls({ row, check }: Props): JSX.Element {
  const { verdict, comment } = decisionsOn(row, check);
  const { status } = report.value.rows[row].outcomes[check];
  const choice = (label: string, to: 'passed' | 'failed'): JSX.Element => (
    <button
      type="button"
      class={to}
      aria-pressed={status === to}
      onClick={() => decide([row], check, { kind: 'verdict', status: to, points: 0 })}
    >
      {label} <kbd>{label[0]}</kbd>
    </button>
  );
  return (
    <div class="ruling">
      {choice('Pass', 'passed')}
      {choice('Fail', 'failed')}
      <Points row={row} check={check} />
      <CommentField
        text={comment?.text ?? ''}
        onType={(text) => decide([row], check, { kind: 'comment', text })}
      />
      {verdict && (
        <button type="button" class="link" onClick={() => decide([row], check, UNDO)}>
          Undo
        </button>
      )}
    </div>
  );
}

function CommentField(props: { text: string; onType: (text: string) => void }): JSX.Element {
  // Spaces alone are no comment, but the field must let them be typed.
  const blank = useSignal('');
  const type = (text: string): void => {
    blank.value = text.trim() === '' ? text : '';
    props.onType(text);
  };
  return (
    <input
      type="text"
      aria-label="Comment"
      placeholder="Comment for the student"
      maxLength={1000}
      value={props.text || blank.value}
      onInput={(event) => type(event.currentTarget.value)}
    />
  );
}

/**
 * Points that are being typed. `before` is the verdict from before the typing began, and `at` is
 * the time of the verdict that the typing has made.
 */
interface Draft {
  readonly text: string;
  readonly before: DecisionChange;
  readonly at?: number;
}

/** A text field, since a browser's number field drops the comma from 0,3 and reads 3. */
function Points({ row, check }: Props): JSX.Element {
  const typed = useSignal<Draft | null>(null);
  const { verdict } = decisionsOn(row, check);
  const { points } = report.value.rows[row].outcomes[check];
  const most = page.report.checks[check].points;
  // A button, a key or another tab has decided since.
  const draft = typed.value?.at === verdict?.at ? typed.value : null;
  const isWrong = !!draft?.text.trim() && parsePoints(draft.text, most) === undefined;

  const type = (text: string): void => {
    const before = draft?.before ?? verdict ?? UNDO;
    const given = parsePoints(text, most);
    // Every keystroke is stored, so an invalid entry such as 50 must also undo the 5 that came
    // first.
    const change: DecisionChange =
      given === undefined
        ? before
        : { kind: 'verdict', status: given === most ? 'passed' : 'failed', points: given };
    decide([row], check, change);
    typed.value = { text, before, at: decisionsOn(row, check).verdict?.at };
  };
  return (
    <>
      <input
        type="text"
        inputMode="decimal"
        aria-label="Points"
        aria-invalid={isWrong}
        placeholder="Points"
        value={draft?.text ?? points ?? ''}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => (typed.value = isWrong ? draft : null)}
      />
      {isWrong && (
        <p class="note" role="alert">
          Not stored: give a number from 0 to {most}.
        </p>
      )}
    </>
  );
}

function parsePoints(text: string, most: number): number | undefined {
  const plain = text.normalize('NFKC').trim().replace(',', '.');
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) && Number(plain) <= most ? Number(plain) : undefined;
}
