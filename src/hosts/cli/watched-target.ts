import { type FSWatcher, watch } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { strFromU8 } from 'fflate';
import { diagnosticsOf, LoadError } from '../../core/diagnostic.ts';
import { startProgram } from '../../core/program.ts';
import { encodeReplay } from '../../load/replay-file.ts';
import { type Source, sourceToJson } from '../../load/source.ts';
import type { PageTarget } from '../page-host.ts';
import { isReadme } from '../projects.ts';
import type { MachineOptions } from './options.ts';
import { openTarget, type Target } from './target.ts';
import { UnfinishedError } from './unfinished.ts';

/** An editor's save is several changes in quick succession. */
const SETTLE_MS = 80;

/** What a target's scores and settings are remembered under. */
export function rememberedName(name: string, target: Target): string {
  const source = target.source();
  return 'builtIn' in source ? source.builtIn : resolve(name);
}

/** A target that is opened again whenever its files change. */
export class WatchedTarget {
  target: Target;
  forPage: PageTarget;
  readonly #name: string;
  readonly #options: MachineOptions;
  readonly #listeners = new Set<() => void>();
  #watchers: FSWatcher[] = [];
  #timer: NodeJS.Timeout | undefined;
  #reopening = Promise.resolve();

  static async open(name: string, options: MachineOptions): Promise<WatchedTarget> {
    try {
      return new WatchedTarget(name, options, await openAndTry(name, options));
    } catch (error) {
      if (!(error instanceof UnfinishedError)) throw error;
      const { standIn } = await import('./cartridge.ts');
      const watched = new WatchedTarget(name, options, standIn(error));
      watched.forPage = { ...watched.forPage, failure: error.diagnostics };
      return watched;
    }
  }

  private constructor(name: string, options: MachineOptions, target: Target) {
    this.#name = name;
    this.#options = options;
    this.target = target;
    this.forPage = this.#describe(target);
    this.#watch(target.reads);
  }

  /** Returns the function that stops listening. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #describe(target: Target): PageTarget {
    const { program, choices, replay, disk } = target;
    program.settings(choices);
    return {
      name: rememberedName(this.#name, target),
      source: sourceToJson(withReadme(target)),
      choices,
      seed: this.#options.seed,
      replay: replay && strFromU8(encodeReplay(replay), true),
      watched: disk !== undefined,
    };
  }

  /** Folders are watched, since editors save by replacing a file, but only those that matter. */
  #watch(reads: readonly string[] = []): void {
    const { disk } = this.target;
    if (!disk) return;
    const source = this.target.source();
    const paths = [...('files' in source ? source.files.keys() : []), ...reads];
    const folders = new Set([disk.root, ...paths.map((path) => dirname(join(disk.root, path)))]);
    for (const watcher of this.#watchers) watcher.close();
    this.#watchers = [...folders].flatMap((folder) => {
      try {
        return watch(folder, { persistent: false }, () => this.#changed()).on('error', () => {});
      } catch {
        // It has gone again, or the system has no watches to spare. The game still plays.
        return [];
      }
    });
  }

  #changed(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#reopening = this.#reopening.then(() => this.#reopen());
    }, SETTLE_MS).unref();
  }

  async #reopen(): Promise<void> {
    const before = JSON.stringify(this.forPage);
    try {
      const target = await openTarget(this.#name, this.#options);
      this.forPage = this.#describe(target);
      this.target = target;
      this.#watch(target.reads);
    } catch (error) {
      if (error instanceof UnfinishedError)
        this.#watch([...(this.target.reads ?? []), ...error.reads]);
      this.forPage = { ...this.forPage, failure: diagnosticsOf(error) };
    }
    if (JSON.stringify(this.forPage) !== before) for (const listener of this.#listeners) listener();
  }
}

/** The program has no need of its README.txt, but the zip that the page hands in has. */
function withReadme({ source, disk }: Target): Source {
  const needed = source();
  const path = 'files' in needed && disk?.paths().find(isReadme);
  try {
    const bytes = path && disk?.read(path);
    return bytes ? { ...needed, files: new Map(needed.files).set(path, bytes) } : needed;
  } catch {
    // One that cannot be read is no reason not to play.
    return needed;
  }
}

/** A user's cartridge that throws as it starts is as unfinished as one that does not compile. */
async function openAndTry(name: string, options: MachineOptions): Promise<Target> {
  const target = await openTarget(name, options);
  const { program, choices, disk, reads = [] } = target;
  try {
    if ('script' in target.source()) startProgram(program, choices, options.seed);
  } catch (error) {
    throw error instanceof LoadError && disk
      ? new UnfinishedError(error.diagnostics, disk, reads)
      : error;
  }
  return target;
}
