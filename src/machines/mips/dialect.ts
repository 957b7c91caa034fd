export type DialectName = 'mars' | 'pitt' | 'pitt-2020' | 'pitt-2019' | 'pitt-2018';

/** How one build of MARS differs from the others. */
export interface Dialect {
  readonly name: DialectName;
  /** The build that a student needs for such a program. */
  readonly build: string;
  /**
   * What every build of the University of Pittsburgh's fork has: registers with no `$`, `push` and
   * `pop`, binary literals, `la` for labels alone, and no instructions in `.data`.
   */
  readonly fork: boolean;
  /** Time, random integers and dialogs answer in `$v0` and `$v1`, not `$a0` and `$a1`. */
  readonly resultsInV0: boolean;
  /** A label that starts with `_` belongs to the function above it. `.global` came with it. */
  readonly localLabels: boolean;
  /** `andi $t0, 1` and its kin exist. */
  readonly twoOperandLogic: boolean;
  /** `break` pauses, so guarded pseudo-instructions trap. A jump to 0 fails at the jump. */
  readonly breakPauses: boolean;
  /** `lw t0, 5` is refused, as a likely slip for `li`. */
  readonly refusesConstantLoads: boolean;
  /** `.byte 200` draws a warning. */
  readonly warnsOfUnsignedData: boolean;
}

const MARS: Dialect = {
  name: 'mars',
  build: 'MARS 4.5',
  fork: false,
  resultsInV0: false,
  localLabels: false,
  twoOperandLogic: true,
  breakPauses: false,
  refusesConstantLoads: false,
  warnsOfUnsignedData: true,
};

const PITT_2018: Dialect = {
  ...MARS,
  name: 'pitt-2018',
  build: 'the Pitt fork of MARS, as built from January 2018 to August 2019',
  fork: true,
};

const PITT_2019: Dialect = {
  ...PITT_2018,
  name: 'pitt-2019',
  build: 'the Pitt fork of MARS, as built from September 2019 to July 2020',
  resultsInV0: true,
};

const PITT_2020: Dialect = {
  ...PITT_2019,
  name: 'pitt-2020',
  build: 'the Pitt fork of MARS, as built from August 2020 to May 2023 (such as 2211_0822)',
  localLabels: true,
};

const PITT: Dialect = {
  ...PITT_2020,
  name: 'pitt',
  build: 'the Pitt fork of MARS, as built since 2024 (such as 2254_0111)',
  twoOperandLogic: false,
  breakPauses: true,
  refusesConstantLoads: true,
  warnsOfUnsignedData: false,
};

/** Stock MARS, then the fork from its newest build to its oldest. */
export const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  mars: MARS,
  pitt: PITT,
  'pitt-2020': PITT_2020,
  'pitt-2019': PITT_2019,
  'pitt-2018': PITT_2018,
};
