/** Builds 8051 firmware from C with the user's SDCC. Nothing is written beside the source. */
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix, resolve } from 'node:path';
import { type Diagnostic, LoadError, oneOf } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { refuse } from '../../../load/limits.ts';
import { C_FILE, codeOf, hasMain, keilDialect } from '../../../machines/mcs51/c-source.ts';
import { Copies } from './copies.ts';
import { compilerMessages, linkerMessages, OUTSIDE_REMEDY, undefinedNames } from './messages.ts';
import { includesFromOutside } from './outside-includes.ts';

const LIMIT_SECONDS = 120;
const OUTPUT = 'firmware';

export interface Firmware {
  /** The HEX file, SDCC's debug file beside it as `.cdb`, and the source of both. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly hex: string;
  readonly warnings: readonly Diagnostic[];
}

/** Builds the C file `entry`, or else the one that has `main`, with the others that it needs. */
export async function compileC(folder: Folder, entry = findMain(folder)): Promise<Firmware> {
  const work = realpathSync(mkdtempSync(join(tmpdir(), 'dotcade-')));
  try {
    const search = await sdcc(['--print-search-dirs'], work, entry);
    const listed = /^includedir:\s*([\s\S]*?)^libdir:/m.exec(search?.stdout ?? '')?.[1] ?? '';
    const system = listed.split(/\r?\n/).flatMap((path) => (path ? [resolve(path)] : []));
    const copies = new Copies(folder, work, system);
    copies.add(entry);
    const keil = keilDialect(folder, [...copies.names.keys()]);
    if (!search) throw new LoadError([keil ?? noCompiler(entry)]);
    return await new Build(folder, entry, { work, system, copies }).run().catch((error) => {
      throw keil && error instanceof LoadError ? new LoadError([keil]) : error;
    });
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

function findMain(folder: Folder): string {
  const mains = folder.paths().filter((path) => C_FILE.test(path) && hasMain(folder, path));
  if (mains.length === 0) refuse(undefined, 'None of these C files has a main function.');
  if (mains.length === 1) return mains[0];
  const remedy = `Open one of them, such as ${oneOf(mains.slice(0, 3))}.`;
  return refuse(undefined, `${mains.length} of these C files have a main function.`, remedy);
}

function noCompiler(file: string): Diagnostic {
  return {
    severity: 'error',
    file,
    message: 'C needs the SDCC compiler, and there is no sdcc on the PATH.',
    remedy:
      'Install it (apt install sdcc, brew install sdcc, or for Windows from sdcc.sourceforge.net), or open a HEX file instead.',
  };
}

interface SdccOutput {
  readonly failed: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Gives nothing where SDCC is not installed. */
function sdcc(args: string[], cwd: string, file: string): Promise<SdccOutput | undefined> {
  const options = { cwd, timeout: LIMIT_SECONDS * 1000, maxBuffer: 2 ** 26 };
  return new Promise((done, fail) => {
    execFile('sdcc', ['-mmcs51', ...args], options, (error, stdout, stderr) => {
      const message = `SDCC was stopped after ${LIMIT_SECONDS} s, which is the limit.`;
      if (error?.killed) fail(new LoadError([{ severity: 'error', file, message }]));
      else done(error?.code === 'ENOENT' ? undefined : { failed: !!error, stdout, stderr });
    });
  });
}

interface BuildFolder {
  readonly work: string;
  /** Where SDCC keeps its own headers. */
  readonly system: readonly string[];
  readonly copies: Copies;
}

interface Unit {
  readonly path: string;
  /** Its object file, unless it did not compile. */
  readonly object: string | undefined;
  readonly messages: readonly Diagnostic[];
}

class Build {
  readonly #folder: Folder;
  readonly #entry: string;
  readonly #buildFolder: BuildFolder;
  #model = '--model-small';

  constructor(folder: Folder, entry: string, buildFolder: BuildFolder) {
    this.#folder = folder;
    this.#entry = entry;
    this.#buildFolder = buildFolder;
  }

  async run(): Promise<Firmware> {
    const units = [await this.#compile(this.#entry)];
    if (units[0].object && !this.#defines(units[0].object, 'main')) {
      refuse(this.#entry, 'This file has no main function.', 'Open the C file that has it.');
    }
    for (;;) {
      const broken = units.find(({ object }) => !object);
      if (broken) throw new LoadError(broken.messages);
      const objects = units.map(({ object }) => object as string);
      const { failed, stdout, stderr } = await this.#sdcc('-o', `${OUTPUT}.ihx`, ...objects);
      if (!failed) return this.#gather(units);

      const next = await this.#definer(undefinedNames(stdout + stderr), units);
      if (next) units.push(next);
      else if (/bytes in internal RAM/.test(stderr) && this.#model === '--model-small') {
        this.#model = '--model-large';
        return this.run();
      } else {
        const paths = units.map(({ path }) => path);
        throw new LoadError(linkerMessages(stdout + stderr, this.#folder, paths));
      }
    }
  }

  async #sdcc(...args: string[]): Promise<SdccOutput> {
    const output = await sdcc(
      ['--debug', this.#model, ...args],
      this.#buildFolder.work,
      this.#entry,
    );
    if (!output) throw new LoadError([noCompiler(this.#entry)]);
    return output;
  }

  async #compile(path: string): Promise<Unit> {
    const { copies } = this.#buildFolder;
    const name = copies.add(path);
    this.#checkReach(path, (await this.#sdcc('-E', name)).stdout);
    const { failed, stdout, stderr } = await this.#sdcc('-c', name);
    const messages = compilerMessages(stderr + stdout, path, this.#folder, copies);
    if (failed && !messages.some(({ severity }) => severity === 'error')) {
      messages.push({ severity: 'error', file: path, message: `SDCC failed: ${stderr.trim()}` });
    }
    return { path, object: failed ? undefined : name.replace(C_FILE, '.rel'), messages };
  }

  #checkReach(path: string, preprocessed: string): void {
    const { work, system } = this.#buildFolder;
    if (includesFromOutside(preprocessed, work, system)) {
      refuse(path, "This includes a file from outside the program's folder.", OUTSIDE_REMEDY);
    }
  }

  /** The nearest C file that defines one of these names, or else one that may but is broken. */
  async #definer(names: readonly string[], linked: readonly Unit[]): Promise<Unit | undefined> {
    if (names.length === 0) return undefined;
    const folder = this.#folder;
    const anyName = `(?:${names.join('|')})`;
    const distance = (path: string): number => posix.relative(this.#entry, path).split('/').length;
    const candidates = folder
      .paths()
      .filter((path) => C_FILE.test(path) && !linked.some((unit) => unit.path === path))
      .filter((path) => new RegExp(`\\b${anyName}\\b`).test(codeOf(folder, path)))
      .filter((path) => !hasMain(folder, path))
      .sort((a, b) => distance(a) - distance(b));
    let broken: Unit | undefined;
    for (const path of candidates) {
      const unit = await this.#compile(path);
      if (!unit.object) broken ??= unit;
      else if (this.#defines(unit.object, anyName)) return unit;
    }
    return broken;
  }

  #defines(object: string, pattern: string): boolean {
    return new RegExp(`^S _${pattern} Def`, 'm').test(String(this.#read(object)));
  }

  #read(name: string): Buffer {
    return readFileSync(join(this.#buildFolder.work, name));
  }

  #gather(units: readonly Unit[]): Firmware {
    const files = new Map<string, Uint8Array>();
    for (const path of this.#buildFolder.copies.names.keys()) {
      files.set(path, this.#folder.read(path) as Uint8Array);
    }
    const hex = this.#entry.replace(C_FILE, '.ihx');
    files.set(hex, this.#read(`${OUTPUT}.ihx`));
    // The debugger needs each line's own file, and SDCC has seen only the copies.
    const debug = String(this.#read(`${OUTPUT}.cdb`)).replace(
      /(?<=^L:C\$)[^$]+/gm,
      (name) => this.#buildFolder.copies.original(name) ?? name,
    );
    files.set(this.#entry.replace(C_FILE, '.cdb'), Buffer.from(debug));
    const warnings = units.flatMap(({ messages }) => messages);
    if (this.#model === '--model-large') {
      const message =
        'Its variables do not fit in internal RAM, so it was built with --model-large.';
      warnings.push({ severity: 'info', file: this.#entry, message });
    }
    return { files, hex, warnings };
  }
}
