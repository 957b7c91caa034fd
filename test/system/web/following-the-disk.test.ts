import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeInBrowser, eventually, SERVICE_WORKER } from '../../support/page.ts';
import {
  button,
  downloadHandIn,
  openHandIn,
  openOnDisk,
  saveStatus,
} from '../../support/workbench.ts';

const ENTRY = 'game.asm';
const PARTS = ['part.asm', 'lib/part.asm', 'lib/deep/part.asm', 'new/part.asm'];
const OTHERS = ['README.md', 'notes/plan.txt'];

const main = (part, number) =>
  `.include "${part}"\nli $v0, 1\nli $a0, ${number}\nsyscall\nli $a0, PART\nsyscall\n`;

/** A student's folder, and a record of what is in it. */
class Student {
  files = new Map([
    [ENTRY, main(PARTS[0], 0)],
    [PARTS[0], '.eqv PART -1\n'],
  ]);
  part = PARTS[0];
  saves = 0;
  root = '';

  /** Editors write in place, rename a new file over the old, or move the old one away first. */
  async save(path, text, how) {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (how === 'rename') {
      writeFileSync(`${file}.tmp`, text);
      renameSync(`${file}.tmp`, file);
    } else {
      if (how === 'delete') rmSync(file, { force: true });
      if (how === 'truncate') writeFileSync(file, '');
      if (how !== 'write') await sleep(20);
      writeFileSync(file, text);
    }
    this.files.set(path, text);
  }

  async act({ action, how, part, other }) {
    const number = ++this.saves;
    if (action === 'include') this.part = part;
    if (action === 'include' || action === 'save entry') {
      await this.save(ENTRY, main(this.part, number), how);
    }
    if (action === 'include' || action === 'save part') {
      await this.save(this.part, `.eqv PART -${number}\n`, how);
    }
    if (action === 'save other') await this.save(other, `Note ${number}\n`, how);
    if (action === 'replace folder' && existsSync(join(this.root, 'lib'))) {
      rmSync(join(this.root, 'lib'), { recursive: true });
      for (const path of PARTS.filter((each) => each.startsWith('lib/'))) {
        await this.save(path, `.eqv PART -${number}\n`, how);
      }
    }
    if (action === 'rename entry' && this.files.has(ENTRY)) {
      renameSync(join(this.root, ENTRY), join(this.root, 'old.asm'));
      this.files.set('old.asm', this.files.get(ENTRY)).delete(ENTRY);
    }
  }

  get output() {
    const read = (path) => readFileSync(join(this.root, path), 'utf8');
    return /\$a0, (\d+)/.exec(read(ENTRY))[1] + /-\d+/.exec(read(this.part))[0];
  }
}

const step = fc.record({
  action: fc.constantFrom(
    ...['save entry', 'save entry', 'save part', 'include', 'include'],
    ...['save other', 'replace folder', 'rename entry'],
  ),
  how: fc.constantFrom('write', 'rename', 'delete', 'truncate'),
  part: fc.constantFrom(...PARTS),
  other: fc.constantFrom(...OTHERS),
  pauseMs: fc.constantFrom(0, 0, 30, 90, 120, 160, 200),
});

describeInBrowser('following the disk', () => {
  test('after any saves, renames and new folders, the zip is the disk or the page says not', async () => {
    const student = new Student();
    const { page, cwd } = await openOnDisk(Object.fromEntries(student.files), SERVICE_WORKER);
    student.root = cwd;
    await openHandIn(page);
    const outcomes = new Set();
    const rounds = fc.sample(fc.array(step, { minLength: 1, maxLength: 5 }), {
      seed: 12,
      numRuns: 12,
    });
    // Each round starts from what the last one left, as a student's folder does.
    for (const steps of rounds) {
      for (const each of steps) {
        await sleep(each.pauseMs);
        await student.act(each);
      }
      outcomes.add(student.files.has(ENTRY));
      if (student.files.has(ENTRY)) {
        // The click comes at once, before the page can have heard of the last save.
        const { 'README.txt': _, 'dotcade.json': __, ...zipped } = await downloadHandIn(page);
        expect(zipped, JSON.stringify(steps)).toEqual(Object.fromEntries(student.files));
        await eventually(() => page.locator('[role=log]').textContent()).toBe(student.output);
        await eventually(() => saveStatus(page)).toBe('Following the disk');
      } else {
        await page.getByRole('dialog').getByText('cannot know what is on disk').waitFor();
        await button(page, 'Download zip anyway').waitFor();
        await eventually(() => saveStatus(page)).toBe('Not following the disk');
      }
    }
    expect(outcomes.size).toBe(2);
  });
});
