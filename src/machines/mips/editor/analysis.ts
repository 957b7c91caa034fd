/**
 * This folder is what the workbench's editor knows of MIPS. `help.ts` has its help, and this file
 * assembles a project in the way that a run of it would be assembled.
 */
import { diagnosticsOf } from '../../../core/diagnostic.ts';
import type { LanguageAnalysis } from '../../../core/language.ts';
import { valuesOf } from '../../../core/settings.ts';
import { analyse, type Help, helpFor } from '../assembler/index.ts';
import { explainErrors } from '../checks/other-architectures.ts';
import { Builder, type BuildRequest } from '../detect/build.ts';
import { Outlines } from '../detect/outline.ts';
import { compactLayout } from '../detect/settings-clues.ts';
import { DIALECTS, type DialectName } from '../dialect.ts';
import { LAYOUTS, type LayoutName } from '../layout.ts';
import { loadMips } from '../program.ts';
import { servicesOf } from '../system/calls.ts';

export interface MipsManual {
  readonly forms: readonly Help[];
  readonly services: readonly { number: number; name: string; help: string }[];
  readonly bareRegisters: boolean;
}

interface DetectedOptions {
  readonly paths: readonly string[];
  readonly dialect: DialectName;
  readonly layout: LayoutName;
}

export const MIPS_ANALYSIS: LanguageAnalysis<MipsManual, DetectedOptions> = {
  detect({ folder, entry, choices: { layout, assemble, dialect } }) {
    const outlines = new Outlines(folder);
    const request = {
      entry,
      layout: layout ?? compactLayout(outlines.unit(entry).code) ?? 'Default',
      delayedBranching: false,
      scope: assemble,
      dialect,
    } as BuildRequest;
    const build = new Builder(outlines).build(request);
    return { paths: build.paths, dialect: build.dialect.name, layout: request.layout };
  },

  analyse(folder, { paths, dialect, layout }) {
    try {
      const options = { dialect: DIALECTS[dialect], layout: LAYOUTS[layout] };
      const { image, errors, definitions } = analyse(folder, paths, options);
      const labels = image.symbols
        .filter(({ caller }) => !caller)
        .map(({ name, kind, file, line }) => ({
          name,
          kind,
          file,
          line,
          isLocal: name[0] === '_',
        }));
      return {
        dialect,
        paths: [...image.sources.keys()],
        diagnostics: [...explainErrors(errors, folder), ...image.warnings],
        names: [...labels, ...definitions],
      };
    } catch (error) {
      return { dialect, paths, diagnostics: diagnosticsOf(error), names: [] };
    }
  },

  manual(name) {
    const dialect = DIALECTS[name as DialectName];
    const services = [...servicesOf(dialect).values()].map(({ number, name, help }) => ({
      number,
      name,
      help: dialect.resultsInV0 ? help.replace(/\$a([01]) =/g, '$$v$1 =') : help,
    }));
    return { forms: helpFor(dialect), services, bareRegisters: dialect.fork };
  },

  needed({ folder, entry, choices }) {
    const program = loadMips(folder, entry);
    return program.files(valuesOf(program.settings(choices)));
  },
};
