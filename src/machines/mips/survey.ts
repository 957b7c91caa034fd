import type { Folder } from '../../core/files.ts';
import type { SourceSurvey } from '../../core/kind.ts';
import { linkedFiles, rankEntries } from './detect/link.ts';
import { definedIn, definesMain, exportedBy, Outlines } from './detect/outline.ts';
import { resolvePath } from './find-file.ts';

export function surveyMips(folder: Folder): SourceSurvey {
  const outlines = new Outlines(folder);
  return {
    entries: () => rankEntries(outlines),
    hasMain: (path) => definesMain(outlines.of(path).code),
    includePaths: (path) => outlines.of(path).includes.map((written) => resolvePath(written)),
    included: (path) =>
      outlines
        .unit(path)
        .files.slice(1)
        .map((file) => file.path),
    globals(path) {
      const { code } = outlines.of(path);
      const defined = definedIn(code);
      return [...exportedBy(code)].filter((name) => defined.has(name));
    },
    linked: (path) => linkedFiles(outlines, path).slice(1),
  };
}
