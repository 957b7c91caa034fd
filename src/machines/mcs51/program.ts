import { type Diagnostic, oneOf, refuse } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { BUTTONS } from '../../core/input.ts';
import type { FolderProgram } from '../../core/program.ts';
import {
  type Choices,
  type Detections,
  type SettingInForce,
  type SettingValues,
  valuesOf,
} from '../../core/settings.ts';
import type { Debuggable } from '../../debug/target.ts';
import { loadWideFont } from '../../devices/displays/st7920-font.ts';
import { Mcs51Board, type Roms } from './board/board.ts';
import { controlsOf } from './board/controls.ts';
import { maskOf, parseLines, switchName } from './board/pins.ts';
import { hasScreen, partPins, wiringOf } from './board/wiring.ts';
import { lineAt, type Mcs51DebugInfo } from './debug/debug-info.ts';
import { mcs51Targets, readDebugInfo } from './debug/target.ts';
import { findDebugFiles } from './debug-files.ts';
import { type Activity, watchActivity } from './detect/activity.ts';
import { findLettering } from './detect/leds/lettering.ts';
import { withArrowsInView } from './detect/leds/orientation.ts';
import { findPad } from './detect/pad.ts';
import { PartFinder, settingsWith } from './detect/parts.ts';
import { missingParts } from './detect/small-parts/missing.ts';
import { HEX_FILE, readSource, type SourceHints } from './detect/source.ts';
import { readHex } from './hex.ts';
import { Mcs51Machine } from './machine.ts';
import { PARTS } from './parts/index.ts';
import { CONTROLLERS } from './parts/lcd/controllers/index.ts';
import { AS_WIRED } from './parts/leds/wiring.ts';
import { applies } from './settings.ts';

/** Loads the HEX file `entry`, or the folder's only one, and finds its board's wiring. */
export async function loadFirmware(folder: Folder, entry?: string): Promise<FolderProgram> {
  const path = entry ?? onlyHexFile(folder);
  const bytes = folder.read(path);
  if (!bytes) refuse(path, 'There is no such file.');
  const code = readHex(path, bytes);
  const activity = watchActivity(code);
  const named = readSource(folder, path, activity);
  // It is loaded before any machine starts, and only where an ST7920 is found or may be chosen.
  const { lcds } = activity;
  const isOther =
    lcds.length > 0 && lcds.every(({ controller }) => !/st7920|hd44780/.test(controller));
  const isPortless = lcds.length === 0 && activity.driven === 0;
  const wideFont = isOther || isPortless ? undefined : await loadWideFont();
  return new Firmware(folder, path, { code, wideFont }, activity, named, () =>
    readDebugInfo(code, folder, path),
  );
}

function onlyHexFile(folder: Folder): string {
  const paths = folder.paths().filter((path) => HEX_FILE.test(path));
  // SDCC's .ihx is often packed into a .hex of the same name.
  const distinct = new Set(paths.map((path) => path.replace(HEX_FILE, '')));
  if (distinct.size === 1) return paths[0];
  const remedy = `Open one of them, such as ${oneOf(paths.slice(0, 3))}.`;
  return refuse(undefined, `There are ${paths.length} HEX files here.`, remedy);
}

export class Firmware implements FolderProgram, Debuggable {
  readonly title: string;
  readonly neverEnds = true;
  readonly #folder: Folder;
  readonly #path: string;
  readonly #roms: Roms;
  readonly #activity: Activity;
  readonly #named: SourceHints;
  readonly #finder: PartFinder;
  readonly #debugInfo: () => Mcs51DebugInfo;

  constructor(
    folder: Folder,
    path: string,
    roms: Roms,
    activity: Activity,
    named: SourceHints,
    debugInfo: () => Mcs51DebugInfo,
  ) {
    this.title = path.replace(/^.*\//, '').replace(HEX_FILE, '');
    this.#folder = folder;
    this.#path = path;
    this.#roms = roms;
    this.#activity = activity;
    this.#named = named;
    let read: Mcs51DebugInfo | undefined;
    this.#debugInfo = () => (read ??= debugInfo());
    this.#finder = new PartFinder({ roms, activity, named });
  }

  settings(choices: Choices): SettingInForce[] {
    const found = this.#finder.find(choices);
    const board = settingsWith(found, choices);
    const isFixed = board.every(({ source }) => source === 'user');
    const asWired = { ...valuesOf(board), ...AS_WIRED };
    const keys = isFixed ? {} : this.#finder.on(PARTS, asWired, 'Keys', findPad);
    const isUpright = isFixed || keys.turn;
    const lettered = isUpright ? {} : this.#finder.on(PARTS, asWired, 'Lettering', findLettering);
    const pad = withArrowsInView(keys, valuesOf(settingsWith(keys, choices)));
    const settings = settingsWith({ ...found, ...lettered, ...withoutTaken(pad, board) }, choices);
    const values = valuesOf(settings);
    const candidates = wiringOf(values, PARTS).keys.flatMap(({ lines, isExtra }) =>
      isExtra ? [] : [switchName(lines)],
    );
    return settings.map((setting) => {
      if (isButton(setting.name)) return { ...setting, candidates };
      return applies(setting.name, values) ? setting : { ...setting, hidden: true };
    });
  }

  start(settings: SettingValues): Mcs51Machine {
    const wiring = wiringOf(settings, PARTS);
    const board = new Mcs51Board(this.#roms, wiring, undefined, (address) =>
      lineAt(this.#debugInfo(), address),
    );
    const notice = this.#missingDisplay(hasScreen(wiring));
    if (notice) board.log.addOnce('display', () => notice);
    for (const part of missingParts(this.#activity, this.#named, partPins(wiring))) {
      board.warnings.add(
        part.message,
        () => part,
        () => part,
      );
    }
    return new Mcs51Machine(board, controlsOf(wiring.keys, String(settings.key_names)));
  }

  files(_settings: SettingValues, fixed = false): string[] {
    if (fixed) return [this.#path];
    const debug = findDebugFiles(this.#folder, this.#path);
    const forDebugger = debug ? [debug.path, ...debug.sources.values()] : [];
    return [...new Set([this.#path, ...this.#named.files.map(({ path }) => path), ...forDebugger])];
  }

  debugTargets(): ReturnType<Debuggable['debugTargets']> {
    return mcs51Targets(this.#roms.code, this.#debugInfo);
  }

  /** Why there is no picture, or not all of it. */
  #missingDisplay(hasScreen: boolean): Diagnostic | undefined {
    const { lcds, hasTft } = this.#activity;
    const file = this.#path;
    const controllers = oneOf(CONTROLLERS.map(({ name }) => name));
    if (hasTft) {
      return {
        severity: 'warning',
        file,
        message:
          'This firmware drives a colour TFT, such as an ST7735 or ILI9341. Dotcade cannot show one.',
        remedy: `If it is a one-colour LCD after all, set display to ${controllers}.`,
      };
    }
    if (hasScreen || lcds.length > 0) return undefined;
    return {
      severity: 'info',
      file,
      message: 'No display was found on the ports, so the firmware runs with none.',
      remedy: `If it has an LCD, set its pins, and set display to ${controllers}. For LEDs, set leds and their lines.`,
    };
  }
}

function isButton(name: string): boolean {
  return BUTTONS.some((button) => button === name);
}

/** A key that the user has put on a button leaves the button that it was found for. */
function withoutTaken(pad: Detections, settings: readonly SettingInForce[]): Detections {
  const linesOf = (value: unknown): number => maskOf(parseLines(String(value)));
  const taken = settings
    .filter(({ name, source }) => source === 'user' && isButton(name))
    .map(({ value }) => linesOf(value));
  return Object.fromEntries(
    Object.entries(pad).filter(
      ([name, { value }]) => !isButton(name) || !taken.includes(linesOf(value)),
    ),
  );
}
