import { fromByteString } from '../../../../core/byte-string.ts';
import type { Folder } from '../../../../core/files.ts';
import { kindOf } from '../../../../load/kinds.ts';
import type { Project } from '../../../storage/projects.ts';

/** The name of the language that a project is edited in, which its entry file's content decides. */
export function languageOf({ files, entry }: Pick<Project, 'files' | 'entry'>): string | undefined {
  const texts = new Map(files);
  const folder: Folder = {
    paths: () => [...texts.keys()],
    read: (path) => (texts.has(path) ? fromByteString(texts.get(path) as string) : undefined),
  };
  return kindOf(folder, entry)?.language?.name;
}
