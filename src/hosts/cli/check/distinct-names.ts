import { foldName, oneLine } from '../../../check/reports/report.ts';
import { groupBy } from '../../../core/group-by.ts';
import type { StudentWork } from './hand-ins.ts';

/**
 * Gives each row a name and a student that differ from every other's, since a gradebook would take the
 * two for one. Rows that may be one student's say so.
 */
export function withDistinctNames<T extends StudentWork>(rows: readonly T[]): T[] {
  const names = numbered(rows.map(({ name }) => name));
  const alike = groupBy(rows, ({ student }) => shown(student));
  const students = numbered(
    rows.map(({ student, id, name }) => {
      if (alike.get(shown(student))?.length === 1) return student;
      return `${student} (${id ?? name.split(/[\\/]/).slice(-2).join('/')})`;
    }),
  );
  const namesakes = groupBy(rows, ({ student }) => foldName(student));
  return rows.map((row, i) => {
    const count = namesakes.get(foldName(row.student))?.length ?? 1;
    const note = `It is one of ${count} submissions under the name ${row.student}.`;
    const notes = count > 1 ? [...row.notes, note] : row.notes;
    return { ...row, name: names[i], student: students[i], notes };
  });
}

/** Gives rows the roster's names, where there are any. Namesakes have their ids in brackets. */
export function withRealNames<T extends StudentWork>(
  rows: readonly T[],
  real: readonly string[],
): T[] {
  const names = rows.map(({ student }, i) => real[i] || student);
  const alike = groupBy(names, shown);
  return rows.map((row, i) => {
    if (names[i] === row.student) return row;
    const isShared = alike.get(shown(names[i]))?.length !== 1;
    const student = isShared ? `${names[i]} (${row.id ?? row.student})` : names[i];
    return { ...row, student, handedInAs: row.student };
  });
}

function numbered(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let n = 2; taken.has(shown(free)); n++) free = `${name} #${n}`;
    taken.add(shown(free));
    return free;
  });
}

/** A name as it looks in a report. */
function shown(name: string): string {
  return oneLine(name).normalize();
}
