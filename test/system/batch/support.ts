import { strToU8, zipSync } from 'fflate';
import { dotcade, scratch } from '../../support/cli.ts';

/** A program that prints this text and ends. */
export const printing = (text) => `.data
text: .asciiz "${text}"
.text
main: la $a0, text
  li $v0, 4
  syscall
  li $v0, 10
  syscall
`;

export const GOOD = printing('hello');
export const BAD = printing('goodbye');

/** Two words, as MARS's "Dump memory" writes them in Intel HEX. */
export const MARS_DUMP = ':0400000024020005D1\n:040004000000000CEC\n:00000001FF\n';

export const RUBRIC = `import { prints, rubric } from 'dotcade';
export default rubric({
  title: 'Greeting',
  limits: { instructions: 200_000, output: 1000 },
  checks: [
    { name: 'Says hello', points: 7, run: prints('hello') },
    { name: 'Is tidy', points: 3, run: (submission) => submission.review('Read it.') },
  ],
});
`;

export function zip(files, level = 6) {
  const bytes = (content) => (typeof content === 'string' ? strToU8(content) : content);
  const entries = Object.entries(files).map(([path, content]) => [path, bytes(content)]);
  return zipSync(Object.fromEntries(entries), { level });
}

export function within(folder, files) {
  return Object.fromEntries(
    Object.entries(files).map(([path, file]) => [`${folder}/${path}`, file]),
  );
}

/**
 * A folder with these files and `rubric.ts`, and a way to run `dotcade check rubric.ts` in it. That
 * has one worker unless `flags` say otherwise: a second takes longer to start than these take to grade.
 */
export function course(files, rubric = RUBRIC, flags = ['--jobs', '1']) {
  const cwd = scratch({ 'rubric.ts': rubric, ...files });
  const check = (...args) => dotcade(['check', 'rubric.ts', ...flags, ...args], { cwd });
  /** Each submission's first check. */
  const verdicts = (...args) =>
    Object.fromEntries(
      JSON.parse(check(...args, '--json').stdout).map((row) => [row.submission, row.checks[0]]),
    );
  return { cwd, check, verdicts };
}
