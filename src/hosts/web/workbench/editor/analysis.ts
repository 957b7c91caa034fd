/** What the editor knows of a MIPS project. It is worked out in a worker: see analyser.ts. */
import { type Diagnostic, diagnosticsOf } from '../../../../core/diagnostic.ts';
import { type Folder, folderOf } from '../../../../core/files.ts';
import { type SettingValues, valuesOf } from '../../../../core/settings.ts';
import { kindOf } from '../../../../load/kinds.ts';
import { analyse, type Help, helpFor } from '../../../../machines/mips/assembler/index.ts';
import { Builder, type BuildRequest } from '../../../../machines/mips/detect/build.ts';
import { rankEntries } from '../../../../machines/mips/detect/link.ts';
import { Outlines } from '../../../../machines/mips/detect/outline.ts';
import { compactLayout } from '../../../../machines/mips/detect/settings-clues.ts';
import { DIALECTS, type DialectName } from '../../../../machines/mips/dialect.ts';
import { LAYOUTS, type LayoutName } from '../../../../machines/mips/layout.ts';
import { loadMips } from '../../../../machines/mips/program.ts';
import { SERVICES } from '../../../../machines/mips/system/calls.ts';
import type { Files } from '../../../storage/projects.ts';
import { bytesOf } from '../project/files.ts';

/** A label, constant or macro. */
export interface Name {
  readonly name: string;
  readonly kind: 'text' | 'data' | 'constant' | 'macro';
  readonly file: string;
  readonly line: number;
  /** A macro's parameters, or a constant's value. */
  readonly detail?: string;
}

export interface Findings {
  readonly dialect: DialectName;
  /** The files that are assembled or included. */
  readonly paths: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  readonly names: readonly Name[];
}

export interface Manual {
  readonly forms: readonly Help[];
  readonly services: readonly { number: number; name: string; help: string }[];
  readonly bareRegisters: boolean;
}

/** The files that differ from the last draft, and the paths of all. */
export interface Draft {
  readonly changed: Files;
  readonly paths: readonly string[];
  readonly entry: string;
  readonly choices: SettingValues;
}

interface Recipe {
  readonly paths: readonly string[];
  readonly dialect: DialectName;
  readonly layout: LayoutName;
}

export class Analysis {
  #files = new Map<string, Uint8Array>();
  #entry = '';
  #choices: SettingValues = {};
  #recipe: Recipe | undefined;

  /** Assembles a draft once, in the way that was last detected. */
  check({ changed, paths, entry, choices }: Draft): Findings {
    const outline = (): string => JSON.stringify([[...this.#files.keys()], this.#entry]);
    const before = outline() + JSON.stringify(this.#choices);
    const known = new Map([...this.#files, ...bytesOf(changed)]);
    this.#files = new Map(paths.map((path) => [path, known.get(path) as Uint8Array]));
    [this.#entry, this.#choices] = [entry, choices];
    const same = before === outline() + JSON.stringify(choices);
    if (!same || !this.#recipe) this.#recipe = this.#detect();
    return findingsOf(folderOf(this.#files), this.#recipe);
  }

  /** Detects the dialect and the files again, which is slower. Null if they are as they were. */
  review(): Findings | null {
    const before = JSON.stringify(this.#recipe);
    this.#recipe = this.#detect();
    if (JSON.stringify(this.#recipe) === before) return null;
    return findingsOf(folderOf(this.#files), this.#recipe);
  }

  manual(name: DialectName): Manual {
    const dialect = DIALECTS[name];
    const services = SERVICES.map(({ number, name, help }) => ({
      number,
      name,
      help: dialect.resultsInV0 ? help.replace(/\$a([01]) =/g, '$$v$1 =') : help,
    }));
    return { forms: helpFor(dialect), services, bareRegisters: dialect.fork };
  }

  /** The paths that the program needs in order to run. */
  needed(): readonly string[] {
    const program = loadMips(folderOf(this.#files), this.#entry);
    return program.files(valuesOf(program.settings(this.#choices)));
  }

  /** Whether anyone who is given just these files will start from `entry`: it includes all the rest. */
  isObviousEntry(files: Files, entry: string): boolean {
    const outlines = new Outlines(folderOf(bytesOf(files)));
    const included = outlines.unit(entry).files.map(({ path }) => path);
    const programs = files.filter(([path]) => kindOf([path]));
    return (
      rankEntries(outlines)[0] === entry && programs.every(([path]) => included.includes(path))
    );
  }

  #detect(): Recipe {
    const outlines = new Outlines(folderOf(this.#files));
    const { layout, assemble, dialect } = this.#choices;
    const request = {
      entry: this.#entry,
      layout: layout ?? compactLayout(outlines.unit(this.#entry).code) ?? 'Default',
      delayedBranching: false,
      scope: assemble,
      dialect,
    } as BuildRequest;
    const build = new Builder(outlines).build(request);
    return { paths: build.paths, dialect: build.dialect.name, layout: request.layout };
  }
}

function findingsOf(folder: Folder, { paths, dialect, layout }: Recipe): Findings {
  try {
    const options = { dialect: DIALECTS[dialect], layout: LAYOUTS[layout] };
    const { image, errors, definitions } = analyse(folder, paths, options);
    const labels = image.symbols.filter(({ caller }) => !caller);
    return {
      dialect,
      paths: [...image.sources.keys()],
      diagnostics: [...errors, ...image.warnings],
      names: [
        ...labels.map(({ name, kind, file, line }) => ({ name, kind, file, line })),
        ...definitions,
      ],
    };
  } catch (error) {
    return { dialect, paths, diagnostics: diagnosticsOf(error), names: [] };
  }
}
