import { type Diagnostic, LoadError, quote } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import type { FolderProgram } from '../../core/program.ts';
import type { SettingValues } from '../../core/settings.ts';
import type { Debuggable } from '../../debug/target.ts';
import type { Mode } from '../../engine/index.ts';
import { boardFor } from './board/index.ts';
import { checksFor } from './checks/index.ts';
import { explainErrors } from './checks/other-architectures.ts';
import { exemptRoutines } from './convention/index.ts';
import { mipsTargets } from './debug/target.ts';
import { adviceFor } from './detect/advice.ts';
import { dialectAdvice } from './detect/dialect-advice.ts';
import { MipsDetector, type Plan } from './detect/index.ts';
import { namedFiles, readFiles } from './detect/needed-files.ts';
import { directoryOf } from './find-file.ts';
import type { MipsImage } from './image.ts';
import { MipsMachine } from './machine.ts';

export interface MipsProgram extends FolderProgram, Debuggable {
  start(settings: SettingValues, seed: number, engine?: Mode): MipsMachine;
}

/** What a machine is made from. */
interface Prepared extends Pick<Plan, 'build' | 'wiring'> {
  readonly image: MipsImage;
  /** Absent unless the convention is checked. */
  readonly exempt?: Set<number>;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Loads the MIPS program that starts from the file `entry`, or else the likeliest in the folder.
 * Errors in its source are thrown by `start`, so that its settings can be changed first.
 */
export function loadMips(folder: Folder, entry?: string): MipsProgram {
  const detector = new MipsDetector(folder, entry);
  const { outlines, entries } = detector;
  if (entries.length === 0) {
    throw new LoadError([{ severity: 'error', message: 'There is no MIPS source here.' }]);
  }
  // A grader starts one program dozens of times.
  const prepared = new Map<Plan, Prepared>();
  const prepare = (settings: SettingValues): Prepared => {
    const plan = detector.plan(settings);
    const known = prepared.get(plan) ?? prepareAnew(plan, settings);
    prepared.set(plan, known);
    return known;
  };
  const prepareAnew = (plan: Plan, settings: SettingValues): Prepared => {
    const { image, build, wiring } = plan;
    if (!image || !build.flow) {
      throw new LoadError([...explainErrors(build.errors, folder), ...dialectAdvice(plan)]);
    }
    if (wiring.display !== 'none' && wiring.display !== 'text' && image.layout.compact) {
      const message = `The ${wiring.display} display needs the Default memory layout.`;
      throw new LoadError([{ severity: 'error', message }]);
    }
    const checks = settings.convention === true;
    const exempt = (checks && String(settings.exempt).match(/[^\s,]+/g)) || [];
    const unknown = exempt
      .filter((name) => exemptRoutines(image, [name]).size === 0)
      .map(
        (name): Diagnostic => ({
          severity: 'warning',
          message: `There is no routine ${quote(name)} to exempt.`,
        }),
      );
    return {
      image,
      build,
      wiring,
      exempt: checks ? exemptRoutines(image, exempt) : undefined,
      diagnostics: [...image.warnings, ...adviceFor(plan, build.flow, image), ...unknown],
    };
  };
  return {
    title: entries[0].replace(/^.*\/|\.\w+$/g, ''),
    settings: (choices) => detector.plan(choices).settings,

    diagnose: (settings) => prepare(settings).diagnostics,

    start(settings, seed, engine) {
      const { image, build, wiring, exempt, diagnostics } = prepare(settings);
      return new MipsMachine(image, {
        checks: checksFor(settings, image, wiring, exempt),
        seed,
        engine,
        clock: Number(settings.clock),
        board: boardFor(wiring),
        folder,
        directory: directoryOf(build.paths[0]),
        arguments: argumentsIn(settings),
        outputLimit: Number(settings.outputLimit),
        selfModifying: settings.selfModifying === true,
        diagnostics,
      });
    },

    debugTargets: (settings) => mipsTargets(detector.plan(settings).wiring),

    files(settings, fixed = false, opened = undefined) {
      const { build, devices, wiring } = detector.plan(settings);
      const [first] = build.paths;
      // A user who gave the whole folder may yet choose another entry in it.
      const open = entry === undefined && !fixed;
      const sources = (open ? entries : build.paths).flatMap((path) => outlines.unit(path).files);
      const consulted = !fixed && wiring.display === 'bitmap' ? devices?.bitmap?.readmes : [];
      const readmes = open ? outlines.readmes(first).map(({ path }) => path) : (consulted ?? []);
      const strings = sources.flatMap((source) => source.strings);
      const clues = { folder, entry: first, strings, arguments: argumentsIn(settings) };
      const data =
        opened ?? (open ? namedFiles(clues) : build.flow && readFiles(clues, build.flow));
      return [...new Set([...sources.map(({ path }) => path), ...readmes, ...(data ?? [])])];
    },
  };
}

function argumentsIn(settings: SettingValues): string[] {
  return String(settings.arguments).match(/\S+/g) ?? [];
}
