import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { LoadError } from '../../../core/diagnostic.ts';

const LIMIT_SECONDS = 120;

export interface SdccOutput {
  readonly failed: boolean;
  /** A character a byte, since strings in preprocessed C may be in any encoding. */
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs the user's SDCC in the folder `work`. Its own failures are blamed on `file`. */
export class Sdcc {
  readonly work: string;
  readonly #file: string;

  constructor(work: string, file: string) {
    this.work = work;
    this.#file = file;
  }

  run(...args: string[]): Promise<SdccOutput> {
    const options = {
      cwd: this.work,
      timeout: LIMIT_SECONDS * 1000,
      maxBuffer: 2 ** 26,
      encoding: 'buffer',
    } as const;
    return new Promise((done, fail) => {
      const refuse = (message: string, remedy?: string): void =>
        fail(new LoadError([{ severity: 'error', file: this.#file, message, remedy }]));
      execFile('sdcc', ['-mmcs51', ...args], options, (error, stdout, stderr) => {
        if (error?.killed) refuse(`SDCC was stopped after ${LIMIT_SECONDS} s, which is the limit.`);
        else if (error?.code === 'ENOENT') {
          refuse(
            'C needs the SDCC compiler, and there is no sdcc on the PATH.',
            'Install it (apt install sdcc, brew install sdcc, or for Windows from sdcc.sourceforge.net), or open the HEX file that Keil or SDCC built.',
          );
        } else done({ failed: !!error, stdout: stdout.toString('latin1'), stderr: String(stderr) });
      });
    });
  }

  /** Where SDCC keeps its own headers. */
  async headerFolders(): Promise<string[]> {
    const stdout = String(Buffer.from((await this.run('--print-search-dirs')).stdout, 'latin1'));
    const listed = /^includedir:\s*([\s\S]*?)^libdir:/m.exec(stdout)?.[1] ?? '';
    return listed.split(/\r?\n/).flatMap((path) => (path ? [resolve(path)] : []));
  }
}
