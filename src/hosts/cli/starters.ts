interface Starter {
  /** One sentence on what the commands do. */
  readonly intro: string;
  /** Each can be pasted into bash, zsh, cmd and PowerShell 5. */
  readonly commands: readonly string[];
}

/**
 * What `dotcade new` can write, with what to try next. The files of each are in the folder of its
 * name under `starters/`. In both, `{{folder}}` is the user's folder, and
 * `"{{dotcade}}"` is this copy of the package, as a dependency.
 */
// biome-ignore format: a table reads best with a row to a line
export const STARTERS: ReadonlyMap<string, Starter> = new Map([
  ['game', { intro: 'Play it, and see each change as you save game.ts', commands: ['dotcade {{folder}}'] }],
  ['mips', { intro: 'Play it', commands: ['dotcade {{folder}}'] }],
  ['8051', { intro: 'With SDCC installed, compile and play it', commands: ['dotcade {{folder}}'] }],
  ['pi', { intro: 'Build and play it', commands: ['make -C {{folder}}', 'dotcade {{folder}}'] }],
  ['lab', { intro: 'Grade its sample class', commands: ['dotcade check {{folder}}/rubric.yaml {{folder}}/submissions --open'] }],
  ['rubric', { intro: 'Grade its sample', commands: ['dotcade check {{folder}}/rubric.ts {{folder}}/samples/right.asm'] }],
]);
