/** Where reports may be written, which is settled before any grading is done. */
import { RESULTS_FOLDER } from '../../../check/reports/gradescope.ts';
import { UsageError } from '../../../core/diagnostic.ts';
import { checkOutput, type OutputKind } from '../output-file.ts';
import { realPlace } from '../whole-file.ts';

export { realPlace, writeWhole } from '../whole-file.ts';

const FORMATS = {
  // A table that has gained a last column is someone's gradebook.
  csv: { endings: ['.csv'], start: /^\xef\xbb\xbfStudent,.*Points so far,.*,Feedback\r\n/ },
  // A file for a course site cannot carry a mark of Dotcade's, so it is known by its columns. The
  // sites' own exports have more columns, or other headings.
  gradebook: {
    endings: ['.csv'],
    start: new RegExp(
      `^(${[
        '"Student","ID","Section",CELL',
        '"Identifier","Full name","Grade","Last modified \\(grade\\)"',
        '"(Email address|Username)",CELL',
        '("OrgDefinedId",)?("Username",)?"([^"]|"")* Points Grade","End-of-Line Indicator"',
      ].join('|')})\r\n`.replaceAll('CELL', '"([^"]|"")*"'),
    ),
  },
  junit: { endings: ['.xml'], start: /^<\?xml.*\s*<testsuites name="Dotcade/ },
  html: {
    endings: ['.html', '.htm'],
    start: /^.{0,200}<meta name="generator" content="Dotcade">/s,
  },
  gradescope: {
    endings: ['.json', '.zip'],
    start: new RegExp(
      `^\\{\\s*"extra_data": \\{\\s*"grader": "dotcade"|^PK.{28}${RESULTS_FOLDER}/`,
      's',
    ),
  },
} satisfies Record<string, Partial<OutputKind>>;

export type ReportFormat = keyof typeof FORMATS;
export type Outputs = Readonly<Partial<Record<ReportFormat, string>>>;

/** Refuses reports that would harm a file, and gives the real paths of the rest. */
export function claimOutputs(outputs: Outputs, inputs: readonly string[]): Set<string> {
  const places = new Set<string>();
  for (const [format, kind] of Object.entries(FORMATS)) {
    const file = outputs[format as ReportFormat];
    if (file === undefined) continue;
    const report = { ...kind, noun: "a report of Dotcade's", makesFolders: true };
    checkOutput(`--${format}`, file, report, inputs);
    if (places.has(realPlace(file))) {
      throw new UsageError(`Two reports would be written to ${file}. Give each its own name.`);
    }
    places.add(realPlace(file));
  }
  return places;
}
