import { diagnosticsOf } from '../../../../core/diagnostic.ts';
import { folderOf } from '../../../../core/files.ts';
import type { Kind } from '../../../../core/kind.ts';
import { kindsNamed, recognise } from '../../../../load/kinds.ts';
import { isReplay } from '../../../../load/replay.ts';
import { type ListedFile, readListed } from '../../drop.ts';
import { filesOf, pathProblem, sizeProblem, unpack } from './files.ts';
import type { ProjectContents, Workspace } from './workspace.ts';

/**
 * Whether a replay or an executable lies at the top of these files, which are then no part of a
 * project. Content decides, since games keep their data under such names as `sprite.img`.
 */
export async function hasBuiltProgram(listed: readonly ListedFile[]): Promise<boolean> {
  const isExecutable = (kind?: Kind): boolean => kind?.form === 'executable';
  const top = listed.filter(([path]) => !path.includes('/'));
  if (top.some(([path]) => isReplay(path))) return true;
  const folder = folderOf(
    await readListed(top.filter(([path]) => kindsNamed(path).some(isExecutable))),
  );
  return folder.paths().some((path) => isExecutable(recognise(folder, path)));
}

/** Adds picked or dropped files to the project, and gives their paths or why none was added. */
export async function addFiles(
  workspace: Workspace,
  listed: readonly ListedFile[] | Promise<readonly ListedFile[]>,
): Promise<{ added: string[]; problem: string }> {
  try {
    const given = await readListed(await listed);
    // A folder keeps its name, since the program will name its files by it.
    const isFolder = [...given.keys()].some((path) => path.includes('/'));
    const files = filesOf(isFolder ? folderOf(given) : unpack(given));
    const added = files.map(([path]) => path);
    const before = (workspace.work.value as ProjectContents).files;
    const paths = before.map(([path]) => path);
    const kept = paths.filter((path) => !added.includes(path));
    const replaced = paths.filter((path) => added.includes(path));
    const all = [...new Map([...before, ...files])];
    const problem = added.map((path) => pathProblem(path, kept)).find(Boolean) ?? sizeProblem(all);
    if (problem || (replaced.length > 0 && !confirm(`Replace ${replaced.join(', ')}?`))) {
      return { added: [], problem };
    }
    if (added.length > 0) workspace.change({ files: all });
    return { added, problem };
  } catch (error) {
    return { added: [], problem: diagnosticsOf(error)[0].message };
  }
}
