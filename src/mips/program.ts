import { LoadError } from '../core/diagnostic.ts';
import type { Folder } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import type { SettingValues } from '../core/settings.ts';
import { boardFor } from './boards/index.ts';
import { adviceFor } from './detect/advice.ts';
import { Detector } from './detect/index.ts';
import { namedFiles } from './detect/needs.ts';
import { directoryOf } from './find-file.ts';
import { MipsMachine } from './machine.ts';

const OPEN_FILE = 13;

export interface MipsProgram extends Program {
  start(settings: SettingValues, seed: number): MipsMachine;
  files(settings: SettingValues): readonly string[];
}

/**
 * Loads the MIPS program that starts from the file `entry`, or else the likeliest in the folder.
 * Errors in its source are thrown by `start`, so that its settings can be changed first.
 */
export function loadMips(folder: Folder, entry?: string): MipsProgram {
  const detector = new Detector(folder, entry);
  const { outlines, entries } = detector;
  if (entries.length === 0) {
    throw new LoadError([{ severity: 'error', message: 'There is no MIPS source here.' }]);
  }
  return {
    title: entries[0].replace(/^.*\/|\.\w+$/g, ''),
    settings: (choices) => detector.plan(choices).settings,

    start(settings, seed) {
      const plan = detector.plan(settings);
      const { image, build, wiring } = plan;
      if (!image || !build.flow) throw new LoadError(build.errors);
      if (wiring.display !== 'none' && wiring.display !== 'text' && image.layout.compact) {
        const message = `The ${wiring.display} display needs the Default memory layout.`;
        throw new LoadError([{ severity: 'error', message }]);
      }
      return new MipsMachine(image, {
        seed,
        clock: Number(settings.clock),
        board: boardFor(wiring),
        folder,
        directory: directoryOf(build.paths[0]),
        arguments: argumentsIn(settings),
        selfModifying: settings.selfModifying === true,
        diagnostics: [...image.warnings, ...adviceFor(plan, build.flow, image)],
      });
    },

    files(settings) {
      const { build, devices, wiring } = detector.plan(settings);
      const [first] = build.paths;
      // The user gave the whole folder, and may yet choose another entry in it.
      const whole = entry === undefined;
      const sources = (whole ? entries : build.paths).flatMap((path) => outlines.unit(path).files);
      const readmes = whole
        ? outlines.readmes(first).map(({ path }) => path)
        : (wiring.display === 'bitmap' && devices?.bitmap?.readmes) || [];
      const opens = build.flow?.steps.some(
        ({ op, v0Value }) => op === 'syscall' && v0Value === OPEN_FILE,
      );
      const names = [...sources.flatMap(({ strings }) => strings), ...argumentsIn(settings)];
      const data = opens || whole ? namedFiles(folder, names, first, whole) : [];
      return [...new Set([...sources.map(({ path }) => path), ...readmes, ...data])];
    },
  };
}

function argumentsIn(settings: SettingValues): string[] {
  return String(settings.arguments).match(/\S+/g) ?? [];
}
