/** What the names of handed-in files say about whose they are. */
import { kindOf } from '../../../load/kinds.ts';

/** A name that a course site gave to a student's file or folder. */
export interface SiteName {
  readonly student: string;
  /** The same for all the files of one hand-in. */
  readonly handIn: string;
  /** What the student called the file. */
  readonly file?: string;
  readonly late: boolean;
}

const SITES = [
  // Canvas: doejane_LATE_4711_90210_main.asm
  /^(?<handIn>(?<student>[^_]+)_(?<late>late_)?\d{2,})_\d{3,}_(?<file>.+)$/i,
  // Moodle: Jane Doe_4711_assignsubmission_file_main.asm, or a folder without the last part
  /^(?<handIn>(?<student>.+)_\d+)_assignsubmission_[a-z]+_?(?<file>.+)?$/,
  // Blackboard: Project 2_jdoe_attempt_2025-03-01-23-59-01_main.asm
  /^(?<handIn>.+_(?<student>[^_]+)_attempt_\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)$/,
  // Brightspace: 4711-90210 - Jane Doe - Mar 1, 2025 1159 PM - main.asm
  /^(?<handIn>\d+-\d+ - (?<student>.+?) - .+?)( - (?<file>.+))?$/,
  // Gradescope's export: submission_4711
  /^(?<handIn>(?<student>submission_\d+))$/,
];

const OTHER_ARCHIVE = /\.(rar|7z|tar|tgz|gz|bz2|xz)$/i;
const ENDINGS = /(\.(zip|asm|s|mips|hex|ihx|c|rar|7z|tar|tgz|gz|bz2|xz|txt|md|pdf|docx?|rtf))+$/i;
const COPY =
  /([\s_-]+(copy|old|backup|bak|final|new|fixed|orig(inal)?|v\d+)( \d+)?|\s*\(\d+\))+$|^copy of /gi;
const ASSIGNMENT = /[\s_.-]+(project|proj|assignment|homework|hw|lab|pa|p|a)[\s_-]?\d+(?!\d).*$/i;
const SPARE = /(^|[^a-z])(copy|old|backups?|bak|starter|template|skeleton|provided)([^a-z]|$)/i;
const ROLE = new RegExp(
  `^(${[
    'src|sources?|code|asm|mips|libs?|includes?|utils?|helpers?|macros|tools|bin|build|out|dist',
    'tests?|examples?|demos?|docs?|data|assets|res|resources|img|images?|pictures|screenshots',
    'sprites|sounds?|music|levels|maps|mars|drafts?|checkpoint|archive|misc|final|my',
    '(part|v|version|lab|milestone|phase|step|attempt)[\\s_-]?\\d+',
  ].join('|')})$`,
  'i',
);
const CLASS = /submissions|hand-?ins|^(class|students|cohort|section|late)([\s_-]*(\d+|[a-z]))?$/i;

export function siteName(name: string): SiteName | undefined {
  const groups = SITES.map((site) => site.exec(name)?.groups).find(Boolean);
  if (!groups) return undefined;
  const { student, handIn, file, late } = groups;
  return { student, handIn, file, late: late !== undefined };
}

export function isProgram(name: string): boolean {
  return kindOf([name]) !== undefined;
}

/** An archive of a kind that Dotcade does not unpack. */
export function isOtherArchive(name: string): boolean {
  return OTHER_ARCHIVE.test(name);
}

export function stemOf(name: string): string {
  return name.replace(ENDINGS, '') || name;
}

/** The stem without what marks a copy: "main" for "main copy 2.asm". */
export function originalOf(name: string): string {
  return stemOf(name).replace(COPY, '') || stemOf(name);
}

/** A name that a student gives to a part of their own work, such as `src` or `old`. */
export function isPartName(name: string): boolean {
  return ROLE.test(originalOf(name)) || SPARE.test(stemOf(name).replace(ASSIGNMENT, ''));
}

/** A name such as `jdoe-project2.zip`, or one that a course site gave. */
export function isHandInName(name: string): boolean {
  if (siteName(name)) return true;
  return ASSIGNMENT.test(stemOf(name)) && !isClassName(name) && !isPartName(studentOf(name));
}

export function isClassName(name: string): boolean {
  return CLASS.test(originalOf(name));
}

/** The name for a gradebook: "jdoe" for "jdoe-project2 (1).zip". */
export function studentOf(name: string): string {
  const stem = stemOf(name).replace(/\s*\(\d+\)$/, '');
  return (siteName(name)?.student ?? (stem.replace(ASSIGNMENT, '') || stem)).normalize();
}
