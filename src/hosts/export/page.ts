import { toByteString } from '../../core/byte-string.ts';
import type { SettingValues } from '../../core/settings.ts';
import type { Opened } from '../../load/open.ts';
import type { Replay } from '../../load/replay.ts';
import { encodeReplay } from '../../load/replay-file.ts';
import { type Source, sourceToJson } from '../../load/source.ts';
import type { PageHost, PageTarget } from '../page-host.ts';

/** The whole app in one file, which the build puts beside the app's own page. */
export const TEMPLATE = 'player.html';

/** A program's data for an exported page: what it needs to run, with no path from this computer. */
export function exportedTarget(
  opened: Opened,
  settings: SettingValues,
  run: { seed?: number; replay?: Replay },
): PageTarget {
  const source = sourceForPage(opened, settings, run.replay);
  const { best: _, ...choices } = settings;
  return {
    name: 'builtIn' in source ? source.builtIn : `exported:${opened.program.title}`,
    source: sourceToJson(source),
    // A cartridge detects no settings, so the player's own can be left to apply.
    choices: 'files' in source ? choices : opened.choices,
    seed: run.seed,
    replay: run.replay && toByteString(encodeReplay(run.replay)),
    watched: false,
  };
}

/**
 * An exported page can be played beyond its recorded run, so it also needs the files that the run
 * has not read yet.
 */
function sourceForPage(opened: Opened, settings: SettingValues, replay?: Replay): Source {
  const [own, recorded] = [opened.source(settings), replay?.source];
  if (!recorded || !('files' in recorded) || !('files' in own)) return recorded ?? own;
  return { ...recorded, files: new Map([...own.files, ...recorded.files]) };
}

export function exportPage(template: string, target: PageTarget): string {
  return fillPage(template, { target } satisfies PageHost);
}

/** Gives a single-file page its data. */
export function fillPage(template: string, data: unknown): string {
  // With no "<" in it, nothing in a program can close the script element.
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return template.replace('id="host">null<', () => `id="host">${json}<`);
}
