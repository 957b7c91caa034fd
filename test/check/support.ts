import { grade } from '../../src/check/grade.ts';
import { folderOf } from '../../src/core/files.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { load } from '../../src/load/index.ts';
import { hashEnd } from '../../src/load/replay.ts';
import { filesOf } from '../support/mips.ts';

export function gradeFiles(rubric, files, options = {}) {
  return grade(rubric, folderOf(filesOf(files)), options);
}

export function named({ checks }, status) {
  return checks.filter((check) => check.status === status).map(({ name }) => name);
}

/** Plays a check's replay from the grade's own files, and gives the machine at its end. */
export async function replayed({ source }, { evidence: { replay } }) {
  const machine = (await load(source)).start(replay.settings, replay.seed);
  new Timeline(machine, replay.inputLog).run(replay.inputLog.end);
  return { machine, whole: hashEnd(machine) === replay.hash };
}
