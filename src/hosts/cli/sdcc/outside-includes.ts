import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { refuse } from '../../../core/diagnostic.ts';
import { OUTSIDE_REMEDY } from '../../../machines/mcs51/c-source.ts';

/**
 * The preprocessor marks each file that it enters, however the #include was spelt. SDCC 4.2 writes
 * `# 1 "file" 1`, and 4.5 `#line 1 "file"`.
 */
const ENTERED = /^#(?: \d+ "(.*)" 1\b|line 1 "(.*)")/gm;

/** Whether preprocessed C takes in a file that is neither in `work` nor among SDCC's own headers. */
export function includesFromOutside(
  preprocessed: string,
  work: string,
  system: readonly string[],
): boolean {
  // SDCC 4.5 follows links, such as Homebrew's, before it names a header.
  const real = system.filter(existsSync).map((folder) => realpathSync.native(folder));
  const folders = [work, ...system, ...real];
  const entered = [...preprocessed.matchAll(ENTERED)].map(([, old, name = old]) =>
    resolve(work, name.replace(/\\([\\"])/g, '$1')),
  );
  return !entered.every((file) => folders.some((folder) => isInside(file, folder)));
}

/** Whether SDCC's assembly output takes in a file. Only there is the directive whole, however C spelt it. */
export function assemblyIncludes(assembly: string): boolean {
  return /^(?:[^\n;"]|"[^\n"]*")*\.inc(?:lude|bin)\b/im.test(assembly);
}

export function refuseOutsideInclude(path: string): never {
  return refuse(path, "This includes a file from outside the program's folder.", OUTSIDE_REMEDY);
}

/** On Windows `relative` ignores letter case, which SDCC 4.5 changes there. */
function isInside(file: string, folder: string): boolean {
  const path = relative(folder, file);
  return !isAbsolute(path) && path.split(sep)[0] !== '..';
}
