/** What can be told of C source without a compiler. */

import { oneOf, refuse } from '../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../core/files.ts';
import { forShell } from '../../core/shell.ts';
import { type KeilProject, PROJECT_FILE, readProjects } from './keil/project.ts';
import { folderOfPath } from './paths.ts';

const COMMENT_OR_STRING = /\/\*[\s\S]*?(?:\*\/|$)|\/\/[^\r\n]*|"(?:\\.|[^"\\\r\n])*"/g;

export const C_FILE = /\.c$/i;

/** A file's code, with its comments and strings blanked and every line where it was. */
export function codeOf(folder: Folder, path: string): string {
  return decodeText(folder.read(path) ?? new Uint8Array())
    .replace(COMMENT_OR_STRING, (text) => text.replace(/[^\r\n]+/g, ' '))
    .replace(/\r\n?/g, '\n');
}

/** Keil's linker ignores letter case, so `Main` counts. */
export function hasMain(folder: Folder, path: string): boolean {
  return /\bmain\s*\([\w\s,*[\]]*\)[\w\s]*\{/i.test(codeOf(folder, path));
}

/** The C file that has `main`, and the Keil project that lists it. */
export interface CProgramFiles {
  readonly main: string;
  readonly project?: KeilProject;
}

/** `entry` is the C file or project file that the user named, if any. */
export function findCProgram(folder: Folder, entry?: string): CProgramFiles {
  const isProject = entry !== undefined && PROJECT_FILE.test(entry);
  const projects = readProjects(folder, entry);
  const programs = projects.flatMap((project) => {
    const main = mainOf(folder, project);
    return main ? [{ main, project }] : [];
  });
  if (isProject) return programs[0] ?? refuseProject(projects[0]);
  if (entry !== undefined) return programs.find(({ main }) => main === entry) ?? { main: entry };
  if (new Set(programs.map(({ main }) => main)).size === 1) return programs[0];

  const mains = folder
    .paths()
    .filter((path) => C_FILE.test(path) && !path.includes('CMakeFiles/') && hasMain(folder, path));
  if (mains.length === 1) return { main: mains[0] };
  if (mains.length === 0) return refuse(undefined, 'None of these C files has a main function.');
  const [count, choices] =
    programs.length > 0
      ? [
          `There are ${programs.length} Keil projects here.`,
          programs.map(({ project }) => project.path),
        ]
      : [`${mains.length} of these C files have a main function.`, mains];
  return refuse(undefined, count, `Open one of them, such as ${oneOf(choices.slice(0, 3))}.`);
}

/** A listed name may be lost, as when it is in an old code page. The file beside the project serves then. */
function mainOf(folder: Folder, { path: own, files }: KeilProject): string | undefined {
  const listed = files.filter(({ type }) => type === 'c').map(({ path }) => path);
  const beside = folder
    .paths()
    .filter((path) => C_FILE.test(path) && folderOfPath(path) === folderOfPath(own));
  const mains = (paths: readonly (string | undefined)[]): (string | undefined)[] =>
    paths.filter((path) => path && hasMain(folder, path));
  const [spare, ...others] = listed.includes(undefined) ? mains(beside) : [];
  return mains(listed)[0] ?? (others.length === 0 ? spare : undefined);
}

export const OUTSIDE_REMEDY =
  "Only files in the program's folder are read. Open a folder that holds them all.";

function refuseProject({ path, files }: KeilProject): never {
  const missing = files.find((file) => file.type === 'c' && !file.path)?.listed;
  if (!missing) return refuse(path, 'This project lists no C file that has a main function.');
  return refuse(path, `This project lists ${missing}, which is not in its folder.`, OUTSIDE_REMEDY);
}

/** For C that arrives in the page, where no compiler can be run. */
export function refuseC(entry?: string): never {
  return refuse(
    entry,
    'C is compiled by the dotcade command with SDCC, and not in the page.',
    `Open the HEX file that your compiler made, or give the folder or file to the command: dotcade ${forShell(entry ?? 'main.c')}`,
  );
}

export function refuseStartUp(entry?: string): never {
  const remedy = 'Open the C file that has main, or the project file.';
  return refuse(entry, "This is Keil's start-up code for a program in C.", remedy);
}
