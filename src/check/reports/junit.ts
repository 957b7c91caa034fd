import { feedback, type Report, type ReportRow, type Tally, tally } from './report.ts';

/** A suite for each submission and a case for each check. A pending review is a skipped case. */
export function toJunit(report: Report): string {
  const tallies = report.rows.map((row) => tally(report, row));
  const total = (key: keyof Tally): number => tallies.reduce((sum, each) => sum + each[key], 0);
  const head = attributes({
    name: `Dotcade: ${report.title}`,
    tests: report.rows.length * report.checks.length,
    failures: total('failed'),
    errors: 0,
    skipped: total('reviews'),
    // Some readers show NaN for no time, and a real one would make two runs' files differ.
    time: 0,
  });
  const suites = report.rows.map((row, i) => suite(report, row, tallies[i]));
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${head}>\n${suites.join('')}</testsuites>\n`;
}

function suite(report: Report, row: ReportRow, totals: Tally): string {
  const { score, pending, maxScore, failed: failures, reviews: skipped } = totals;
  const tests = row.outcomes.length;
  const cases = row.outcomes.map((outcome, i) => {
    const start = `    <testcase ${attributes({ name: report.checks[i].name, classname: row.submission, time: 0 })}`;
    if (outcome.status === 'passed') return `${start}/>`;
    const message = feedback(outcome);
    const inside =
      outcome.status === 'review'
        ? `<skipped ${attributes({ message: `Pending review. ${message}`.trim() })}/>`
        : `<failure ${attributes({ message })}>${escaped(message)}</failure>`;
    return `${start}>\n      ${inside}\n    </testcase>`;
  });
  return [
    `  <testsuite ${attributes({ name: row.submission, tests, failures, errors: 0, skipped, time: 0 })}>`,
    '    <properties>',
    ...Object.entries({ student: row.student, score, pending, maxScore }).map(
      ([name, value]) => `      <property ${attributes({ name, value })}/>`,
    ),
    '    </properties>',
    ...cases,
    '  </testsuite>\n',
  ].join('\n');
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escaped(String(value))}"`)
    .join(' ');
}

/** XML cannot hold most control characters at all, nor half of a surrogate pair. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}
