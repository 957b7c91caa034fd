/** Analyses a project as it is typed, in its entry file's language. analyser.ts runs this in a worker. */
import { folderOf } from '../../../../core/files.ts';
import type { AnalysisResult, LanguageAnalysis, SourceProject } from '../../../../core/language.ts';
import type { SettingValues } from '../../../../core/settings.ts';
import { isNamedLikeProgram, languageNamed } from '../../../../load/kinds.ts';
import { loadSurvey } from '../../../../load/survey.ts';
import type { ProjectFiles } from '../../../storage/projects.ts';
import { bytesOf } from '../project/files.ts';

/** The files that differ from the last draft, and the paths of all. */
export interface Draft {
  readonly changed: ProjectFiles;
  readonly paths: readonly string[];
  readonly entry: string;
  readonly choices: SettingValues;
  readonly language: string | undefined;
}

export class Analysis {
  /** Fetched at the start, since a hand-in must also work after the server has stopped. */
  readonly #survey = loadSurvey();
  #files = new Map<string, Uint8Array>();
  #project!: SourceProject;
  #language: string | undefined;
  /** How to assemble the project, as last detected. */
  #options: unknown;
  /** All that those options were detected from, apart from the files' text. */
  #detectedFor = '';

  /** Assembles a draft once, in the way that was last detected. */
  async check({ changed, paths, entry, choices, language }: Draft): Promise<AnalysisResult> {
    const known = new Map([...this.#files, ...bytesOf(changed)]);
    this.#files = new Map(paths.map((path) => [path, known.get(path) as Uint8Array]));
    this.#project = { folder: folderOf(this.#files), entry, choices };
    this.#language = language;
    const analysis = await this.#analysis();
    const key = JSON.stringify([paths, entry, choices, language]);
    if (key !== this.#detectedFor) this.#options = analysis.detect(this.#project);
    this.#detectedFor = key;
    return analysis.analyse(this.#project.folder, this.#options);
  }

  /** Detects the dialect and the files again, which is slower. Null if they are as they were. */
  async detectAgain(): Promise<AnalysisResult | null> {
    const analysis = await this.#analysis();
    const before = JSON.stringify(this.#options);
    this.#options = analysis.detect(this.#project);
    if (JSON.stringify(this.#options) === before) return null;
    return analysis.analyse(this.#project.folder, this.#options);
  }

  async manual(dialect: string): Promise<unknown> {
    return (await this.#analysis()).manual(dialect);
  }

  /** The paths that the program needs in order to run. */
  async needed(): Promise<readonly string[]> {
    return (await this.#analysis()).needed(this.#project);
  }

  /** Whether anyone who is given just these files will start from `entry`: it includes all the rest. */
  async isObviousEntry(files: ProjectFiles, entry: string): Promise<boolean> {
    const survey = (await this.#survey)(folderOf(bytesOf(files)));
    const own = [entry, ...survey.included(entry)];
    const others = files.filter(([path]) => isNamedLikeProgram(path) && !own.includes(path));
    return survey.entries()[0] === entry && others.length === 0;
  }

  async #analysis(): Promise<LanguageAnalysis> {
    const analysis = await languageNamed(this.#language)?.analysis?.();
    if (!analysis) throw new Error(`${this.#project.entry} is in no language that can be edited.`);
    return analysis;
  }
}
