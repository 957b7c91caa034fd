/** A submission's screen, and the run in which the grader plays it. */
import type { JSX } from 'preact';
import { oneLine } from '../../check/reports/report.ts';
import { toLinkText } from '../export/link.ts';
import { detailOf, page, screenOf } from './data.ts';
import { playerRequest } from './player.tsx';
import { replayFile } from './replay-file.ts';
import { goToManualCheck } from './view.ts';

/** Starts a run of the grader's own. Closing it leads to the first check that is left to mark. */
export function play(row: number): void {
  const detail = detailOf(row);
  if (detail.preview?.replay === undefined) return;
  const captions = page.report.checks.flatMap(({ name, manual }) =>
    manual ? [manual === true ? name : `${name}: ${manual}`] : [],
  );
  playerRequest.value = {
    title: oneLine(page.report.rows[row].student),
    captions,
    fragment: `replay=${toLinkText(replayFile(detail, detail.preview))}&start=afresh`,
    onClose: goToManualCheck,
  };
}

/** What the program showed soon after it started: its display, or else its output. */
export function Screen({ row }: { row: number }): JSX.Element {
  const { picture, text, isWaiting } = screenOf(row);
  const { problem } = page.report.rows[row];
  const blank = isWaiting ? 'It is waiting for input.' : 'It showed nothing.';
  return (
    <span class="screen">
      {picture ? (
        <img src={`data:image/png;base64,${picture}`} alt="The display" loading="lazy" />
      ) : (
        <samp class={text ? '' : 'soft'}>{text || problem || blank}</samp>
      )}
    </span>
  );
}
