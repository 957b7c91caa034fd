/** The names that course sites give to students' files in a class's download. */

export interface SiteName {
  readonly site: keyof typeof PATTERNS;
  readonly student: string;
  /** The site's own number for the student, which tells namesakes apart. */
  readonly id?: string;
  /** The same for all of one student's files and attempts, and for nobody else's. */
  readonly owner: string;
  /** The start of the name, which all the files of one attempt share. */
  readonly handIn: string;
  /** When it was handed in, as the site wrote it, where a download holds every attempt. */
  readonly attempt?: string;
  /** What the student called the file. */
  readonly file?: string;
  /** Text or a link that was typed into the site, and no file of the student's. */
  readonly isTyped: boolean;
  readonly late: boolean;
}

/** What is known of a student, by which a gradebook may know them too. */
export interface Submitter {
  readonly name: string;
  /** A site and its own id for the student, as in `canvas 4711`. */
  readonly siteId?: string;
  readonly username?: string;
  /** The school's number for the student. */
  readonly number?: string;
  readonly email?: string;
}

/** Who handed a submission in, and when. */
export interface Origin {
  readonly submitters: readonly Submitter[];
  /** In milliseconds since 1970. */
  readonly handedInAt?: number;
}

const CANVAS_END = String.raw`_(\d{3,}_(?<file>.+)|(?<typed>text|link)\.html)$`;
const NO_DASH = '(?:(?! - ).)*';

const PATTERNS = {
  // LATE_anon_aB3x9_90210_main.asm
  anonymousCanvas: new RegExp(
    String.raw`^(?<handIn>(?<late>LATE_)?(?<student>anon_[a-zA-Z\d]{5}))${CANVAS_END}`,
  ),
  // Jane Doe_4711_assignsubmission_file_main.asm, or a folder without the last part
  moodle:
    /^(?<handIn>(?<student>.+?)_(?<id>\d+))_assignsubmission_(file|(?<typed>[a-z]+))_?(?<file>.+)?$/,
  // Project 2_jdoe_attempt_2025-03-01-23-59-01_main.asm. The title and the username may both hold
  // underscores, so `student` is the two together.
  blackboard:
    /^(?<handIn>(?<student>.+?_.+?)_attempt_(?<attempt>\d{4}(-\d\d){5}))(_(?<file>.+)|\.txt)$/,
  // 4711-90210 - Jane Doe - Mar 1, 2025 1159 PM - main.asm, with or without a space after the name
  brightspace: new RegExp(
    String.raw`^(?<handIn>(?<id>\d+-\d+) - (?<student>.+?) ?- (?<attempt>${NO_DASH}\d${NO_DASH}))( - (?<file>.+))?$`,
  ),
  // submission_4711
  gradescope: /^(?<handIn>(?<student>submission_(?<id>\d+)))$/,
  // doejane_LATE_4711_90210_main.asm, or doejane_4711_text.html
  canvas: new RegExp(
    String.raw`^(?<handIn>(?<student>[^_]*|\D+?)_(?<late>late_)?(?<id>[1-9]\d*))${CANVAS_END}`,
    'i',
  ),
};

export const GRADESCOPE_METADATA = 'submission_metadata.yml';

export function siteName(name: string): SiteName | undefined {
  for (const site of Object.keys(PATTERNS) as SiteName['site'][]) {
    const groups = PATTERNS[site].exec(name)?.groups;
    if (!groups) continue;
    const { student, id, handIn, attempt, file, typed, late } = groups;
    const owner = JSON.stringify([site, student, id]);
    return { site, student, id, owner, handIn, attempt, file, isTyped: !!typed, late: !!late };
  }
  return undefined;
}

/**
 * An attempt's time in milliseconds, read in this computer's time zone. It is NaN if it is written
 * in a language other than English.
 */
export function timeOf(attempt: string): number {
  if (/^\d{4}(-\d\d){5}$/.test(attempt)) {
    const [year, month, ...rest] = attempt.split('-').map(Number);
    return new Date(year, month - 1, ...rest).getTime();
  }
  const [, date, hour, minute, half = ''] =
    /^(.*[a-z]{3}.* \d{4}) (\d\d?)\D?(\d\d) ?([ap]m)?$/i.exec(attempt) ?? [];
  const isEnglish = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i.test(date ?? '');
  return isEnglish ? Date.parse(`${date} ${hour}:${minute} ${half}`) : Number.NaN;
}

/**
 * Takes the assignment's title off the front of Blackboard's `TITLE_USERNAME`. The receipt of an
 * attempt gives the username. Without one, the title is what all the names start with.
 */
export function blackboardUser(name: string, all: readonly string[], receipt: string): string {
  const stated = /^Name: .*\((.+)\)\s*$/m.exec(receipt)?.[1];
  if (stated && name.endsWith(`_${stated}`)) return stated;
  const words = name.split('_');
  const isShared = (count: number): boolean =>
    all.every((other) => other.startsWith(`${words.slice(0, count).join('_')}_`));
  if (!isShared(1)) return name;
  let count = 1;
  // A lone letter is the initial in a username such as j_roe.
  while (new Set(all).size > 1 && isShared(count + 1) && !/^[a-z]$/.test(words[count])) count++;
  return words.slice(count).join('_');
}

/** Each folder's submitters and time in a Gradescope export, from its metadata file. */
export function gradescopeOrigins(metadata: string): Map<string, Origin> {
  const origins = new Map<string, Origin>();
  for (const block of metadata.split(/^(?=submission_\d+:)/m)) {
    // Earlier submissions, under :history:, are indented further.
    const list = /^ {2}:submitters:\r?\n((?: {2}[ -] .*\r?\n?)*)/m.exec(block)?.[1] ?? '';
    const submitters = list.split(/^ {2}-/m).flatMap((person) => {
      const [name, number, email] = ['name', 'sid', 'email'].map((key) => valueIn(person, key));
      return name ? [{ name, number, email }] : [];
    });
    const time = /^ {2}:created_at: (?:&\d+ )?(\S+) ([\d:]+)\S* (\S+)/m.exec(block);
    const handedInAt = time ? Date.parse(`${time[1]}T${time[2]}${time[3]}`) : undefined;
    const folder = block.slice(0, block.indexOf(':'));
    if (submitters.length > 0) origins.set(folder, { submitters, handedInAt });
  }
  return origins;
}

function valueIn(yaml: string, key: string): string | undefined {
  const [, mark, value] = new RegExp(` :${key}: (["']?)(.*)\\1\\s*$`, 'm').exec(yaml) ?? [];
  return mark === "'" ? value.replaceAll("''", "'") : value;
}
