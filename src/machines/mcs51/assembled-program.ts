import { LoadError, refuse } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import type { Machine } from '../../core/machine.ts';
import type { FolderProgram } from '../../core/program.ts';
import {
  type Choices,
  entrySetting,
  resolveSettings,
  type Setting,
  type SettingInForce,
  type SettingValues,
} from '../../core/settings.ts';
import type { Debuggable } from '../../debug/target.ts';
import { loadWideFont } from '../../devices/displays/st7920-font.ts';
import type { Mcs51Assembly } from './assembler/assembly.ts';
import { assemble } from './assembler/index.ts';
import { findEntries } from './assembler/programs.ts';
import type { Roms } from './board/board.ts';
import { Rom } from './cpu/rom.ts';
import { debugInfoOf } from './debug/assembly.ts';
import { watchActivity } from './detect/activity.ts';
import { settingsWith } from './detect/parts.ts';
import { readSource } from './detect/source.ts';
import { PROJECT_FILE } from './keil/project.ts';
import { withMonitor } from './monitor.ts';
import { Firmware } from './program.ts';

/** Loads the assembly file or Keil project `named`, or else the folder's likeliest program. */
export async function loadAssembly(folder: Folder, named?: string): Promise<FolderProgram> {
  const isProject = named !== undefined && PROJECT_FILE.test(named);
  const entries = named === undefined || isProject ? findEntries(folder, named) : [named];
  if (entries.length === 0) {
    const message = 'None of the assembly files that the project lists is in its folder.';
    refuse(named, message);
  }
  return new AssembledProgram(folder, entries, isProject ? [named] : [], await loadWideFont());
}

interface Built {
  readonly assembly: Mcs51Assembly;
  /** Absent if the source has errors. */
  readonly firmware?: Firmware;
}

/** Source with errors still loads and has settings, so that the workbench can open on it. */
class AssembledProgram implements FolderProgram, Debuggable {
  readonly title: string;
  readonly neverEnds = true;
  readonly #folder: Folder;
  readonly #entry: Setting;
  readonly #projectFiles: readonly string[];
  readonly #wideFont: Roms['wideFont'];
  readonly #built = new Map<string, Built>();

  constructor(
    folder: Folder,
    entries: readonly string[],
    projectFiles: readonly string[],
    wideFont: Roms['wideFont'],
  ) {
    this.title = entries[0].replace(/^.*\/|\.\w+$/g, '');
    this.#folder = folder;
    this.#entry = entrySetting(entries);
    this.#projectFiles = projectFiles;
    this.#wideFont = wideFont;
  }

  settings({ entry: chosen, ...choices }: Choices): SettingInForce[] {
    const [entry] = resolveSettings([this.#entry], chosen === undefined ? {} : { entry: chosen });
    const { firmware } = this.#build({ entry: entry.value });
    return [entry, ...(firmware?.settings(choices) ?? settingsWith({}, choices))];
  }

  start(settings: SettingValues): Machine {
    const machine = this.#firmware(settings).start(settings);
    for (const warning of this.#build(settings).assembly.diagnostics)
      machine.board.log.add(warning);
    return machine;
  }

  files(settings: SettingValues): string[] {
    return [...this.#build(settings).assembly.sources.keys(), ...this.#projectFiles];
  }

  debugTargets(settings: SettingValues): ReturnType<Debuggable['debugTargets']> {
    return this.#firmware(settings).debugTargets();
  }

  #firmware(settings: SettingValues): Firmware {
    const { assembly, firmware } = this.#build(settings);
    if (!firmware) throw new LoadError(assembly.diagnostics);
    return firmware;
  }

  #build({ entry }: SettingValues): Built {
    const path = String(entry);
    const built = this.#built.get(path) ?? this.#assemble(path);
    this.#built.set(path, built);
    return built;
  }

  #assemble(path: string): Built {
    const assembly = assemble(this.#folder, path);
    if (assembly.diagnostics.some(({ severity }) => severity === 'error')) return { assembly };
    const code = new Rom(
      withMonitor(assembly.lines.map(({ address, bytes }) => [address, Uint8Array.from(bytes)])),
    );
    const activity = watchActivity(code);
    const own: Folder = {
      paths: () => [...assembly.sources.keys()],
      read: (each) => this.#folder.read(each),
    };
    const named = readSource(own, path, activity);
    const roms = { code, wideFont: this.#wideFont };
    return {
      assembly,
      firmware: new Firmware(own, path, roms, activity, named, () => debugInfoOf(assembly)),
    };
  }
}
