/** Builds 8051 firmware from C with the user's SDCC. Nothing is written beside the source. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Diagnostic, formatDiagnostic, LoadError, refuse } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { C_FILE, type CProgramFiles, findCProgram } from '../../../machines/mcs51/c-source.ts';
import { LIBRARY } from '../../../machines/mcs51/keil/library.ts';
import { translateProgram } from '../../../machines/mcs51/keil/translate.ts';
import { Sdcc } from './compiler.ts';
import { compilerMessages, isWorthShowing, linkerMessages, undefinedNames } from './messages.ts';
import { type CModule, Modules } from './modules.ts';
import { assemblyIncludes, refuseOutsideInclude } from './outside-includes.ts';

const OUTPUT = 'firmware';
const TRANSLATED = 'translated';

/**
 * Where variables go, from the fastest layout to the slowest. Each is tried until the variables
 * fit.
 */
const LAYOUTS = [
  { model: ['--model-small'], note: '' },
  { model: ['--model-small'], arraysInXdata: true, note: 'its arrays were put in xdata' },
  { model: ['--model-large'], note: 'it was built with --model-large' },
  {
    model: ['--model-large', '--stack-auto'],
    localsOnStack: true,
    note: 'it was built with --model-large --stack-auto',
  },
];
/** The index of plain `--model-large` among them. */
const LARGE = 2;

export interface CompiledFirmware {
  /** The HEX file, SDCC's debug file beside it as `.cdb`, and the source of both. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly hex: string;
  readonly warnings: readonly Diagnostic[];
}

/** Builds the C file or Keil project `entry`, or else the folder's, in Keil's dialect or SDCC's. */
export async function compileC(folder: Folder, entry?: string): Promise<CompiledFirmware> {
  const program = findCProgram(folder, entry);
  const work = realpathSync(mkdtempSync(join(tmpdir(), 'dotcade-')));
  try {
    mkdirSync(join(work, TRANSLATED));
    const sdcc = new Sdcc(work, program.main);
    const modules = new Modules(folder, program, sdcc, await sdcc.headerFolders());
    await modules.start();
    return await new Build(folder, program, sdcc, modules).run();
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

class Build {
  readonly #folder: Folder;
  readonly #program: CProgramFiles;
  readonly #sdcc: Sdcc;
  readonly #modules: Modules;
  /** What each object file was last compiled from, and what SDCC said of it. */
  readonly #compiled = new Map<string, { input: string; messages: readonly Diagnostic[] }>();
  /** The functions of Keil's library that are linked. */
  readonly #library = new Set<string>();
  #layout: number;
  #isKeil = false;

  constructor(folder: Folder, program: CProgramFiles, sdcc: Sdcc, modules: Modules) {
    this.#folder = folder;
    this.#program = program;
    this.#sdcc = sdcc;
    this.#modules = modules;
    this.#layout = program.project?.isLarge ? LARGE : 0;
  }

  async run(): Promise<CompiledFirmware> {
    for (;;) {
      const warnings = await this.#compileAll();
      if (!this.#modules.linked[0].unit.functions.some(({ name }) => /^main$/i.test(name))) {
        refuse(
          this.#program.main,
          'This file has no main function.',
          'Open the C file that has it.',
        );
      }
      const objects = [...this.#compiled.keys()].map((name) => name.replace(C_FILE, '.rel'));
      const { model } = LAYOUTS[this.#layout];
      const { failed, stdout, stderr } = await this.#sdcc.run(
        '--debug',
        ...model,
        '-o',
        `${OUTPUT}.ihx`,
        ...objects,
      );
      if (failed ? await this.#adjustFor(stdout + stderr) : await this.#modules.linkHandler())
        continue;
      if (!failed) return this.#gather(warnings);
      const paths = this.#modules.linked.map(({ path }) => path);
      throw new LoadError(
        linkerMessages(stdout + stderr, this.#folder, paths, this.#program.project),
      );
    }
  }

  /** Changes what is built so as to answer the linker's complaint, if anything can. */
  async #adjustFor(complaint: string): Promise<boolean> {
    const missing = undefinedNames(complaint);
    if (await this.#modules.linkDefiners(missing)) return true;
    const supplied = missing.filter(
      (name) => this.#isKeil && LIBRARY.has(name) && !this.#library.has(name),
    );
    for (const name of supplied) this.#library.add(name);
    if (supplied.length > 0) return true;
    const isFull = /bytes in internal RAM/.test(complaint) && missing.length === 0;
    if (!isFull || this.#layout === (this.#isKeil ? LAYOUTS.length - 1 : LARGE)) return false;
    // SDCC's own dialect is compiled as it is written.
    this.#layout = this.#isKeil ? this.#layout + 1 : LARGE;
    return true;
  }

  /** Gives the warnings, and throws the errors of the first file that has any. */
  async #compileAll(): Promise<Diagnostic[]> {
    const { linked, copies } = this.#modules;
    const { model, ...layout } = LAYOUTS[this.#layout];
    const units = linked.map(({ unit }) => unit);
    const program = translateProgram(units, { ...layout, isKeil: !!this.#program.project });
    this.#isKeil = program.isKeil;
    const messages: Diagnostic[] = program.diagnostics.map((each) => ({
      ...each,
      file: copies.original(each.file ?? ''),
    }));
    const library = [...this.#library].map((name) => ({
      path: this.#program.main,
      name: `keil-${name}.c`,
      text: LIBRARY.get(name) ?? '',
    }));
    const sources = [
      ...linked.map((module, i) => ({ ...module, text: program.texts[i] })),
      ...library,
    ];
    for (const source of sources) {
      if (messages.some(({ severity }) => severity === 'error')) break;
      messages.push(...(await this.#compile(source, source.text, [...model, ...program.options])));
    }
    const all = [...linked.flatMap((module) => module.messages), ...messages];
    const shown = all.filter((each) => !program.isKeil || isWorthShowing(each));
    const distinct = [...new Map(shown.map((each) => [formatDiagnostic(each), each])).values()];
    if (distinct.some(({ severity }) => severity === 'error')) throw new LoadError(distinct);
    return distinct;
  }

  async #compile(
    { path, name }: Pick<CModule, 'path' | 'name'>,
    text: string,
    options: string[],
  ): Promise<readonly Diagnostic[]> {
    const input = `${options.join(' ')}\n${text}`;
    const last = this.#compiled.get(name);
    if (last?.input === input) return last.messages;
    const file = `${TRANSLATED}/${name}`;
    writeFileSync(join(this.#sdcc.work, file), text, 'latin1');
    // SDCC preprocesses it again, and a macro may have expanded to an #include.
    await this.#modules.expand(path, file);
    const output = await this.#sdcc.run('--debug', '--no-c-code-in-asm', ...options, '-c', file);
    const assembly = join(this.#sdcc.work, name.replace(C_FILE, '.asm'));
    if (existsSync(assembly) && assemblyIncludes(readFileSync(assembly, 'latin1')))
      refuseOutsideInclude(path);
    const messages = compilerMessages(output, path, this.#modules.copies);
    this.#compiled.set(name, { input, messages });
    return messages;
  }

  #read(name: string): Buffer {
    return readFileSync(join(this.#sdcc.work, name));
  }

  #gather(warnings: Diagnostic[]): CompiledFirmware {
    const { main, project } = this.#program;
    const { copies } = this.#modules;
    const files = new Map<string, Uint8Array>();
    for (const path of copies.names.keys()) files.set(path, this.#folder.read(path) as Uint8Array);
    const hex = main.replace(C_FILE, '.ihx');
    files.set(hex, this.#read(`${OUTPUT}.ihx`));
    // The debugger needs each line's own file, and SDCC has seen only the copies.
    const debug = String(this.#read(`${OUTPUT}.cdb`)).replace(
      /(?<=^L:C\$)[^$]+/gm,
      (name) => copies.original(name) ?? name,
    );
    files.set(main.replace(C_FILE, '.cdb'), Buffer.from(debug));
    const note = (message: string): number =>
      warnings.push({ severity: 'info', file: project?.path ?? main, message });
    if (this.#isKeil)
      note(
        "This is Keil's C, translated for SDCC. Loops that count out time may be slower than in Keil's build.",
      );
    if (this.#layout > (project?.isLarge ? LARGE : 0))
      note(`Its variables do not fit in internal RAM, so ${LAYOUTS[this.#layout].note}.`);
    return { files, hex, warnings };
  }
}
