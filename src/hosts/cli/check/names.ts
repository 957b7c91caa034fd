/** What the names of handed-in files say about whose they are. */
import { PROGRAM_EXTENSIONS } from '../../../load/kinds.ts';
import { siteName } from './sites.ts';

const OTHER_ARCHIVE = /\.(rar|7z|tar|tgz|gz|bz2|xz)$/i;
const ENDINGS = new RegExp(
  `(\\.(zip|rar|7z|tar|tgz|gz|bz2|xz|txt|md|pdf|docx?|rtf)|\\${PROGRAM_EXTENSIONS.join('|\\')})+$`,
  'i',
);
const COPY =
  /([\s_-]+(copy|old|backup|bak|final|new|fixed|orig(inal)?|v\d+)( \d+)?|\s*\(\d+\))+$|^copy of /gi;
const ASSIGNMENT =
  /[\s_.-]+(project|proj|assignment|homework|hw|lab|pa|p|a)[\s_-]?\d+(?!\d)(?<rest>.*)$/i;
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
const ASSIGNMENT_ALONE =
  /^((project|proj|assignment|homework|hw|lab|exercise|task|quiz|exam|week)[\s_-]?\d*|(pa?|a|ex)\d+)$/i;
/** What a student's name is followed by on a file that goes with their program. */
const COMPANION = /[\s_.-]*read-?me|[\s_.-]+(report|write-?up|notes|screenshot|output)\d*$/i;
const COURSE_FILE = new RegExp(
  `^(${[
    'read-?me|instructions|handout|spec|syllabus|rubric|roster|grade(s|book)?|marks|notes|index',
    'report|results|decisions|junit|submission_metadata|makefile|licen[cs]e',
  ].join('|')})([\\s_-]?\\d+)?(\\.\\w+)?$|\\.([ct]sv|xlsx?|ods|jar)$`,
  'i',
);
const CLASS = /submissions|hand-?ins|^(class|students|cohort|section|late)([\s_-]*(\d+|[a-z]))?$/i;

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

/** "lab3" or "hw", which is nobody's name. */
export function isAssignmentName(name: string): boolean {
  return ASSIGNMENT_ALONE.test(name);
}

/** What may be a student's number: six digits or more that are no date or time stamp. */
export function numberIn(name: string): string[] {
  const isDate = /^(20)?\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?$/;
  const [first] = /\d{6,}/.exec(name) ?? [];
  return first === undefined || isDate.test(first) ? [] : [first];
}

/** A file that a teacher or a course site puts among the submissions, such as a roster. */
export function isCourseFile(name: string): boolean {
  return COURSE_FILE.test(name) || isAssignmentName(stemOf(name));
}

/** The name for a gradebook: "jdoe" for "jdoe-project2 (1).zip". */
export function studentOf(name: string): string {
  const stem = stemOf(name).replace(/\s*\(\d+\)$/, '');
  return (stem.replace(ASSIGNMENT, '') || stem).normalize();
}

/**
 * The same for "jdoe-project2.zip" and "jdoe-README.txt". It keeps what follows the assignment,
 * since in "cs447-hw2-jdoe.zip" that is the student.
 */
export function ownerOf(name: string): string {
  const stem = stemOf(name.replace(/\.(html?|odt|pages|png|jpe?g)$/i, ''));
  return stem.replace(COMPANION, '').replace(ASSIGNMENT, '$<rest>');
}
