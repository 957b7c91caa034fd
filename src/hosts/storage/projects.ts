/** A workbench project as it is stored. Copies live in the browser and on disk. */
import * as z from 'zod/mini';
import { isOutOfReach } from '../../load/limits.ts';
import type { TextStore } from './saved.ts';

export const PROJECT_VERSION = 1;
/**
 * The limit on the total size of a project's files. The whole project is stored again on each edit.
 */
export const MAX_PROJECT_BYTES = 8 * 1024 * 1024;

export const ProjectId = z.string().check(z.regex(/^[\da-z-]{1,64}$/));

/** Each file's path, and its bytes as the characters of a string. */
export const FilesSchema = z.array(
  z.tuple([z.string().check(z.refine((path) => !isOutOfReach(path))), z.string()]),
);

const ProjectSchema = z.object({
  version: z.literal(PROJECT_VERSION),
  id: ProjectId,
  name: z.string(),
  /**
   * When it was last changed, in milliseconds since 1970. It is only displayed, and never used to
   * choose between copies.
   */
  at: z.number(),
  /**
   * A version vector: the number of changes made in each visit. It tells a later copy from a
   * conflicting one.
   */
  edits: z.record(z.string(), z.int()),
  entry: z.string(),
  files: FilesSchema,
  /** The paths of files that were dropped with the program, but were too large to keep. */
  leftOut: z.optional(z.array(z.string())),
  /** What its zip is called, where the user has chosen. */
  zipName: z.optional(z.string()),
  /** The name of the program that it began as a copy of. */
  origin: z.optional(z.string()),
  /** The hash of its files when it was copied, which tells whether the originals have changed. */
  originHash: z.optional(z.number()),
  /** The project that holds a conflicting copy, until the user has been told. */
  rival: z.optional(ProjectId),
  /** A deleted project stays as an empty record, or another store would bring it back. */
  deleted: z.optional(z.boolean()),
});

export type Project = z.infer<typeof ProjectSchema>;
export type ProjectFiles = Project['files'];

export type ProjectSummary = Pick<Project, 'id' | 'name' | 'at' | 'edits' | 'origin' | 'deleted'>;

/** The file that a student's details and notes are handed in with. */
export function isReadme(path: string): boolean {
  return path.toLowerCase() === 'readme.txt';
}

export function parseProject(text: string): Project | 'newer' | 'damaged' {
  try {
    const json = JSON.parse(text);
    return json.version > PROJECT_VERSION ? 'newer' : ProjectSchema.parse(json);
  } catch {
    return 'damaged';
  }
}

/** Whether `a` has every change that `b` has. */
export function includes(a: Pick<Project, 'edits'>, b: Pick<Project, 'edits'>): boolean {
  return Object.entries(b.edits).every(([visit, count]) => (a.edits[visit] ?? 0) >= count);
}

/** Parses a stored project. Throws if it is damaged or from a newer Dotcade. */
export function readProject(text: string | null): Project | null {
  const stored = text === null ? null : parseProject(text);
  if (stored === 'newer') throw new Error('it was stored by a newer Dotcade');
  if (stored === 'damaged') throw new Error('the stored copy is damaged');
  return stored;
}

/**
 * Stores a project, unless the stored copy has changes that it lacks: that copy is then returned.
 * A damaged copy is set aside, and one from a newer Dotcade is left alone unless it is
 * the very one that the user is deleting.
 */
export function offerProject(store: TextStore, project: Project): Project | null {
  const text = store.read();
  let stored = text === null ? null : parseProject(text);
  if (stored === 'newer' && !deletesUnreadable(project)) {
    throw new Error('it was stored by a newer Dotcade');
  }
  if (typeof stored === 'string') {
    store.setAside(text as string);
    stored = null;
  }
  if (stored && !includes(project, stored)) return stored;
  if (!stored || !includes(stored, project)) store.write(JSON.stringify(project));
  return null;
}

/** The record that deletes a project which cannot be read. No other project lacks an entry file. */
export function deletionOfUnreadable(id: string): Project {
  const nothing = { name: '', entry: '', files: [], edits: {} };
  return { version: PROJECT_VERSION, id, at: 0, deleted: true, ...nothing };
}

function deletesUnreadable({ deleted, entry }: Project): boolean {
  return deleted === true && entry === '';
}

/** A copy that cannot be read is listed too, so that it does not seem to have vanished. */
export function summarise(id: string, text: string): ProjectSummary {
  const project = parseProject(text);
  if (typeof project === 'string') return { id, name: 'Unreadable project', at: 0, edits: {} };
  const { name, at, edits, origin, deleted } = project;
  return { id, name, at, edits, origin, deleted };
}
