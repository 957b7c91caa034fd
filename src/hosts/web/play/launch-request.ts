import { fromByteString } from '../../../core/byte-string.ts';
import { type Diagnostic, diagnosticsOf } from '../../../core/diagnostic.ts';
import { hashNumbers } from '../../../core/hash.ts';
import type { Choices } from '../../../core/settings.ts';
import { sourceFromJson } from '../../../load/source.ts';
import { fromLinkText } from '../../export/link.ts';
import type { PageTarget } from '../../page-host.ts';
import type { Project } from '../../storage/projects.ts';
import type { ProgramData } from '../worker.ts';

/** A program, and how the command line, the address or a drop asked for it. */
export interface LaunchRequest {
  /** What its scores and settings are remembered under. */
  readonly name: string;
  readonly program: ProgramData;
  /** What a project that is made of it is called. */
  readonly title?: string;
  /** The user's project that it was made from. */
  readonly project?: Project;
  /** These override the remembered settings. */
  readonly choices?: Choices;
  readonly seed?: string;
  /** The page's address names the program, and is kept up to date with its settings. */
  readonly linked?: boolean;
  /** The moment of a replay to open at, in milliseconds. */
  readonly at?: number;
  /** Play a replay on from that moment, or start the player's own run of its program. */
  readonly start?: 'playing' | 'afresh';
  /** What the browser's tab is called, in place of the program's title. */
  readonly caption?: string;
  /** Why there is nothing to run. */
  readonly failure?: readonly Diagnostic[];
  readonly blamedFiles?: PageTarget['blamedFiles'];
}

export function servedRequest(target: PageTarget): LaunchRequest {
  const { name, source, choices, seed, replay, failure, blamedFiles } = target;
  const program = {
    source: sourceFromJson(source),
    replay: replay === undefined ? undefined : fromByteString(replay),
  };
  return { name, program, choices, seed: seed?.toString(), failure, blamedFiles };
}

/** Dropped files have no lasting place, so they are remembered by their content. */
export function droppedRequest(dropped: ReadonlyMap<string, Uint8Array>): LaunchRequest {
  const hash = [...dropped.keys()]
    .sort()
    .reduce((sum, path) => hashNumbers(dropped.get(path) ?? [], sum), 1);
  return { name: `dropped:${hash.toString(16)}`, program: { dropped } };
}

export function replayRequest(link: URLSearchParams): LaunchRequest {
  try {
    const bytes = fromLinkText(link.get('replay') ?? '');
    const at = Number.parseFloat(link.get('at') ?? '');
    return {
      ...droppedRequest(new Map([['link.dotplay', bytes]])),
      at: at >= 0 ? at : undefined,
      start: (['playing', 'afresh'] as const).find((each) => each === link.get('start')),
      caption: link.get('caption') ?? undefined,
    };
  } catch (error) {
    return { ...droppedRequest(new Map()), failure: diagnosticsOf(error) };
  }
}

export function linkedRequest(name: string, query: Record<string, string>): LaunchRequest {
  const { seed, ...choices } = query;
  return { name, program: { source: { builtIn: name } }, choices, seed, linked: true };
}
