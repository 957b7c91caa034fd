import type { Decision } from '../../check/reports/decisions.ts';
import type { Report } from '../../check/reports/report.ts';

/**
 * What the command writes into the page. Besides this, each row's `Detail` and screen, and the
 * player, lie deflated in elements of their own: `row-N`, `screen-N` and `player`.
 */
export interface ReportPage {
  /** With the automatic verdicts, so that any decision can be taken back. */
  readonly report: Report;
  readonly decisions: readonly Decision[];
  /** The other files that the command wrote, which hold these decisions and no others. */
  readonly exported: readonly string[];
  /** Where the app is, for replays. */
  readonly app: string;
}
