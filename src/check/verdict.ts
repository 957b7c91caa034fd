import { type Diagnostic, UsageError } from '../core/diagnostic.ts';
import type { Screen } from '../core/screen.ts';
import type { SettingInForce } from '../core/settings.ts';
import type { Replay } from '../load/replay.ts';
import type { FittingValues } from './class-settings.ts';

/** `review` means that a person must look. */
export type CheckStatus = 'passed' | 'failed' | 'review';

export interface Evidence {
  /** The display at the moment in question. */
  readonly picture?: Screen;
  /** Such as the output, or a call graph. It is meant for a fixed-width font. */
  readonly text?: string;
  /** The run from its very start, to the moment or beyond. Its source is the grade's. */
  readonly replay?: Omit<Replay, 'source'>;
  /** The replay's files, where the check has some of its own. */
  readonly source?: Replay['source'];
  /** The moment in the replay. */
  readonly timeMs?: number;
}

export interface Preview extends Evidence {
  /** The program has asked for typing, which it never got. */
  readonly isWaiting?: boolean;
}

export interface CheckResult {
  readonly name: string;
  readonly status: CheckStatus;
  /** Null for a review, whose points are pending and not zero. */
  readonly points: number | null;
  readonly maxPoints: number;
  readonly message: string;
  readonly evidence?: Evidence;
  /** The rubric itself threw this, so the status is `review`. */
  readonly error?: Diagnostic;
}

/** What one submission earned, as plain data that can cross from a worker. */
export interface Grade {
  /** The points earned so far. */
  readonly score: number;
  /** The points of the checks under review. With these, `score` is the most that it can become. */
  readonly pending: number;
  readonly maxScore: number;
  readonly checks: readonly CheckResult[];
  /** Whether the program assembled and started. If not, no check has passed. */
  readonly loaded: boolean;
  /** Why the checks that would have failed are under review: a guess may have cost their points. */
  readonly doubt?: string;
  /** Those of the source's files that are the rubric's, and not the student's. */
  readonly suppliedFiles?: readonly string[];
  /** Errors and warnings from loading. */
  readonly diagnostics: readonly Diagnostic[];
  /** The settings that were detected, each with its evidence, or set by the rubric. */
  readonly settings: readonly Pick<SettingInForce, 'name' | 'value' | 'source' | 'detected'>[];
  /** The values that suit it, for the settings that a class has in common. */
  readonly classWide?: FittingValues;
  /** With the `preview` option: what the program shows soon after it starts. */
  readonly preview?: Preview;
  /** With the `preview` option: the settings that a grader could correct. */
  readonly correctable?: readonly SettingInForce[];
  /** The files that every replay of this grade needs. Null if nothing was loaded. */
  readonly source: Replay['source'];
}

/** The program lacks what was asked of it, such as a label. In a rubric this fails the check. */
export class ProgramError extends UsageError {}

/** Thrown to end a check. */
export class Verdict extends Error {
  readonly status: 'failed' | 'review';
  readonly evidence: Evidence;
  /** The fraction of its points that a failed check still earns. */
  readonly share: number;

  constructor(status: 'failed' | 'review', message: string, evidence: Evidence = {}, share = 0) {
    super(message);
    this.share = share;
    this.status = status;
    this.evidence = evidence;
  }
}
