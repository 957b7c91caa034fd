/** What is written only for one tool or its courses: in source, in comments or in a folder's name. */
import type { Dialect, DialectName } from '../dialect.ts';
import type { SourceOutline } from './outline.ts';

/** `names` are looked for in comments and folders' names, and `code` in the rest of the source. */
const MARKS: Partial<Record<DialectName, { names: RegExp; code: RegExp }>> = {
  spim: { names: /(?<![a-z])(qt|pc|x)?spim(?![a-z])/i, code: /^[ \t]*\.(ent|end|rdata|frame)\b/m },
  mipsy: {
    names: /mipsy|(COMP|DPST)[ _-]?(1521|1092)|!\[tabsize/i,
    code: /^[ \t]*(begin[ \t]*$|main__\w+:)/m,
  },
  saturn: { names: /\bsaturn\b|CSC[ _-]?258/i, code: /\bADDR_(DSPL|KBRD)\b|^[ \t]*\.entry\b/m },
};

/** So many folders above a file may be the course's, as in COMP1521/week3/lab03. */
const FOLDER_DEPTH = 3;

/** `root` is where the files' folder lies on disk. */
export function isMarked({ name }: Dialect, files: readonly SourceOutline[], root = ''): boolean {
  const mark = MARKS[name];
  if (!mark) return false;
  const folders = `${root}/${files[0].path}`.split(/[\\/]/).slice(-1 - FOLDER_DEPTH, -1);
  return (
    folders.some((folder) => mark.names.test(folder)) ||
    files.some(({ code, comments }) => mark.code.test(code) || mark.names.test(comments.join('\n')))
  );
}
