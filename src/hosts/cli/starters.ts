/**
 * What `dotcade new` can write, with what to try next. The files of each are in the folder of its
 * name under `starters/`. In both, `{{folder}}` is the user's folder, and
 * `"{{dotcade}}"` is this copy of the package, as a dependency.
 */
export const STARTERS: ReadonlyMap<string, readonly string[]> = new Map([
  [
    'game',
    [
      'dotcade {{folder}}  # play it, and see each change as you save game.ts',
      'cd {{folder}} && npm install && npm test  # types for your editor, and the test',
    ],
  ],
  ['mips', ['dotcade {{folder}}']],
  ['8051', ['dotcade {{folder}}  # compiles main.c, which needs SDCC']],
  ['pi', ['make -C {{folder}}', 'dotcade {{folder}}']],
  ['lab', ['dotcade check {{folder}}/rubric.yaml {{folder}}/submissions --open']],
  ['rubric', ['dotcade check {{folder}}/rubric.ts {{folder}}/samples/right.asm']],
]);
