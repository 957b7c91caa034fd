import { chmodSync, existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { applyDecisions } from '../../../src/check/reports/apply-decisions.ts';
import { readDecisions, writeDecisions } from '../../../src/check/reports/decisions.ts';
import { feedback } from '../../../src/check/reports/report.ts';
import { SubmissionIndex } from '../../../src/check/reports/submission-index.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { course, GOOD } from './support.ts';

const OUTCOMES = [
  { status: 'passed', points: 0.1, message: '' },
  { status: 'passed', points: 0.2, message: '' },
  { status: 'failed', points: 0, message: 'Slow.' },
  { status: 'review', points: null, message: 'Look.' },
];
const CHECKS = Object.entries({ a: 0.1, b: 0.2, c: 5, d: 3 }).map(([name, points]) => ({
  name,
  points,
}));

/** A report from each submission's name and its code's fingerprint. */
function reportOf(codes, more = {}) {
  const rows = Object.entries(codes).map(([submission, code]) => ({
    submission,
    student: submission.replace(/^.*\/|[-.].*$/g, ''),
    fingerprints: [code],
    notes: [],
    outcomes: OUTCOMES,
    ...more,
  }));
  return { title: 'Quiz', checks: CHECKS, notes: [], rows };
}

/** A verdict on check `d` of the first row. */
function verdictOn({ rows }, more = {}) {
  const subject = { rubric: 'Quiz', ...new SubmissionIndex(rows).identity(0), check: 'd', at: 1 };
  const saw = { ran: true, points: null, outOf: 3 };
  return { kind: 'verdict', ...subject, status: 'passed', points: 0, saw, ...more };
}

test.each(['zip', 'asm', 'mips', 'hex', 'a51', 'uvproj', 'img', 'IMG.gz', 'elf'])(
  'a decision on ann.%s is still hers when her work is a folder',
  (extension) => {
    const decision = verdictOn(reportOf({ [`ann.${extension}`]: 'a', bob: 'a' }, { student: 'x' }));
    const { rows } = reportOf({ bob: 'a', ann: 'a' }, { student: 'y' });
    expect(new SubmissionIndex(rows).ownerOf(decision)?.row).toBe(1);
  },
);

test('a decision on li.c.zip never goes to li.s.zip, though their code is the same', () => {
  const both = reportOf({ 'li.c.zip': 'a', 'li.s.zip': 'a' }, { student: 'li (li.c.zip)' });
  const { rows } = reportOf({ 'li.s.zip': 'a' });
  expect(new SubmissionIndex(rows).ownerOf(verdictOn(both))).toBeUndefined();
});

test.each([
  [{}, { student: 'Doe, Jane', handedInAs: 'doejane' }],
  [{ student: 'Doe, Jane', handedInAs: 'doejane' }, {}],
])('a decision follows a student whether or not a roster names them: %#', (before, after) => {
  const decision = verdictOn(reportOf({ 'doejane-1.asm': 'f1' }, before));
  const { rows } = reportOf({ 'doejane-2.asm': 'f1' }, after);
  expect(new SubmissionIndex(rows).ownerOf(decision)).toEqual({ row: 0, match: 'name' });
});

const sample = (version) => readFileSync(`test/stored/decisions-${version}.json`, 'utf8');

test.each([
  [1, { status: 'review', points: null }],
  [2, { status: 'passed', points: 0.1 }],
])('decisions of version %i apply whole, and only to their own work', (version, first) => {
  const decisions = readDecisions(sample(version), 'd');
  const { report, lapsed } = applyDecisions(reportOf({ José: 'f1' }), decisions);
  expect(report.rows[0].outcomes).toEqual([
    { ...first, message: '', remark: 'Ask about this.' },
    { status: 'passed', points: 0.2, message: '' },
    { status: 'failed', points: 2.5, message: 'Slow.', comment: 'Nearly.' },
    { status: 'passed', points: 3, message: 'Look.', comment: '' },
  ]);
  expect(feedback(report.rows[0].outcomes[0])).toBe("The grader's comment: Ask about this.");
  expect(lapsed).toEqual([]);
  expect(readDecisions(writeDecisions(decisions), 'd')).toEqual(decisions);
  expect(applyDecisions(reportOf({ 'José.zip': 'f1' }), decisions).lapsed).toEqual([]);

  const changed = reportOf({ José: 'f2' });
  expect(applyDecisions(changed, decisions)).toMatchObject({
    report: changed,
    lapsed: [{ submission: 'José', reason: 'The code has changed.' }],
  });

  const text = sample(version);
  const windows = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(readDecisions(windows, 'd')).toEqual(decisions);
  expect(() => readDecisions(text.replace(/"version": \d/, '"version": 3'), 'd')).toThrow(/newer/);
  expect(() => readDecisions(text.replace('2.5', '-1'), 'd')).toThrow(/damaged/);
  expect(() => readDecisions('[]', 'd')).toThrow(/not a file of a grader's decisions/);
});

test('a verdict of version 1 that overrules a pass is pointed out', () => {
  const report = reportOf({ ann: 'a' });
  const notices = (saw) =>
    applyDecisions(report, [verdictOn(report, { check: 'a', status: 'failed', saw })]).notices;
  expect(notices(undefined)).toEqual([expect.stringMatching(/^ann passes a check/)]);
  expect(notices({ ran: true, points: 0.1, outOf: 0.1 })).toEqual([]);
});

test('a decision of an unknown kind is kept whole, and named as not applied', () => {
  const report = reportOf({ ann: 'a' });
  const unknown = verdictOn(report, { kind: 'unknown', check: '', settings: { size: 64 } });
  const decisions = readDecisions(writeDecisions([unknown]), 'd');
  expect(decisions).toEqual([unknown]);
  expect(applyDecisions(report, decisions).lapsed).toMatchObject([
    { reason: 'It needs a newer Dotcade.' },
  ]);
});

test.each([
  ['unpacked', { 'ann.zip': 'a', bob: 'b' }, { ann: 'a', bob: 'b' }, ['ann']],
  ['unpacked beside a copy', { 'ann.zip': 'a', bob: 'a' }, { ann: 'a', bob: 'a' }, ['ann']],
  ['moved', { 'ann-1.zip': 'a', bob: 'b' }, { 'late/ann-2.zip': 'a' }, ['late/ann-2.zip']],
  ['renamed', { ann: 'a', bob: 'b' }, { zoe: 'a', bob: 'b', late: 'c' }, ['zoe']],
  ['renamed when graded alone', { ann: 'a' }, { zoe: 'a' }, ['zoe']],
  ['renamed beside a new copy', { ann: 'a', bob: 'b' }, { zoe: 'a', cat: 'a', bob: 'b' }, []],
  ['gone, leaving a copy', { ann: 'a', bob: 'a', cat: 'c' }, { bob: 'a', cat: 'c' }, []],
  ['gone, leaving a namesake', { 'x/ann': 'a', 'y/ann': 'a' }, { 'y/ann': 'a' }, []],
  ['changed, with a copy of the old', { ann: 'a', bob: 'b' }, { ann: 'z', cat: 'a', bob: 'b' }, []],
  ['copied in another class', { ann: 'a', bob: 'b' }, { cat: 'a', dan: 'd' }, []],
  ['without code', { 'ann.rar': '', bob: 'b' }, { 'cat.rar': '', bob: 'b' }, []],
])('a decision on work that is %s goes to its student, or is named', (_, before, after, owners) => {
  const { report, lapsed } = applyDecisions(reportOf(after), [verdictOn(reportOf(before))]);
  const passed = report.rows.filter(({ outcomes }) => outcomes[3].status === 'passed');
  expect(passed.map(({ submission }) => submission)).toEqual(owners);
  const named = owners.length > 0 ? [] : [Object.keys(before)[0]];
  expect(lapsed.map(({ submission }) => submission)).toEqual(named);
});

test('Undo under a new name takes back the verdict made under the old one', () => {
  const [before, after] = [reportOf({ 'ann.zip': 'a' }), reportOf({ ann: 'a' })];
  const decisions = [verdictOn(before), verdictOn(after, { status: 'automatic', at: 2 })];
  for (const report of [before, after, reportOf({ ann: 'z' })]) {
    expect(applyDecisions(report, decisions)).toMatchObject({ report, applied: [], lapsed: [] });
  }
});

test.each([
  ['a fail that the check now passes', { status: 'failed' }, 3, 3, 3, /gives more points now/],
  ['partial credit that the check now betters', { points: 1 }, 2, 3, 2, /gives more points now/],
  ['partial credit on a check of new worth', { points: 2 }, null, 10, null, /worth a different/],
  ['partial credit on a check that now fails', { points: 1 }, 0, 3, 1],
  ['a pass on a check of new worth', { status: 'passed' }, 0, 10, 10],
  ['a fail that overruled a pass', { saw: { ran: true, points: 3, outOf: 3 } }, 10, 10, 0],
  ['a fail on work not run', { saw: { ran: false, outOf: 3 } }, null, 3, null, /had not been run/],
  ['a fail of version 1', { saw: undefined }, 3, 3, 0],
  ['a verdict on a renamed check', { check: 'old' }, null, 3, null, /no longer has a check/],
  ['a verdict under another title', { rubric: 'Old' }, null, 3, null, /title was "Old"/],
])('after the rubric changes: %s', (_, verdict, automatic, worth, expected, reason = /^$/) => {
  const outcomes = OUTCOMES.with(3, { ...OUTCOMES[3], points: automatic });
  const checks = CHECKS.with(3, { name: 'd', points: worth });
  const changed = { ...reportOf({ ann: 'a' }, { outcomes }), checks };
  const decision = verdictOn(changed, { status: 'failed', ...verdict });
  const { report, lapsed } = applyDecisions(changed, [decision]);
  expect(report.rows[0].outcomes[3].points).toBe(expected);
  expect(lapsed[0]?.reason ?? '').toMatch(reason);
});

test('a page is written where, as on Windows, a folder with an open file cannot be removed', () => {
  const windows = `import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
const { rmSync } = fs;
fs.rmSync = (path, options) => {
  if (options?.recursive) throw Object.assign(new Error('ENOTEMPTY'), { code: 'ENOTEMPTY' });
  rmSync(path, options);
};
syncBuiltinESMExports();`;
  const { cwd } = course({ 'a.asm': GOOD, 'windows.mjs': windows });
  const temporary = scratch();
  const NODE_OPTIONS = `--import ${pathToFileURL(join(cwd, 'windows.mjs'))}`;
  const env = { ...process.env, NODE_OPTIONS, TMPDIR: temporary };
  const { stderr } = dotcade(['check', 'rubric.ts', 'a.asm', '--html', 'r.html'], { cwd, env });
  expect(stderr).toContain('Wrote r.html.');
  expect(readdirSync(temporary)).toEqual([]);
});

test.runIf(process.platform === 'linux')('--open names the page by its plain path', async () => {
  const browser = '#!/bin/sh\nprintf %s "$1" > opening && mv opening opened\n';
  const { cwd } = course({ 'a.asm': GOOD, browser });
  chmodSync(join(cwd, 'browser'), 0o755);
  const env = { PATH: process.env.PATH, BROWSER: join(cwd, 'browser') };
  const flags = ['--open', '--html', 'Zoë/r.html', '--app', 'https://dotcade.invalid/'];
  dotcade(['check', 'rubric.ts', 'a.asm', ...flags], { cwd, env });
  await expect.poll(() => existsSync(join(cwd, 'opened')), { timeout: 30_000 }).toBe(true);
  expect(readFileSync(join(cwd, 'opened'), 'utf8')).toBe(join(realpathSync(cwd), 'Zoë/r.html'));
});
