/** The package's headless API, for Node. A cartridge imports `dotcade/kit`. */

export { type ConventionOptions, keepsConvention } from '../../check/cases/convention.ts';
export { allOf, inProportion } from '../../check/cases/groups.ts';
export type { ExpectedText, Match } from '../../check/cases/match.ts';
export {
  type ChangesOptions,
  pictureChanges,
  type ShowsOptions,
  shows,
} from '../../check/cases/pictures.ts';
export { type PrintsOptions, prints } from '../../check/cases/prints.ts';
export { fromSolution } from '../../check/cases/solution.ts';
export type { Value } from '../../check/cases/values.ts';
export { hasNoWarnings, type WarningOptions } from '../../check/cases/warnings.ts';
export { Driver, type HeardNote, type Moment, type StartOptions } from '../../check/driver.ts';
export { type GradeOptions, grade } from '../../check/grade.ts';
export type { Limits } from '../../check/limits.ts';
export { type CallOptions, calls } from '../../check/mips/calls.ts';
export type { Location, Mips } from '../../check/mips/index.ts';
export { type InstructionRules, usesInstructions } from '../../check/mips/instructions.ts';
export { type Area, type Dot, Picture } from '../../check/picture.ts';
export { type Check, type ManualCheck, type Rubric, rubric } from '../../check/rubric.ts';
export type { Submission } from '../../check/submission.ts';
export type { Files } from '../../check/supplied-files.ts';
export {
  type CheckResult,
  type CheckStatus,
  type Evidence,
  type Grade,
  ProgramError,
} from '../../check/verdict.ts';
export type { Visibility } from '../../check/visibility.ts';
export { type Diagnostic, formatDiagnostic, LoadError, UsageError } from '../../core/diagnostic.ts';
export { type Folder, folderOf } from '../../core/files.ts';
export type { Control, Input } from '../../core/input.ts';
export type { Machine, Standing, Status } from '../../core/machine.ts';
export type { Program } from '../../core/program.ts';
export type { Screen } from '../../core/screen.ts';
export type { Choices, SettingInForce, SettingValues } from '../../core/settings.ts';
export { default as centipedeRubric } from '../../rubrics/centipede/index.ts';
export { RUNS_CHECKS as runsChecks } from '../../rubrics/runs.ts';
export { encodePng } from '../export/png.ts';
export { open, type Playable, readRubric, start } from './open.ts';
