/** Sorts the entries of a class's folder by student. Two are put together only on certain evidence. */
import { decodeText } from '../../../core/files.ts';
import { groupBy } from '../../../core/group-by.ts';
import { MAX_SPARE_PROGRAMS } from './class-or-student.ts';
import { isDocument, mayBeWork, orElse, programsAmong, readSmall } from './contents.ts';
import type { Entry } from './entry.ts';
import { LATE } from './lateness.ts';
import {
  isAssignmentName,
  isCourseFile,
  numberIn,
  originalOf,
  ownerOf,
  studentOf,
} from './names.ts';
import {
  blackboardUser,
  GRADESCOPE_METADATA,
  gradescopeOrigins,
  type Origin,
  type SiteName,
  siteName,
  timeOf,
} from './sites.ts';

export interface Member {
  /** What the student called it. */
  readonly name: string;
  readonly entry: Entry;
}

/** One student's work. */
export interface StudentWork extends Origin {
  readonly name: string;
  readonly student: string;
  /** What `student` was before a roster gave the real name. */
  readonly handedInAs?: string;
  /** A course site's number for the student. */
  readonly id?: string;
  /** One file, folder or zip, or several. */
  readonly members: readonly Member[];
  readonly notes: readonly string[];
  /** Why these members may not be all of the work. It keeps lost points pending. */
  readonly doubt?: string;
}

type SiteMember = Member & { readonly site: SiteName };

const MOST_METADATA_BYTES = 64 * 1024 * 1024;

/** Every entry is some student's, or else is one of the course's own files. */
export function sortByStudent(entries: readonly Entry[]): {
  handIns: StudentWork[];
  courseFiles: Entry[];
} {
  const named = withoutFalseCanvas(entries.flatMap(asSiteMember));
  const originOf = originsOf(named, entries);
  const fromSite = Array.from(groupBy(named, ({ site }) => site.owner).values(), (group) =>
    siteHandIn(group, originOf(group)),
  );

  const taken = new Set(named.map(({ entry }) => entry));
  const rest = entries.filter((entry) => !taken.has(entry));
  const documents = new Set(rest.filter(isDocument));
  const groups = rest.filter((entry) => !documents.has(entry)).map((entry) => [entry]);
  const byOwner = groupBy(groups, ([{ name }]) => ownerOf(name));
  const courseFiles: Entry[] = [];
  for (const entry of documents) {
    // Such as jdoe-README.txt beside jdoe.asm.
    const owners = byOwner.get(ownerOf(entry.name));
    if (owners?.length === 1) owners[0].push(entry);
    else if (!mayBeWork(entry) && isCourseFile(entry.name)) courseFiles.push(entry);
    else {
      groups.push([entry]);
      byOwner.set(ownerOf(entry.name), owners ?? groups.slice(-1));
    }
  }
  return { handIns: [...fromSite, ...groups.map(plainHandIn)], courseFiles };
}

/** A file, folder or zip that is a submission by itself. */
export function loneHandIn(entry: Entry): StudentWork {
  const named = asSiteMember(entry);
  return named.length > 0 ? siteHandIn(named, originsOf(named, [])(named)) : plainHandIn([entry]);
}

function plainHandIn(entries: readonly Entry[]): StudentWork {
  const [{ name }] = entries;
  const members = entries.map((entry) => ({ name: entry.name, entry }));
  return { name, ...plainStudent(name), members, notes: cameAs(members) };
}

/** The student for a file or folder that no course site has named. */
export function plainStudent(name: string): Pick<StudentWork, 'student' | 'submitters'> {
  const student = studentOf(name);
  return { student, submitters: [{ name: student, username: student, number: numberIn(name)[0] }] };
}

/** The latest attempt is graded, as the sites themselves do. */
function siteHandIn(group: readonly SiteMember[], origin: Origin): StudentWork {
  const attempts = [...groupBy(group, ({ site }) => site.attempt ?? '')]
    .map(([when, members]) => ({ when, members, time: timeOf(when) }))
    .sort((a, b) => b.time - a.time || 0);
  const latest = attempts.find(({ members }) => programsIn(members).length > 0) ?? attempts[0];
  const files = latest.members.filter(({ site }) => !site.isTyped);
  const members = files.length > 0 ? files : latest.members;
  const others = attempts.filter((attempt) => attempt !== latest);
  const graded = programsIn(members);
  const isUnclear = others.some(
    (other) =>
      !(other.time < latest.time) || programsIn(other.members).some((p) => !graded.includes(p)),
  );
  const choice = `Of ${attempts.length} attempts, that of ${latest.when} was graded.`;
  const [{ site, entry }] = members;
  const student = origin.submitters.map(({ name }) => name).join(' & ');
  return {
    name: members.length > 1 ? site.handIn : entry.name,
    student: student.normalize() || site.handIn,
    id: site.id,
    submitters: origin.submitters,
    handedInAt: origin.handedInAt ?? latest.time,
    members,
    notes: [
      ...(members.some((each) => each.site.late) ? [LATE] : []),
      ...cameAs(latest.members),
      ...(others.length > 0 ? [choice] : []),
    ],
    doubt: isUnclear ? 'Another attempt may be later, or holds files that this lacks.' : undefined,
  };
}

/** The names of the programs and archives in an attempt, without what marks a copy. */
function programsIn(members: readonly Member[]): string[] {
  return members.flatMap(({ name, entry }) => {
    if (entry.type !== 'folder') {
      return isDocument({ ...entry, name }) ? [] : [originalOf(name.replace(RESUBMITTED, ''))];
    }
    return programsIn(orElse(entry.list, []).map((inner) => ({ name: inner.name, entry: inner })));
  });
}

/** Canvas calls a file that is handed in again main-1.asm. */
export const RESUBMITTED = /-\d(?=\.\w+$)/;

function cameAs(members: readonly Member[]): string[] {
  const names = members.map(({ entry }) => entry.name);
  return names.length > 1 ? [`It came as ${names.join(', ')}.`] : [];
}

function asSiteMember(entry: Entry): SiteMember[] {
  const site = siteName(entry.name);
  return site ? [{ name: (entry.type === 'file' && site.file) || entry.name, entry, site }] : [];
}

/**
 * Canvas's NAME_NUMBER_NUMBER_FILE also fits a teacher's own scheme, such as
 * lab3_12_20231234_ann.asm, where the files of one supposed student are those of a whole section.
 */
function withoutFalseCanvas(named: readonly SiteMember[]): SiteMember[] {
  const canvas = named.filter(({ site }) => site.site === 'canvas');
  const byName = groupBy(canvas, ({ site }) => site.student);
  const groups = [...groupBy(canvas, ({ site }) => site.owner).values()];
  const crowded = groups.filter((group) => programCount(group) > mostPrograms(group[0].site));
  // In a real assignment of several programs, different students would use the same file names.
  const shareNoFileName = new Set(canvas.map(({ site }) => site.file)).size === canvas.length;
  const isScheme =
    crowded.length > 0 &&
    (byName.size === 1 || (shareNoFileName && crowded.length * 2 > groups.length));
  const isFalse = ({ site }: SiteMember): boolean => {
    if (site.site !== 'canvas') return false;
    // Canvas never gives one student two files of one name.
    const twins = byName.get(site.student)?.filter((each) => each.site.owner === site.owner) ?? [];
    const hasTwins = new Set(twins.map(({ name }) => name)).size < twins.length;
    return isScheme || hasTwins || isAssignmentName(site.student);
  };
  return named.filter((member) => !isFalse(member));
}

/** Canvas's number for a student is long, where that of a section, course or year is not. */
function mostPrograms({ id = '' }: SiteName): number {
  return /^(?!20\d\d$)\d{4,}$/.test(id) ? MAX_SPARE_PROGRAMS : 1;
}

function programCount(group: readonly SiteMember[]): number {
  const work = group
    .map(({ entry, site }) => ({ ...entry, name: site.file?.replace(RESUBMITTED, '') ?? '' }))
    .filter((entry) => !isDocument(entry));
  return new Set(programsAmong(work).map(({ name }) => originalOf(name))).size;
}

/** Says whose files these are, with what the whole download tells. */
function originsOf(
  named: readonly SiteMember[],
  entries: readonly Entry[],
): (group: readonly SiteMember[]) => Origin {
  const textOf = (entry: Entry | undefined, most?: number): string =>
    decodeText((entry && readSmall(entry, most)) ?? new Uint8Array());
  const metadata = entries.find(({ name }) => name === GRADESCOPE_METADATA);
  const stated = gradescopeOrigins(textOf(metadata, MOST_METADATA_BYTES));
  const titled = named.flatMap(({ site }) => (site.site === 'blackboard' ? [site.student] : []));
  return (group) => {
    const [{ site }] = group;
    if (site.site !== 'blackboard') {
      const siteId = site.id && `${site.site} ${site.id}`;
      return stated.get(site.student) ?? { submitters: [{ name: site.student, siteId }] };
    }
    const receipt = group.find((each) => each.site.file === undefined)?.entry;
    const name = blackboardUser(site.student, titled, textOf(receipt));
    return { submitters: [{ name, username: name, siteId: `blackboard ${name}` }] };
  };
}
