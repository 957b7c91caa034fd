import { folderOf } from '../../../../core/files.ts';
import { isReplay } from '../../../../load/replay.ts';
import type { Project } from '../../../storage/projects.ts';
import type { PagePlayback } from '../../play/page-playback.ts';
import { filesOf, sizeProblem, unpack } from './files.ts';

/** The files of the program that is playing, with those that were dropped along with it. */
export async function gatherFiles(
  playback: PagePlayback,
): Promise<Pick<Project, 'files' | 'leftOut'>> {
  const { program } = playback.request;
  let dropped: readonly string[] = [];
  if ('dropped' in program && ![...program.dropped.keys()].some(isReplay)) {
    // What the program has no need of still belongs in the zip that is handed in.
    try {
      const folder = unpack(program.dropped);
      dropped = folder.paths();
      const files = filesOf(folder);
      if (!sizeProblem(files)) return { files };
    } catch {
      // One of them is past a limit, which the program itself does not reach.
    }
  }
  const given = 'source' in program && 'files' in program.source ? program.source : undefined;
  const source = given ?? (await playback.session?.source());
  const files = source && 'files' in source ? filesOf(folderOf(source.files)) : [];
  const leftOut = dropped.filter((path) => !files.some(([kept]) => kept === path));
  return leftOut.length > 0 ? { files, leftOut } : { files };
}
