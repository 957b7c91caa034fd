/** The package's headless API, for Node. A cartridge imports `dotcade/kit`. */

export { Driver, type HeardNote, type Moment, type StartOptions } from '../../check/driver.ts';
export { type GradeOptions, grade } from '../../check/grade.ts';
export type { Limits } from '../../check/limits.ts';
export type { Location, Mips } from '../../check/mips.ts';
export { type Area, type Dot, Picture } from '../../check/picture.ts';
export { type PrintsOptions, prints } from '../../check/prints.ts';
export { type Check, type Rubric, rubric } from '../../check/rubric.ts';
export type { Submission } from '../../check/submission.ts';
export {
  type CheckResult,
  type CheckStatus,
  type Evidence,
  type Grade,
  ProgramError,
} from '../../check/verdict.ts';
export { type Diagnostic, formatDiagnostic, LoadError, UsageError } from '../../core/diagnostic.ts';
export { type Folder, folderOf } from '../../core/files.ts';
export type { Control, Input } from '../../core/input.ts';
export type { Machine, Standing, Status } from '../../core/machine.ts';
export type { Program } from '../../core/program.ts';
export type { Screen } from '../../core/screen.ts';
export type { Choices, SettingInForce, SettingValues } from '../../core/settings.ts';
export { default as centipedeRubric } from '../../rubrics/centipede/index.ts';
export { type ConventionOptions, keepsConvention } from '../../rubrics/convention.ts';
export { hasNoWarnings, type WarningOptions } from '../../rubrics/warnings.ts';
export { encodePng } from '../export/png.ts';
export { open, type Playable, start } from './open.ts';
