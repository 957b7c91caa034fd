/** Matches the paths in debug information, which may be another computer's, to a folder's files. */
import { commonPrefixLength } from '../../../core/common-prefix.ts';
import { foldPath } from '../../../core/files.ts';

const partsOf = (path: string): string[] => foldPath(path).split('/');

/**
 * Gives the file whose path ends most like the build's, and of several the one nearest to the ELF
 * file. It only ever chooses among `paths`, so it cannot lead outside the folder.
 */
export function findSources(
  buildPaths: Iterable<string>,
  paths: readonly string[],
  elfPath: string,
): Map<string, string> {
  const home = partsOf(elfPath).slice(0, -1);
  const files = paths.map((path) => ({ path, parts: partsOf(path) }));
  /** For each file of the folder, the build's paths that fit it best. */
  const claims = new Map<string, { buildPath: string; tail: number }[]>();
  for (const buildPath of buildPaths) {
    const wanted = partsOf(buildPath).reverse();
    const [best, second] = files
      .filter(({ parts }) => parts.at(-1) === wanted[0])
      .map(({ path, parts }) => {
        const [tail, near] = [
          commonPrefixLength(wanted, parts.toReversed()),
          commonPrefixLength(home, parts),
        ];
        // A folder may hold several copies of a project, so nearness counts before the ending.
        return { path, tail, score: 1e6 * near + 1e3 * tail - parts.length };
      })
      .sort((a, b) => b.score - a.score);
    if (!best || best.score === second?.score) continue;
    claims.set(best.path, [...(claims.get(best.path) ?? []), { buildPath, tail: best.tail }]);
  }
  // A library's string.c is not the program's own, which is a closer fit.
  return new Map(
    [...claims].flatMap(([path, rivals]) =>
      rivals
        .filter(({ tail }) => rivals.every((other) => other.tail <= tail))
        .map(({ buildPath }) => [buildPath, path] as const),
    ),
  );
}
