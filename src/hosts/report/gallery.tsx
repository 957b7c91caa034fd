/** The class as its screens, a tile for each submission. */
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { oneLine, scoreText, tally } from '../../check/reports/report.ts';
import { page } from './data.ts';
import { report } from './decision-state.ts';
import { play, Screen } from './play.tsx';
import { goTo, selection, visibleRows } from './view.ts';

export function Gallery(): JSX.Element {
  return (
    <div class="gallery">
      {visibleRows.value.map((row) => (
        <Tile key={row} index={row} />
      ))}
      {visibleRows.value.length === 0 && <p class="soft">No submission matches.</p>}
    </div>
  );
}

function Tile({ index }: { index: number }): JSX.Element {
  const element = useRef<HTMLButtonElement>(null);
  const row = useComputed(() => report.value.rows[index]).value;
  const isChosen = useComputed(() => selection.value.row === index).value;
  const totals = tally(page.report, row);
  useLayoutEffect(() => {
    if (isChosen) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  return (
    <button
      ref={element}
      type="button"
      class="tile"
      aria-current={isChosen}
      aria-description={`${row.submission}: ${scoreText(totals)}`}
      onClick={() => goTo(index)}
      onDblClick={() => play(index)}
    >
      <Screen row={index} />
      <bdi>{oneLine(row.student)}</bdi>
      <small class={totals.failed > 0 ? 'failed' : totals.reviews > 0 ? 'review' : 'passed'}>
        {scoreText(totals)}
      </small>
    </button>
  );
}
