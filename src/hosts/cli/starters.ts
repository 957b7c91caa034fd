/**
 * What `dotcade new` can write, with what to try next. The files of each are in the folder of its
 * name under `starters/`. In both, `{{folder}}` is the user's folder.
 */
export const STARTERS: ReadonlyMap<string, readonly string[]> = new Map([
  ['mips', ['dotcade {{folder}}']],
]);
