/** The ways in which a submission can be interpreted: its kind, its entry file and its settings. */
import { LoadError } from '../core/diagnostic.ts';
import type { Folder } from '../core/files.ts';
import type { SourceSurvey } from '../core/kind.ts';
import type { FolderProgram } from '../core/program.ts';
import {
  type Choices,
  SETTINGS_FILE,
  type SettingInForce,
  type SettingValues,
  valuesOf,
} from '../core/settings.ts';
import { loadFolder } from '../load/index.ts';
import { isProgramFile, kindOf } from '../load/kinds.ts';
import { entryNamedIn, settingsIn } from '../load/settings-file.ts';
import { loadSurvey } from '../load/survey.ts';
import type { Rubric } from './rubric.ts';
import { combine, replacedProgram, type Supplied, withoutNamesakes } from './supplied-files.ts';

export interface Interpretation {
  /** The file to start from. Without it, the likeliest. */
  readonly entry?: string;
  /** Settings that are tried in place of the detected ones. */
  readonly set: Choices;
}

export interface Loaded {
  readonly program: FolderProgram;
  /** The student's files, with the rubric's. */
  readonly folder: Folder;
  readonly suppliedFiles?: ReadonlySet<string>;
  /** The rubric's settings, with the interpretation's own. */
  readonly set: Choices;
  readonly settings: readonly SettingInForce[];
  /** The file that was loaded by name, if one was. */
  readonly entry?: string;
}

/** An interpretation that fits as well as the one that was graded, and the reason as a sentence. */
export interface Alternative {
  /** Absent where the other possibilities cannot be listed. */
  readonly interpretation?: Interpretation;
  readonly reason: string;
  /** These are the submission's own detected settings, which the class's settings replaced. */
  readonly isOwn?: boolean;
}

export class Interpretations {
  readonly first: Interpretation;
  readonly #folder: Folder;
  readonly #set: Choices;
  readonly #ofClass: SettingValues;
  /** The user's file, whose neighbours are no part of the submission. */
  readonly #named: string | undefined;
  readonly #isEntrySettled: boolean;
  readonly #supplied: Supplied;
  /** Why nothing is left to grade, if the rubric's files have replaced the student's program. */
  readonly #replaced: string | undefined;
  #whole: Promise<FolderProgram> | undefined;
  #survey: SourceSurvey | undefined;

  /** `ofClass` is the class's settings, and `named` the file that the user named, if any. */
  constructor(
    handedIn: Folder,
    rubric: Pick<Rubric, 'set' | 'files' | 'main'>,
    named: string | undefined,
    ofClass: SettingValues = {},
  ) {
    this.#ofClass = ofClass;
    const { set = {}, files, main } = rubric;
    const folder = files ? withoutNamesakes(handedIn, files) : handedIn;
    this.#supplied = { files, main };
    this.#replaced = files && replacedProgram(handedIn, folder, named);
    this.#folder = folder;
    this.#set = set;
    this.#named = named;
    const isFixed = Object.keys(set).some((name) => name.toLowerCase() === 'entry');
    const entry = named ?? (isFixed ? undefined : entryHandedIn(folder));
    this.first = { entry, set: ofClass };
    this.#isEntrySettled = isFixed || entry !== undefined;
  }

  /** Throws a LoadError if there is no such program, and a UsageError if the rubric's settings do not suit it. */
  async load({ entry, set: tried }: Interpretation, supplied = this.#supplied): Promise<Loaded> {
    if (this.#replaced) throw new LoadError([{ severity: 'error', message: this.#replaced }]);
    this.#survey ??= (await loadSurvey())(this.#folder);
    const set = { ...this.#set, ...tried };
    const loaded = (program: FolderProgram, choices: Choices, file?: string): Loaded => ({
      program,
      folder: this.#folder,
      set: choices,
      settings: program.settings(choices),
      entry: file,
    });
    if (supplied.files) {
      const { choices, start, ...files } = combine(this.#folder, supplied, {
        entry,
        set,
        survey: this.#survey,
        surveyOf: await loadSurvey(),
      });
      return { ...loaded(await loadFolder(files.folder, start), choices, start), ...files };
    }
    if (this.#named === undefined) {
      // With the whole folder loaded, a check may still start another of its files.
      if (entry === undefined) return loaded(await this.#loadWhole(), set);
      const whole = await this.#loadWhole().catch(ignoreLoadError);
      if (whole && entryChoices(whole.settings({})).includes(entry)) {
        return loaded(whole, { ...set, entry });
      }
    }
    return loaded(await loadFolder(this.#folder, entry), set, entry);
  }

  /** What else an interpretation might have been. `loaded` is absent if it did not load. */
  alternatives(interpretation: Interpretation, loaded: Loaded | undefined): Alternative[] {
    if (this.#replaced) return [{ reason: 'It may only need another name.' }];
    const settings = (loaded?.settings ?? []).flatMap(({ name, doubt, source }): Alternative[] => {
      if (!doubt || source === 'user') return [];
      const { reason, others } = doubt;
      if (others.length === 0) return [{ reason }];
      return others.map((value) => ({
        interpretation: { ...interpretation, set: { ...interpretation.set, [name]: value } },
        reason,
      }));
    });
    if (interpretation !== this.first) return settings;
    const entries = this.#isEntrySettled ? [] : this.#otherEntries(loaded);
    return [
      ...this.#ownSettings(loaded),
      ...this.#studentsSettings(loaded),
      ...settings,
      ...entries,
    ];
  }

  /** What was detected for this submission, where the class's settings have taken its place. */
  #ownSettings(loaded: Loaded | undefined): Alternative[] {
    return (loaded?.settings ?? []).flatMap(({ name, value, default: own }): Alternative[] => {
      if (!(name in this.#ofClass) || own === value) return [];
      const interpretation = { ...this.first, set: { ...this.first.set, [name]: own } };
      const reason = `Most of the class uses ${name}=${value}, but this seems to be written for ${own}.`;
      return [{ interpretation, reason, isOwn: true }];
    });
  }

  /** The settings that the student ran it with, apart from those that the rubric fixes. */
  #studentsSettings(loaded: Loaded | undefined): Alternative[] {
    if (this.#named !== undefined) return [];
    const fixed = ['entry', ...Object.keys(this.#set)].map((name) => name.toLowerCase());
    const graded = valuesOf(loaded?.settings ?? []);
    return settingsFiles(this.#folder).flatMap((path) => {
      const own = Object.entries(settingsIn(this.#folder, path)).filter(
        ([name]) => !fixed.includes(name.toLowerCase()),
      );
      if (own.every(([name, value]) => graded[name] === value)) return [];
      const interpretation = {
        ...this.first,
        set: { ...this.#ofClass, ...Object.fromEntries(own) },
      };
      return [{ interpretation, reason: `The student's ${SETTINGS_FILE} has other settings.` }];
    });
  }

  #loadWhole(): Promise<FolderProgram> {
    this.#whole ??= loadFolder(this.#folder);
    return this.#whole;
  }

  #otherEntries(loaded: Loaded | undefined): Alternative[] {
    const folder = this.#folder;
    const values = valuesOf(loaded?.settings ?? []);
    const used = loaded?.program.files(values, true) ?? [];
    const kind = kindOf(folder);
    const chosen = values.entry ?? used.find((path) => kindOf(folder, path) === kind);
    const isLibrary = (path: string): boolean =>
      used.includes(path) && !this.#survey?.hasMain(path);
    const paths = new Set([
      ...entryChoices(loaded?.settings ?? []),
      ...folder.paths().filter((path) => isGradable(folder, path) && isProgramFile(folder, path)),
    ]);
    const guess = chosen === undefined ? '' : `, so ${chosen} was a guess`;
    const reason = `Nothing says which file is the program${guess}.`;
    return [...paths]
      .filter((path) => path !== chosen && !isLibrary(path))
      .map((entry) => ({ interpretation: { entry, set: this.#ofClass }, reason }));
  }
}

export function describeInterpretation({ entry, set }: Interpretation): string {
  const settings = Object.entries(set).map(([name, value]) => `${name}=${value}`);
  return [...(entry === undefined ? [] : [entry]), ...settings].join(' and ');
}

/** Each `dotcade.json` that lies above all of the programs. */
function settingsFiles(folder: Folder): string[] {
  const programs = folder.paths().filter((path) => isGradable(folder, path));
  const isAboveAll = (path: string): boolean =>
    programs.every((program) => program.startsWith(path.slice(0, -SETTINGS_FILE.length)));
  return folder
    .paths()
    .filter((path) => `/${path}`.endsWith(`/${SETTINGS_FILE}`) && isAboveAll(path));
}

/** The file that the student ran. */
function entryHandedIn(folder: Folder): string | undefined {
  return settingsFiles(folder)
    .map((path) => entryNamedIn(folder, path))
    .find((entry) => entry !== undefined && isGradable(folder, entry));
}

function isGradable(folder: Folder, path: string): boolean {
  const form = kindOf(folder, path)?.form;
  return form === 'executable' || form === 'source';
}

function entryChoices(settings: readonly SettingInForce[]): string[] {
  const setting = settings.find(({ name }) => name === 'entry');
  return setting?.type === 'choice' ? setting.choices.map(String) : [];
}

function ignoreLoadError(error: unknown): undefined {
  if (!(error instanceof LoadError)) throw error;
}
