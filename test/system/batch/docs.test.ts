import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, dotcade, scratch } from '../../support/cli.ts';
import { zip } from './support.ts';

const DOC = readFileSync('docs/teachers/grading.md', 'utf8');
const GAME = readFileSync('examples/centipede.asm', 'utf8');

// Two of the blocks are scripts for Linux servers.
const testInBash = test.skipIf(process.platform === 'win32');

/** Runs the page's block of commands that holds this text. Installing is left out. */
function follow(text, files) {
  const cwd = scratch(files);
  const block = Array.from(DOC.matchAll(/```sh\n(.*?)```/gs), ([, body]) => body).find((body) =>
    body.includes(text),
  );
  const script = `dotcade() { "${process.execPath}" "${CLI}" "$@"; }; npm() { :; }
    ${block.replaceAll('/autograder', cwd)}`;
  return { cwd, ...spawnSync('bash', ['-c', script], { cwd, encoding: 'utf8' }) };
}

testInBash(
  'run_autograder writes results.json, though the work is wrong and lies among others',
  () => {
    const { cwd, status } = follow('/autograder/results', {
      'submission/centipede.asm': GAME.replace(/(\.eqv\s+MUSHROOM_POINTS[\s,]+)1/, '$12'),
      'submission/hello.asm': 'main: li $v0, 10\nsyscall',
    });
    const { tests, score, extra_data } = JSON.parse(
      readFileSync(join(cwd, 'results/results.json')),
    );
    const failed = tests.filter((each) => each.status === 'failed');
    expect(failed.map(({ name }) => name)).toEqual(['A mushroom scores 1']);
    expect(score + extra_data.pending + failed[0].max_score).toBe(100);
    expect(status).toBe(0);
  },
);

testInBash('the CI job fails on broken work, and still writes its reports', () => {
  const { cwd, status } = follow('--junit junit.xml', { 'game.asm': 'oops' });
  expect(status).toBe(1);
  expect(['junit.xml', 'report.html'].every((file) => existsSync(join(cwd, file)))).toBe(true);
});

testInBash("a student's check of a correct zip passes", () => {
  const files = { 'jdoe-project2.zip': zip({ 'game.asm': GAME }) };
  const { stdout, status } = follow('jdoe-project2.zip', files);
  expect(stdout).toMatch(/Score: 97 \+ 3 pending of 100\. A grader will settle 1 check\./);
  expect(status).toBe(0);
});

test('every option is documented', () => {
  const options = dotcade(['check', '--help']).stdout.match(/(?<=^ {2})--[a-z-]+/gm);
  expect(options.length).toBeGreaterThan(10);
  expect(options.filter((option) => !DOC.includes(`\`${option}`))).toEqual([]);
});
