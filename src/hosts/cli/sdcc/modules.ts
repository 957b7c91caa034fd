/** Chooses the C files that make up a program, and preprocesses them. */
import { posix } from 'node:path';
import { type Diagnostic, LoadError } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { C_FILE, type CProgramFiles, codeOf, hasMain } from '../../../machines/mcs51/c-source.ts';
import { handlersOf } from '../../../machines/mcs51/keil/translate.ts';
import { CUnit } from '../../../machines/mcs51/keil/unit.ts';
import type { Sdcc, SdccOutput } from './compiler.ts';
import { Copies } from './copies.ts';
import { compilerMessages } from './messages.ts';
import { includesFromOutside, refuseOutsideInclude } from './outside-includes.ts';

/** The bit that enables each interrupt, by its number. */
const ENABLING_BITS = ['EX0', 'ET0', 'EX1', 'ET1', 'ES', 'ET2'];

export interface CModule {
  readonly path: string;
  /** The name of its copy. */
  readonly name: string;
  readonly unit: CUnit;
  /** What the preprocessor said. An error among them stops the build if this is linked. */
  readonly messages: readonly Diagnostic[];
}

export class Modules {
  /** The one with `main` is first. */
  readonly linked: CModule[] = [];
  readonly copies: Copies;
  readonly #folder: Folder;
  readonly #program: CProgramFiles;
  readonly #sdcc: Sdcc;
  readonly #system: readonly string[];
  readonly #read = new Map<string, CModule>();

  constructor(folder: Folder, program: CProgramFiles, sdcc: Sdcc, system: readonly string[]) {
    this.#folder = folder;
    this.#program = program;
    this.#sdcc = sdcc;
    this.#system = system;
    this.copies = new Copies(folder, sdcc.work, {
      system,
      project: program.project,
    });
  }

  /** Links the file with `main`, and those that its project lists. */
  async start(): Promise<void> {
    const { main, project } = this.#program;
    const listed = project?.files.flatMap(({ type, path }) => (type === 'c' && path) || []) ?? [];
    for (const path of new Set([main, ...listed])) this.#link(await this.#preprocess(path));
  }

  /**
   * Links the nearest files that define these names. Failing that, it links a file that mentions
   * the name and has errors, so that they are reported.
   */
  async linkDefiners(names: readonly string[]): Promise<boolean> {
    const before = this.linked.length;
    for (const name of names) {
      let broken: CModule | undefined;
      const isDefined = (): boolean =>
        this.linked.slice(before).some(({ unit }) => unit.defines(name));
      for (const path of this.#candidates(new RegExp(`\\b_?${name}\\b`))) {
        if (isDefined()) break;
        const module = await this.#preprocess(path);
        if (isBroken(module)) broken ??= module;
        else if (module.unit.defines(name)) this.#link(module);
      }
      if (broken && !isDefined()) this.#link(broken);
    }
    return this.linked.length > before;
  }

  /** Nothing calls a handler, so its file is linked if the program enables that interrupt. */
  async linkHandler(): Promise<boolean> {
    if (this.#program.project) return false;
    const units = this.linked.map(({ unit }) => unit);
    const handled = units.flatMap(handlersOf).map(({ vector }) => vector);
    const isWanted = (vector: number): boolean =>
      !handled.includes(vector) &&
      units.some(({ uses }) => uses.has(ENABLING_BITS[vector]) || uses.has('IE'));
    if (![...ENABLING_BITS.keys()].some(isWanted)) return false;
    for (const path of this.#candidates(/\b(?:__)?interrupt\b/)) {
      const module = await this.#preprocess(path);
      const vectors = handlersOf(module.unit).map(({ vector }) => vector);
      if (isBroken(module) || !vectors.some(isWanted) || !this.#fits(module.unit)) continue;
      this.#link(module);
      return true;
    }
    return false;
  }

  /** Runs the preprocessor alone, and refuses a file that takes in one from outside the folder. */
  async expand(path: string, name: string, ...options: string[]): Promise<SdccOutput> {
    const output = await this.#sdcc.run('-E', ...options, name);
    const marks = String(Buffer.from(output.stdout, 'latin1'));
    if (includesFromOutside(marks, this.#sdcc.work, this.#system)) refuseOutsideInclude(path);
    return output;
  }

  /**
   * Whether a file belongs with those linked: it redefines none of their names, and uses no
   * variable that they lack.
   */
  #fits(unit: CUnit): boolean {
    return unit.declared.every(({ name, scope, words, parameters }) => {
      const isLinked = this.linked.some((each) => each.unit.defines(name));
      if (scope !== 'file' || ['sfr', 'sbit', '__sfr', '__sbit'].some((word) => words.has(word)))
        return true;
      return unit.defines(name)
        ? !isLinked
        : isLinked || parameters || !words.has('extern') || !unit.uses.has(name);
    });
  }

  #link(module: CModule): void {
    if (isBroken(module)) throw new LoadError(module.messages);
    this.linked.push(module);
  }

  /** The nearest first, leaving out other programs and the files that are linked. */
  #candidates(pattern: RegExp): string[] {
    const folder = this.#folder;
    const distance = (path: string): number =>
      posix.relative(this.#program.main, path).split('/').length;
    return folder
      .paths()
      .filter((path) => C_FILE.test(path) && !this.linked.some((each) => each.path === path))
      .filter((path) => pattern.test(codeOf(folder, path)) && !hasMain(folder, path))
      .sort((a, b) => distance(a) - distance(b));
  }

  async #preprocess(path: string): Promise<CModule> {
    const known = this.#read.get(path);
    if (known) return known;
    const { project } = this.#program;
    const name = this.copies.add(path);
    const defines = project ? ['__C51__=900', ...project.defines] : [];
    const output = await this.expand(path, name, ...defines.map((each) => `-D${each}`));
    const messages = compilerMessages({ ...output, stdout: '' }, path, this.copies);
    const module = { path, name, unit: new CUnit(output.stdout), messages };
    this.#read.set(path, module);
    return module;
  }
}

function isBroken({ messages }: CModule): boolean {
  return messages.some(({ severity }) => severity === 'error');
}
