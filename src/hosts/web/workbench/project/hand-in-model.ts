import { batch, computed, signal } from '@preact/signals';
import * as z from 'zod/mini';
import type { SettingValues } from '../../../../core/settings.ts';
import { isReplay } from '../../../../load/replay.ts';
import { oneAtATime } from '../../../one-at-a-time.ts';
import type { DiskFiles } from '../../../page-host.ts';
import { isReadme, type ProjectFiles } from '../../../storage/projects.ts';
import { download } from '../../share/download.ts';
import { type Preference, preference } from '../../store.ts';
import type { ProjectChecker } from '../editor/checker.ts';
import { diskFiles, readDisk } from './disk.ts';
import {
  detailsIn,
  isArchive,
  readmeOf,
  type StudentDetails,
  withSettings,
  withTyped,
  zipName,
  zipOf,
} from './hand-in.ts';
import type { ProjectContents, Workspace } from './workspace.ts';

const FormSchema = z.partial(
  z.object({
    name: z.string(),
    username: z.string(),
    notes: z.string(),
    zipName: z.string(),
    /** The files that the user has ticked or unticked. */
    included: z.record(z.string(), z.boolean()),
  }),
);

const ABSOLUTE_PATH = /^([a-z]:)?[\\/]/i;

type Form = z.infer<typeof FormSchema>;

/** What goes into the zip, for as long as the Hand in dialog is open. */
export class HandInModel {
  /** The folder on disk as it was last read, if the program came from there. */
  readonly disk = signal<DiskFiles | null>(null);
  /** Why the disk could not be read. */
  readonly trouble = signal('');
  /** The files are the disk's. Writing to them would make a copy, so the form is stored apart. */
  readonly followsDisk: boolean;
  readonly #workspace: Workspace;
  readonly #checker: ProjectChecker;
  readonly #stored: Preference<Form>;
  /** A copy's fields exactly as they are being typed, which its README.txt would trim. */
  readonly #typed = signal<{ details: StudentDetails; readme: string } | null>(null);

  constructor(workspace: Workspace, checker: ProjectChecker) {
    this.#workspace = workspace;
    this.#checker = checker;
    const project = workspace.sync.value?.project.value;
    const { origin } = this.#work;
    this.followsDisk = workspace.isFromDisk && !project;
    const key = origin === 'starter' ? project?.id : origin;
    this.#stored = preference(`hand-in ${key}`, FormSchema, {});
  }

  get #work(): ProjectContents {
    return this.#workspace.work.value as ProjectContents;
  }

  /** Every file that could go in. A copy has only the program, and the disk has the rest. */
  readonly offered = computed((): ProjectFiles => {
    const { files } = this.#work;
    const onDisk = this.disk.value?.files.map(([path, bytes]): ProjectFiles[number] => [
      path,
      bytes,
    ]);
    if (this.followsDisk) return onDisk ?? files;
    const own = new Set(files.map(([path]) => path.toLowerCase()));
    const rest = onDisk?.filter(([path]) => !own.has(path.toLowerCase()));
    return [...files, ...(rest ?? [])];
  });

  /** A copy starts with what was typed while the page still followed the disk. */
  readonly #details = computed((): StudentDetails => {
    const files = this.offered.value;
    const typed = this.#typed.value;
    // Another tab may have changed the README since.
    if (typed && typed.readme === files.find(([path]) => isReadme(path))?.[1]) return typed.details;
    const written = detailsIn(files);
    if (!this.followsDisk && (written.name || written.username)) return written;
    return withTyped(written, this.#stored.value);
  });

  /** What the form shows. While the page follows the disk, its notes add to the README's own. */
  get fields(): StudentDetails {
    const details = this.#details.value;
    return this.followsDisk ? { ...details, notes: this.#stored.value.notes ?? '' } : details;
  }

  get zipName(): string {
    return zipName(this.fields.username, this.#work.zipName ?? this.#stored.value.zipName);
  }

  /** The user's settings that bear on how the program runs. */
  get settings(): SettingValues {
    const { warnings, convention, exempt, ...settings } = this.#workspace.choices();
    return settings;
  }

  /** The file or folder that this is a copy of, where the command is not serving its other files. */
  get unreadOrigin(): string | undefined {
    const { origin = '' } = this.#work;
    const hasOthers = ABSOLUTE_PATH.test(origin) && !isReplay(origin);
    return hasOthers && !this.#workspace.isFromDisk ? origin : undefined;
  }

  /** The program is assembled from this file. */
  isSource(path: string): boolean {
    return path === this.#work.entry || !!this.#checker.findings.value?.paths.includes(path);
  }

  includes(path: string): boolean {
    return this.isSource(path) || (this.#stored.value.included?.[path] ?? this.#isWanted(path));
  }

  /**
   * Whether a file is ticked by default. One that the program on disk needs and its copy lacks is
   * not, since the user may have renamed or removed it.
   */
  #isWanted(path: string): boolean {
    const isOwn = this.followsDisk || this.#work.files.some(([own]) => own === path);
    return !isArchive(path) && (isOwn || !diskFiles.value?.some(([needed]) => needed === path));
  }

  include(path: string, wanted: boolean): void {
    const form = this.#stored.value;
    this.#stored.value = { ...form, included: { ...form.included, [path]: wanted } };
  }

  type(key: keyof StudentDetails, text: string): void {
    if (this.followsDisk) this.#stored.value = { ...this.#stored.value, [key]: text };
    else {
      const details = { ...this.fields, [key]: text };
      const [path, readme] = readmeOf(this.offered.value, details);
      batch(() => {
        this.#typed.value = { details, readme };
        this.#workspace.write(path, readme);
      });
    }
  }

  nameZip(name: string): void {
    if (this.followsDisk) this.#stored.value = { ...this.#stored.value, zipName: name };
    else this.#workspace.change({ zipName: name });
  }

  readonly readDisk = oneAtATime(async () => {
    if (!this.#workspace.isFromDisk) return;
    try {
      const disk = await readDisk(this.#work.origin);
      const { entry } = this.#work;
      if (this.followsDisk && !disk.files.some(([path]) => path === entry)) {
        throw new Error(`${entry} is no longer there.`);
      }
      batch(() => {
        this.disk.value = disk;
        this.trouble.value = '';
      });
    } catch (error) {
      batch(() => {
        this.disk.value = null;
        this.trouble.value = (error as Error).message;
      });
    }
  });

  /** Where the disk cannot be read, it downloads only if the user has been warned of that. */
  async download(warned: boolean): Promise<void> {
    await this.readDisk();
    if (this.trouble.value && !warned) return;
    const offered = this.offered.value;
    const chosen = offered.filter(([path]) => this.includes(path));
    const files = [...new Map([...chosen, readmeOf(offered, this.#details.value)])];
    const { entry } = this.#work;
    const obvious = await this.#checker.isObviousEntry(files, entry);
    const zip = zipOf(withSettings(files, { entry, obvious, chosen: this.settings }));
    download(this.zipName, zip, 'application/zip');
  }
}
