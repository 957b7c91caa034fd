import { DIALECTS, type Dialect } from '../dialect.ts';
import { LAYOUTS, type Layout } from '../layout.ts';

export interface AssemblyOptions {
  readonly dialect: Dialect;
  readonly layout: Layout;
  readonly delayedBranching: boolean;
  /** Start at the global label `main`, and not at the first instruction. */
  readonly startAtMain: boolean;
  readonly pseudoInstructions: boolean;
  /** Also give those of MARS's warnings that point to nothing wrong. */
  readonly marsWarnings: boolean;
}

export const DEFAULT_OPTIONS: AssemblyOptions = {
  dialect: DIALECTS.mars,
  layout: LAYOUTS.Default,
  delayedBranching: false,
  startAtMain: false,
  pseudoInstructions: true,
  marsWarnings: false,
};
