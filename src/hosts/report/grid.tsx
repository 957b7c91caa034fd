/** The class as a dot matrix: a row for each submission and a column for each check. */
import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { oneLine, scoreText, tally } from '../../check/reports/report.ts';
import { columnLabels } from './column-labels.ts';
import { page } from './data.ts';
import { report } from './decision-state.ts';
import { filteredCheck, goTo, order, selection, visibleRows } from './view.ts';

const ROW_PX = 26;
/** Rows are drawn in blocks, and only those near the view, so that any size of class is quick. */
const BLOCK = 60;
const { checks, notes } = page.report;
const students = page.report.rows.map(({ student }) => student);
const labels = columnLabels(checks.map(({ name }) => oneLine(name)));
const longestLabel = Math.max(...labels.map(({ length }) => length));

export function Grid(): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const block = useSignal(0);
  const rows = visibleRows.value;
  const from = Math.max(0, Math.min(block.value, Math.floor(rows.length / BLOCK)) - 1) * BLOCK;

  useSignalEffect(() => {
    const box = scroller.current;
    const top = visibleRows.value.indexOf(selection.value.row) * ROW_PX;
    if (!box || top < 0) return;
    const room = box.clientHeight - (box.firstElementChild?.clientHeight ?? 0) - ROW_PX;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top - room));
  });

  return (
    <div
      class="grid"
      ref={scroller}
      style={{ '--checks': checks.length, '--row': `${ROW_PX}px`, '--label': longestLabel }}
      onScroll={(event) =>
        (block.value = Math.floor(event.currentTarget.scrollTop / ROW_PX / BLOCK))
      }
    >
      <ColumnHeaders />
      <div
        class="lines"
        style={{ paddingTop: `${from * ROW_PX}px`, height: `${rows.length * ROW_PX}px` }}
      >
        {rows.slice(from, from + 4 * BLOCK).map((row) => (
          <GridRow key={row} index={row} />
        ))}
      </div>
      <footer class="soft">
        {rows.length === 0 && <p>No submission matches.</p>}
        {notes.map((note) => (
          <p key={note}>{oneLine(note)}</p>
        ))}
      </footer>
    </div>
  );
}

function ColumnHeaders(): JSX.Element {
  const ran = report.value.rows.filter(({ problem }) => !problem);
  const sorter = (by: 'name' | 'score', label: string): JSX.Element => (
    <button
      type="button"
      class={`silk ${by}`}
      aria-pressed={order.value === by}
      onClick={() => (order.value = by)}
    >
      {label}
    </button>
  );
  return (
    <div class="heads">
      {sorter('name', 'Student')}
      {sorter('score', 'Score')}
      {checks.map(({ name, points }, i) => {
        const failed = ran.filter(({ outcomes }) => outcomes[i].status === 'failed').length;
        return (
          <button
            key={name}
            type="button"
            class="check-name"
            title={`${name} (${points}): ${failed} of ${ran.length} failed`}
            aria-pressed={filteredCheck.value === i}
            onClick={() => (filteredCheck.value = filteredCheck.value === i ? null : i)}
          >
            <span>{labels[i]}</span>
            <small class="failed">{failed || ''}</small>
          </button>
        );
      })}
    </div>
  );
}

function GridRow({ index }: { index: number }): JSX.Element {
  const row = useComputed(() => report.value.rows[index]).value;
  const isChosen = useComputed(() => selection.value.row === index).value;
  const totals = tally(page.report, row);
  const choose = ({ target }: Event): void => {
    const { check } = (target as HTMLElement).dataset;
    goTo(index, check === undefined ? undefined : Number(check));
  };
  const isDuplicateName = students.indexOf(row.student) !== students.lastIndexOf(row.student);
  const isBlank = row.problem && row.outcomes.every(({ comment }) => comment === undefined);
  return (
    <button
      type="button"
      class="line"
      aria-current={isChosen}
      aria-description={`${row.submission}: ${scoreText(totals)}`}
      onClick={choose}
    >
      <span class="name" title={[row.submission, ...row.notes].join('\n')}>
        <bdi>{oneLine(isDuplicateName ? row.submission : row.student)}</bdi>
        {row.notes.length > 0 && <span class="review"> *</span>}
      </span>
      <span class="score">
        <span>{totals.reviews === checks.length ? '' : totals.score}</span>
        <small class="review">{totals.reviews > 0 && `+${totals.pending}?`}</small>
      </span>
      {isBlank ? (
        <span class={`problem ${row.outcomes[0].status}`}>{row.problem}</span>
      ) : (
        row.outcomes.map(({ status, message, comment, remark }, i) => (
          <i
            key={i}
            class={`dot ${status}${(comment ?? remark) === undefined ? '' : ' ruled'}`}
            data-check={i}
            aria-hidden="true"
            title={`${checks[i].name}: ${status}\n${message}`.trim()}
          />
        ))
      )}
    </button>
  );
}
