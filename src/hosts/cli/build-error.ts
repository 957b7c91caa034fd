import { type Diagnostic, LoadError } from '../../core/diagnostic.ts';
import type { DiskFolder } from './disk.ts';

/** A user's own game or C program does not build or load yet. A host that watches files waits for the next save. */
export class BuildError extends LoadError {
  readonly disk: DiskFolder;
  /** The paths in the folder that a fix may be saved to. */
  readonly reads: readonly string[];

  constructor(diagnostics: readonly Diagnostic[], disk: DiskFolder, reads: readonly string[]) {
    super(diagnostics);
    this.disk = disk;
    this.reads = reads;
  }
}
