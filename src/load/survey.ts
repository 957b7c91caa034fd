import type { Folder } from '../core/files.ts';
import type { SourceSurvey } from '../core/kind.ts';
import { KINDS, kindOf } from './kinds.ts';

/** Imports every kind's survey, and gives one that asks about each file in its own kind's way. */
export async function loadSurvey(): Promise<(folder: Folder) => SourceSurvey> {
  const surveyors = await Promise.all(KINDS.map((kind) => kind.survey?.()));
  return (folder) => {
    const surveys = new Map(KINDS.map((kind, i) => [kind, surveyors[i]?.(folder)]));
    const surveyOf = (path: string): SourceSurvey | undefined => {
      const kind = kindOf(folder, path);
      return kind && surveys.get(kind);
    };
    return {
      entries: () =>
        [...surveys.values()].flatMap(
          (survey) => survey?.entries().filter((path) => surveyOf(path) === survey) ?? [],
        ),
      hasMain: (path) => surveyOf(path)?.hasMain(path) ?? false,
      includePaths: (path) => surveyOf(path)?.includePaths(path) ?? [],
      included: (path) => surveyOf(path)?.included(path) ?? [],
      globals: (path) => surveyOf(path)?.globals(path) ?? [],
      linked: (path) => surveyOf(path)?.linked(path) ?? [],
    };
  };
}
