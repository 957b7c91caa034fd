import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cpuQuota } from '../../../src/hosts/cli/check/cores.ts';
import { discover } from '../../../src/hosts/cli/check/discover.ts';
import { scratch } from '../../support/cli.ts';
import { GOOD, MARS_DUMP, within, zip } from './support.ts';

const ZIP = zip({ 'main.asm': GOOD });
const LIBRARY = '.macro done\nli $v0, 10\nsyscall\n.end_macro\n';
const programs = (...names) =>
  Object.fromEntries(names.map((name) => [name, name.endsWith('.zip') ? ZIP : GOOD]));

function find(files, paths, as) {
  const cwd = scratch(files);
  const batch = discover(
    paths.map((path) => join(cwd, path)),
    { as, own: new Set() },
  );
  const names = batch.submissions.map(({ name }) => name.replace(`${cwd}/`, ''));
  return { ...batch, names, students: batch.submissions.map(({ student }) => student) };
}

const inFolder = (name, files, as) => find(within(name, files), [name], as);

describe("one student's folder", () => {
  test.each([
    ['one program and a README', 'work', programs('game.asm', 'README.txt')],
    [
      'copies',
      'work',
      programs('main.asm', 'main copy.asm', 'main (1).asm', 'main_v2.asm', 'main2.asm'),
    ],
    [
      'old work',
      'work',
      programs('game.asm', 'old/game.asm', 'backup.zip', 'starter.asm', 'lab3.asm'),
    ],
    ['sources in src', 'work', programs('src/game.asm', 'tests/one.asm', 'docs/notes.md')],
    ['a folder of pictures', 'work', programs('game.asm', 'shots/a.png')],
    ['an included file', 'work', { 'game.asm': `.include "led.asm"\n${GOOD}`, 'led.asm': LIBRARY }],
    [
      'an included folder',
      'work',
      { 'game.asm': '.include "engine/a.asm"', 'engine/a.asm': LIBRARY },
    ],
    [
      "the course's handouts",
      'work',
      programs('maze.asm', 'cs447-project1.pdf', 'Marks for Project 1.pdf'),
    ],
    ['a linked file', 'work', { 'a.asm': 'main: jal draw', 'b.asm': '.globl draw\ndraw: jr $ra' }],
    [
      'strays under a hand-in name',
      'jdoe-project2',
      programs('game.asm', 'pong.asm', 'scratch.asm'),
    ],
    ['strays in a wrapping folder', 'jdoe-project2', programs('p/game.asm', 'p/pong.asm')],
    ['a zip in a folder', 'jdoe', programs('game.zip', 'README.txt')],
    ['a memory dump', 'work', { 'main.asm': GOOD, 'imem.hex': MARS_DUMP }],
    [
      'programs of which one is named',
      'work',
      { ...programs('main.asm', 'pong.asm'), 'dotcade.json': '{ "entry": "pong.asm" }' },
    ],
    ['build products', 'work', programs('main.c', 'main.hex')],
  ])('%s', (_, name, files) => {
    const { names, notes } = inFolder(name, files);
    expect(names).toEqual([name]);
    expect(notes).toEqual([expect.stringMatching(/taken as one submission.*--class/)]);
  });
});

describe("a class's folder", () => {
  test.each([
    ['zips', ['ann-project2.zip', 'bob-project2.zip']],
    ['loose sources', ['ann.asm', 'bob.s']],
    ['numbered students, in order', ['student2.asm', 'student10.asm']],
    ['names that hold the words for copies', ['harold.asm', 'oldham.asm']],
    ['a misnamed file among the rest', ['ann-project2.zip', 'bob.asm', 'main.asm', 'old.zip']],
  ])('%s', (_, names) => {
    const found = inFolder('marking', programs(...names, '.DS_Store', '__MACOSX/._ann.asm'));
    expect(found.names).toEqual(names);
    expect(found.notes).toEqual([expect.stringMatching(/taken as a class, because .*--single/)]);
  });

  test('a student who handed in no program still has a row, and other files are named', () => {
    const files = programs(
      'ann/a.asm',
      'bob/README.txt',
      'cat-project2.pdf',
      'dan.rar',
      'roster.csv',
    );
    const { names, notes } = inFolder('marking', files);
    expect(names).toEqual(['ann', 'bob', 'cat-project2.pdf', 'dan.rar']);
    expect(notes[1]).toMatch(/Left out.*: roster\.csv\./);
  });

  test("including another student's program does not make the two one", () => {
    const files = { 'ann.asm': GOOD, 'eve.asm': '.include "ann.asm"' };
    expect(inFolder('marking', files).names).toEqual(['ann.asm', 'eve.asm']);
  });

  test('two under one name are both shown, and say so', () => {
    const files = programs('ann-project2.zip', 'ann-project2 (1).zip', 'Ann/a.asm', 'bob-hw3.zip');
    const { students, submissions } = inFolder('marking', files);
    expect(students).toEqual([
      'Ann',
      'ann (ann-project2 (1).zip)',
      'ann (ann-project2.zip)',
      'bob',
    ]);
    expect(submissions.map(({ notes }) => /one of 3/.test(notes.join()))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  test("sections are opened, and a student's own folders are not", () => {
    const files = programs(
      ...['monday/ann.zip', 'monday/bob.zip', 'section 2/cat.asm', 'section 2/dan.asm'],
      ...[
        'eve/src/a.asm',
        'eve/old/a.asm',
        'fay/game.asm',
        'fay/pong.asm',
        'gus/v1.zip',
        'gus/v2.zip',
      ],
    );
    expect(inFolder('marking', files).students).toEqual([
      'eve',
      'fay',
      'gus',
      'ann',
      'bob',
      'cat',
      'dan',
    ]);
  });

  test('a folder of folders is a section among few, and a student among many', () => {
    const folder = programs('x/ann/a.asm', 'x/bob/a.asm', 'x/cat/a.asm', 'y/dan.zip', 'y/eve.zip');
    expect(inFolder('marking', folder).students).toEqual(['ann', 'bob', 'cat', 'dan', 'eve']);
    const many = { ...folder, ...programs('fay.zip', 'gus.zip') };
    expect(inFolder('marking', many).students).toEqual(['fay', 'gus', 'x', 'dan', 'eve']);
  });

  test("a zip of sections' zips", () => {
    const section = (...names) => zip(programs(...names));
    const all = zip({
      'section1.zip': section('ann.zip', 'bob.asm'),
      'section2.zip': section('cat.zip'),
    });
    expect(find({ 'all.zip': all }, ['all.zip']).students).toEqual(['ann', 'bob', 'cat']);
  });

  test('one zip of zips, even inside another folder', () => {
    const files = {
      'in/all.zip': zip(within('export', programs('ann.zip', 'bob.zip', 'cat/a.asm'))),
    };
    for (const path of ['in/all.zip', 'in']) {
      expect(find(files, [path]).names).toEqual(['ann.zip', 'bob.zip', 'cat']);
    }
  });

  test.each([
    [
      'Canvas',
      [
        'doejane_4711_90210_main.asm',
        'doejane_4711_90211_lib-1.asm',
        'roebo_LATE_4712_90300_p.zip',
      ],
      ['doejane', 'roebo'],
    ],
    [
      'Moodle',
      ['Jane Doe_47_assignsubmission_file_/a.asm', 'Bo Roe_48_assignsubmission_file_/a.zip'],
      ['Bo Roe', 'Jane Doe'],
    ],
    [
      'Blackboard',
      [
        'P2_jdoe_attempt_2025-03-01-23-59-01.txt',
        'P2_jdoe_attempt_2025-03-01-23-59-01_a.zip',
        'P2_broe_attempt_2025-03-01-20-00-00_a.asm',
      ],
      ['broe', 'jdoe'],
    ],
    [
      'Brightspace',
      [
        '47-90 - Jane Doe - Mar 1, 2025 1159 PM - a.asm',
        '48-90 - Bo Roe - Mar 1, 2025 900 PM/a.asm',
        'index.html',
      ],
      ['Jane Doe', 'Bo Roe'],
    ],
    [
      'two Canvas students of one name',
      ['leesam_11_901_a.asm', 'leesam_12_902_a.asm'],
      ['leesam (11)', 'leesam (12)'],
    ],
    [
      'two zips from one Canvas student',
      ['leesam_11_901_a.zip', 'leesam_11_902_b.zip', 'roebo_12_903_a.zip'],
      ['leesam', 'roebo'],
    ],
    [
      'Canvas, graded anonymously',
      [
        'anon_aB3x9_901_a.asm',
        'anon_aB3x9_902_b.asm',
        'LATE_anon_Ab3X9_903_a.asm',
        'anon_77777_text.html',
      ],
      ['anon_77777', 'anon_aB3x9', 'anon_Ab3X9'],
    ],
    [
      "Canvas's text entries, links and names with underscores",
      [
        'doejane_11_text.html',
        'roebo_LATE_12_link.html',
        'de_la_o_13_901_a.asm',
        'de_la_o_13_902_a.txt',
      ],
      ['de_la_o', 'doejane', 'roebo'],
    ],
    [
      "Moodle's online text",
      [
        'Jane Doe_47_assignsubmission_file/a.asm',
        'Jane Doe_47_assignsubmission_onlinetext/onlinetext.html',
        'Bo Roe_48_assignsubmission_onlinetext_/onlinetext.html',
      ],
      ['Bo Roe', 'Jane Doe'],
    ],
    ...['P2', 'Project_2'].map((title) => [
      `Blackboard's usernames with underscores, under ${title}`,
      ['a_roe', 'j_roe', 'roe'].map((user) => `${title}_${user}_attempt_2025-03-01-23-59-01_a.asm`),
      ['a_roe', 'j_roe', 'roe'],
    ]),
    [
      'Brightspace, with no space after the name',
      [
        '47-90 - Mary-Jane Doe- Mar 1, 2025 1159 PM - a.asm',
        '48-90 - Bo Roe- Mar 1, 2025 900 PM/a.asm',
      ],
      ['Mary-Jane Doe', 'Bo Roe'],
    ],
  ])('%s', (_, names, students) => {
    expect(inFolder('download', programs(...names)).students).toEqual(students);
  });
});

test('the user overrules either guess', () => {
  expect(inFolder('work', programs('ann.asm', 'bob.asm'), 'single').names).toEqual(['work']);
  expect(inFolder('work', programs('a.asm', 'old/a.asm'), 'class').names).toEqual(['a.asm', 'old']);
});

test('arguments of one name are told apart by their paths', () => {
  const paths = ['ann/main.asm', 'bob/main.asm', 'cat.asm', 'cat.asm'];
  const { names, students } = find(programs(...paths), paths);
  expect(names).toEqual(['ann/main.asm', 'bob/main.asm', 'cat.asm', 'cat.asm #2']);
  expect(students).toEqual(['ann', 'bob', ...Array(2).fill(expect.stringMatching(/^cat /))]);
  expect(students[2]).not.toBe(students[3]);
});

test.each([
  [{ '/sys/fs/cgroup/cpu.max': '50000 100000\n' }, 0.5],
  [{ '/sys/fs/cgroup/cpu.max': 'max 100000\n' }, Infinity],
  [{ '/proc/self/cgroup': '0::/a/b\n', '/sys/fs/cgroup/a/cpu.max': '300000 100000\n' }, 3],
  [
    {
      '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '200000\n',
      '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
    },
    2,
  ],
  [
    {
      '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1\n',
      '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
    },
    Infinity,
  ],
])("a container's share of the CPU is counted: %j", (files, cores) => {
  expect(cpuQuota((file) => files[file] ?? '')).toBe(cores);
});
