/** The export for the course site that the class came from. */
import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { siteOf, toGradebook } from '../../check/reports/gradebook.ts';
import { oneLine, plural } from '../../check/reports/report.ts';
import { download } from '../web/share/download.ts';
import { report } from './decision-state.ts';

const file = computed(() => {
  const { gradebook } = report.value;
  return gradebook && { site: siteOf(gradebook), ...toGradebook(report.value, gradebook) };
});

export function GradebookButton(): JSX.Element | null {
  if (!file.value) return null;
  const { site, text } = file.value;
  const save = (): void => download(`${site.toLowerCase()}-grades.csv`, text, 'text/csv');
  return (
    <button type="button" onClick={save}>
      {site}
    </button>
  );
}

export function GradebookOmissions(): JSX.Element | null {
  if (!file.value?.leftOut.length) return null;
  const { site, leftOut } = file.value;
  return (
    <details class="soft">
      <summary>
        The file for {site} leaves out {plural(leftOut.length, 'submission')}
      </summary>
      {leftOut.map((line) => (
        <p key={line}>{oneLine(line)}</p>
      ))}
    </details>
  );
}
