/** The package's headless API, for Node. A cartridge imports `dotcade/kit`. */
export { Driver, type HeardNote, type Moment, type StartOptions } from '../../check/driver.ts';
export { type Area, type Dot, Picture } from '../../check/picture.ts';
export { type Diagnostic, formatDiagnostic, LoadError, UsageError } from '../../core/diagnostic.ts';
export type { Control, Input } from '../../core/input.ts';
export type { Machine, Standing, Status } from '../../core/machine.ts';
export type { Program } from '../../core/program.ts';
export type { Screen } from '../../core/screen.ts';
export type { Choices, SettingInForce, SettingValues } from '../../core/settings.ts';
export { encodePng } from '../png.ts';
export { open, type Playable, start } from './open.ts';
