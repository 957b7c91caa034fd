import { signal } from '@preact/signals';
import { wrap } from 'comlink';
import type { Diagnostic } from '../../../../core/diagnostic.ts';
import type { AnalysisResult } from '../../../../core/language.ts';
import type { SettingValues } from '../../../../core/settings.ts';
import { oneAtATime } from '../../../one-at-a-time.ts';
import type { ProjectFiles } from '../../../storage/projects.ts';
import { languageOf } from '../project/language.ts';
import type { Analysis } from './analysis.ts';

/** Detection takes several assemblies, so it waits for a longer pause. */
const DETECT_AFTER_MS = 500;

interface Work {
  readonly files: ProjectFiles;
  readonly entry: string;
  readonly choices: SettingValues;
}

/** Assembles the project as it is typed, in a worker of its own, so a running game loses no time. */
export class ProjectChecker {
  readonly findings = signal<AnalysisResult | null>(null);
  /** The findings are for an earlier text, or there are none yet. */
  readonly behind = signal(false);
  readonly manual = signal<unknown>(null);
  readonly #worker = new Worker(new URL('./analyser.ts', import.meta.url), { type: 'module' });
  readonly #analysis = wrap<Analysis>(this.#worker);
  #sent = new Map<string, string>();
  #latest: Work | undefined;
  #detectTimer: ReturnType<typeof setTimeout> | undefined;

  check(work: Work): void {
    this.#latest = work;
    this.behind.value = true;
    clearTimeout(this.#detectTimer);
    void this.#check();
  }

  /** The first error in the text as it stands, once the dialect has been detected again. */
  async firstError(): Promise<Diagnostic | undefined> {
    await this.#check();
    this.#show(this.#latest as Work, await this.#analysis.detectAgain());
    return this.findings.value?.diagnostics.find(({ severity }) => severity === 'error');
  }

  needed(): Promise<readonly string[]> {
    return this.#analysis.needed();
  }

  isObviousEntry(files: ProjectFiles, entry: string): Promise<boolean> {
    return this.#analysis.isObviousEntry(files, entry);
  }

  close(): void {
    clearTimeout(this.#detectTimer);
    this.#worker.terminate();
  }

  readonly #check = oneAtATime(async () => {
    const work = this.#latest as Work;
    const { files, entry, choices } = work;
    const changed = files.filter(([path, bytes]) => this.#sent.get(path) !== bytes);
    this.#sent = new Map(files);
    const paths = [...this.#sent.keys()];
    const draft = { changed, paths, entry, choices, language: languageOf(work) };
    this.#show(work, await this.#analysis.check(draft));
    if (work !== this.#latest) return;
    this.#detectTimer = setTimeout(
      async () => this.#show(work, await this.#analysis.detectAgain()),
      DETECT_AFTER_MS,
    );
  });

  /** Findings for a text that has changed since would point at the wrong lines. */
  #show(work: Work, findings: AnalysisResult | null): void {
    if (!findings || work !== this.#latest) return;
    if (findings.dialect !== this.findings.value?.dialect) {
      void this.#analysis.manual(findings.dialect).then((manual) => {
        this.manual.value = manual;
      });
    }
    this.findings.value = findings;
    this.behind.value = false;
  }
}
