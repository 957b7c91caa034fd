import { basename, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { toByteString } from '../../core/byte-string.ts';
import { type Diagnostic, diagnosticsOf, LoadError } from '../../core/diagnostic.ts';
import { startProgram } from '../../core/program.ts';
import { isScript } from '../../load/kinds.ts';
import { isZip } from '../../load/open.ts';
import { encodeReplay } from '../../load/replay-file.ts';
import { type Source, sourceToJson } from '../../load/source.ts';
import { openZip } from '../../load/zip.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import type { PageTarget } from '../page-host.ts';
import { isReadme } from '../storage/projects.ts';
import { BuildError } from './build-error.ts';
import { readOrRefuse } from './disk.ts';
import { say } from './exit.ts';
import { stampOfTarget } from './file-stamps.ts';
import type { StartFlags } from './options.ts';
import { openTarget, type Target } from './target.ts';

/** An editor's save is several changes in quick succession. */
const SETTLE_MS = 60;
/** A file that never stops changing is read after this many waits. */
const MAX_SETTLES = 8;
const MIN_POLL_MS = 100;
const MAX_POLL_MS = 1500;
/** A large folder is polled less often, so that polling takes about this share of the time. */
const POLL_SHARE = 0.03;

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
  readonly #options: StartFlags;
  readonly #listeners = new Set<() => void>();
  /** The paths in its folder that it was last loaded from, or that an error has blamed since. */
  #needed = new Set<string>();
  /** Taken before the files were read, so that a save during the reading counts as a change. */
  #stamp: string;
  #stampCostMs = 0;

  static async open(name: string, options: StartFlags): Promise<WatchedTarget> {
    if (options.set?.best !== undefined) {
      say('--set best is only for dotcade run. Here the score to beat is your stored best.');
    }
    const stamp = stampOfTarget(name, new Set());
    try {
      return new WatchedTarget(name, options, await openAndTry(name, options), stamp);
    } catch (error) {
      if (!(error instanceof BuildError)) throw error;
      const { diagnostics, disk, reads } = error;
      const { openPlaceholder } = await import('../../load/script/placeholder.ts');
      const target = { ...openPlaceholder(basename(disk.root), diagnostics), disk, reads };
      const watched = new WatchedTarget(name, options, target, stamp);
      // The workbench does not show a cartridge's source.
      const blamedFiles = filesBlamed(diagnostics, target).filter(([path]) => !isScript(path));
      watched.forPage = { ...watched.forPage, failure: diagnostics, blamedFiles };
      return watched;
    }
  }

  private constructor(name: string, options: StartFlags, target: Target, stamp: string) {
    this.#name = name;
    this.#options = options;
    this.#stamp = stamp;
    this.target = target;
    this.forPage = this.#describe(target);
    this.#needed = neededBy(target);
    if (this.forPage.watched) void this.#poll();
  }

  /** Settles once `target` and `forPage` are as new as the files were when this was called. */
  readonly refresh = oneAtATime(async () => {
    let stamp = this.#takeStamp();
    if (stamp === this.#stamp) return;
    for (let waits = 0; stamp !== this.#stamp && waits < MAX_SETTLES; waits++) {
      this.#stamp = stamp;
      await sleep(SETTLE_MS);
      stamp = this.#takeStamp();
    }
    await this.#reopen();
  });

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
      source: sourceToJson(withReadme(this.#name, target)),
      choices,
      seed: this.#options.seed,
      replay: replay && toByteString(encodeReplay(replay)),
      watched: disk !== undefined || isZip(this.#name),
    };
  }

  async #poll(): Promise<never> {
    for (;;) {
      const ms = Math.min(MAX_POLL_MS, Math.max(MIN_POLL_MS, this.#stampCostMs / POLL_SHARE));
      await sleep(ms, undefined, { ref: false });
      await this.refresh();
    }
  }

  #takeStamp(): string {
    const start = performance.now();
    const stamp = stampOfTarget(this.#name, this.#needed);
    this.#stampCostMs = performance.now() - start;
    return stamp;
  }

  async #reopen(): Promise<void> {
    const before = JSON.stringify(this.forPage);
    try {
      const target = await openTarget(this.#name, this.#options);
      this.forPage = this.#describe(target);
      this.target = target;
      this.#needed = neededBy(target);
    } catch (error) {
      const failure = diagnosticsOf(error);
      for (const { file } of failure) if (file) this.#needed.add(file);
      const blamedFiles = filesBlamed(failure, this.target);
      this.forPage = { ...this.forPage, failure, blamedFiles };
    }
    if (JSON.stringify(this.forPage) !== before) for (const listener of this.#listeners) listener();
  }
}

function filesBlamed(failure: readonly Diagnostic[], { disk }: Target): [string, string][] {
  const paths = new Set(failure.flatMap(({ file }) => file ?? []));
  try {
    // The target's own folder remembers what it has read.
    const now = disk?.afresh();
    return [...paths].flatMap((path): [string, string][] => {
      const bytes = now?.read(path);
      return bytes ? [[path, toByteString(bytes)]] : [];
    });
  } catch {
    // That a file cannot be read may be the very failure.
    return [];
  }
}

function neededBy({ source, reads = [] }: Target): Set<string> {
  const needed = source();
  return new Set([...('files' in needed ? needed.files.keys() : []), ...reads]);
}

/** The program has no need of its README.txt, but a copy that is edited in the page has. */
function withReadme(name: string, { source, disk }: Target): Source {
  const needed = source();
  if (!('files' in needed)) return needed;
  try {
    const folder = disk ?? (isZip(name) ? openZip(readOrRefuse(name, name), name) : undefined);
    const path = folder?.paths().find(isReadme);
    const bytes = path && folder?.read(path);
    return bytes ? { ...needed, files: new Map(needed.files).set(path, bytes) } : needed;
  } catch {
    // One that cannot be read is no reason not to play.
    return needed;
  }
}

/** A user's cartridge that throws as it starts is treated like one that does not compile. */
async function openAndTry(name: string, options: StartFlags): Promise<Target> {
  const target = await openTarget(name, options);
  const { program, choices, disk, reads = [] } = target;
  try {
    if ('script' in target.source()) startProgram(program, choices, options.seed);
  } catch (error) {
    throw error instanceof LoadError && disk
      ? new BuildError(error.diagnostics, disk, reads)
      : error;
  }
  return target;
}
