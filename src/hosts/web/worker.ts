import { expose, type ProxyMarked, proxy, transfer } from 'comlink';
import { msToTicks } from '../../core/machine.ts';
import { type Choices, type SettingInForce, valuesOf } from '../../core/settings.ts';
import type { DebugApi } from '../../debug/api.ts';
import { type Opened, openFiles, openSource } from '../../load/open.ts';
import type { Source } from '../../load/source.ts';
import type { TimeSpan } from '../clock.ts';
import type { Command } from '../playback/commands.ts';
import type { Debugger } from '../playback/debugger.ts';
import type { DotQuery, DotSearcher } from '../playback/dot-searcher.ts';
import { buffersOf, type Frame } from '../playback/frame.ts';
import {
  type Bookmark,
  type Failed,
  type Launch,
  type RequestedSettings,
  type Started,
  scoreKeyFor,
  settingsFor,
} from '../playback/launch.ts';
import { Session } from '../playback/session.ts';
import { plainDiagnostics } from './not-fetched.ts';

/** Where a program comes from: a host that has gathered it, or a user who has dropped files. */
export type ProgramData =
  | { readonly source: Source; readonly choices?: Choices; readonly replay?: Uint8Array }
  | { readonly dropped: ReadonlyMap<string, Uint8Array> };

export interface ReplayDownload {
  /** The run so far, as a `.dotplay` file. */
  readonly replay: Uint8Array;
  /** It holds or names its program, which a replay of a user's cartridge does not. */
  readonly standsAlone: boolean;
}

/** One program in the worker, where nothing that it does can freeze the page. */
export class WorkerSession {
  readonly #program: ProgramData;
  #opened: Promise<Opened> | undefined;
  #session: Session | undefined;
  #debugger: Promise<Debugger> | undefined;

  constructor(program: ProgramData) {
    this.#program = program;
  }

  /** Makes this worker a search thread of another, in place of running a session. */
  static async dotSearcher(query: DotQuery): Promise<DotSearcher & ProxyMarked> {
    return proxy(await (await import('../playback/dot-searcher.ts')).dotSearcher(query));
  }

  /** Starts a new run, or says why it cannot. */
  async start(launch: Launch): Promise<Started | Failed> {
    let settings: readonly SettingInForce[] = [];
    try {
      this.#opened ??= open(this.#program);
      const opened = await this.#opened;
      // If the choices are what is wrong, the form still has settings to put them right with.
      const isRefused = await this.refusalOf(launch);
      settings = settingsFor(opened, isRefused ? { ...launch, choices: {} } : launch);
      const session = new Session(opened, launch);
      await (await this.#debugger)?.attach(session);
      this.#session = session;
      const started = session.describe();
      return transfer(started, buffersOf(started.frame));
    } catch (error) {
      this.#session = undefined;
      await (await this.#debugger)?.attach();
      return { failure: plainDiagnostics(error), settings };
    }
  }

  /** Why these choices do not fit together, or nothing if they do. The run is left as it is. */
  async refusalOf(asked: RequestedSettings): Promise<string> {
    const opened = await this.#opened?.catch(() => undefined);
    try {
      if (opened) settingsFor(opened, asked);
      return '';
    } catch (error) {
      return plainDiagnostics(error)[0].message;
    }
  }

  /** What the best score of such a start would be stored under. */
  async scoreKey(asked: RequestedSettings & Pick<Launch, 'name'>): Promise<string> {
    this.#opened ??= open(this.#program);
    const opened = await this.#opened;
    return scoreKeyFor(opened, asked.name, settingsFor(opened, asked));
  }

  execute(command: Command): Frame | undefined {
    const frame = this.#session?.execute(command);
    // The page paints the frame meanwhile.
    if (frame) setTimeout(() => this.#session?.timeline.markAhead());
    return frame && transfer(frame, buffersOf(frame));
  }

  /** The debugger is loaded when first asked for, and lasts through every later start. */
  async debugger(): Promise<DebugApi & ProxyMarked> {
    this.#debugger ??= import('./worker-debugger.ts').then(async ({ createDebugger }) => {
      const created = createDebugger();
      await created.attach(this.#session);
      return created;
    });
    try {
      return proxy(await this.#debugger);
    } catch (error) {
      // It may not have loaded for want of a connection, which must not stop the game.
      this.#debugger = undefined;
      throw error;
    }
  }

  bookmark(): Bookmark | undefined {
    return this.#session?.bookmark();
  }

  /** The files that the program runs from. */
  async source(): Promise<Source | undefined> {
    const settings = this.#session && valuesOf(this.#session.settings);
    return (await this.#opened)?.source(settings);
  }

  async record(): Promise<ReplayDownload | undefined> {
    const { encodeReplay } = await import('../../load/replay-file.ts');
    const replay = this.#session?.record();
    return replay && { replay: encodeReplay(replay), standsAlone: replay.source !== null };
  }

  waitsBefore(ms: number): TimeSpan[] {
    return this.#session?.waits.before(ms) ?? [];
  }

  async gif(spans: readonly TimeSpan[]): Promise<Uint8Array | undefined> {
    const { encodeGif } = await import('../export/gif.ts');
    if (!this.#session) return undefined;
    const { timeline, machine } = this.#session;
    this.#session.debugHooks?.leaving();
    timeline.seek(msToTicks(machine, spans.at(-1)?.toMs ?? 0));
    return encodeGif(timeline, { spans }) ?? undefined;
  }

  /** One HTML file with the program and its run. `app` is the address of this copy of the app. */
  async exportPage(app: string): Promise<string | undefined> {
    const { exportedTarget, exportPage, TEMPLATE } = await import('../export/page.ts');
    const [opened, replay] = [await this.#opened, this.#session?.record()];
    if (!opened || !replay) return undefined;
    const template = await fetch(new URL(TEMPLATE, app)).catch(() => null);
    if (!template?.ok) throw new Error('Saving a page needs a connection to Dotcade.');
    return exportPage(await template.text(), exportedTarget(opened, replay.settings, { replay }));
  }
}

async function open(program: ProgramData): Promise<Opened> {
  if ('dropped' in program) return openFiles(program.dropped);
  const opened = await openSource(program.source, program.choices);
  if (!program.replay) return opened;
  const { withReplay } = await import('../../load/open-replay.ts');
  return withReplay(opened, program.replay, 'the replay', {});
}

expose(WorkerSession);
