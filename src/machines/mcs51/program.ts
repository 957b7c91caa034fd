import { type Diagnostic, LoadError, oneOf } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { BUTTONS } from '../../core/input.ts';
import type { Program } from '../../core/program.ts';
import {
  type Choices,
  type Detected,
  type Detections,
  resolveSettings,
  type SettingInForce,
  type SettingValues,
  valuesOf,
  withDetected,
} from '../../core/settings.ts';
import type { Debuggable } from '../../debug/target.ts';
import { loadWideFont } from '../../devices/displays/st7920-font.ts';
import { Mcs51Board, type Roms } from './board/board.ts';
import { controlsOf } from './board/controls.ts';
import { maskOf, NONE, parseLines, switchName } from './board/pins.ts';
import {
  BUSES,
  type BusName,
  type DisplayName,
  type Mcs51Wiring,
  wiringOf,
} from './board/wiring.ts';
import { MODELS, type ModelName } from './cpu/models.ts';
import { mcs51Targets } from './debug/target.ts';
import { findDebugFiles } from './debug-files.ts';
import { findChip } from './detect/chip.ts';
import { type Activity, findDisplay, isModelled, watchActivity } from './detect/display.ts';
import { findPad } from './detect/pad.ts';
import { HEX_FILE, readSource, type SourceHints } from './detect/source.ts';
import { readHex } from './hex.ts';
import { Mcs51Machine } from './machine.ts';
import { applies, SETTINGS } from './settings.ts';

/** Loads the HEX file `entry`, or the folder's only one, and finds its board's wiring. */
export async function loadFirmware(folder: Folder, entry?: string): Promise<Program> {
  const path = entry ?? onlyHexFile(folder);
  const bytes = folder.read(path);
  if (!bytes)
    throw new LoadError([{ severity: 'error', file: path, message: 'There is no such file.' }]);
  const code = readHex(path, bytes);
  const activity = watchActivity(code);
  const named = readSource(folder, path, activity);
  // It is loaded before any machine starts, and only where an ST7920 is found or may be chosen.
  const isOther = /ks0108|ssd1306/.test(activity.candidate?.controller ?? '');
  const isPortless = !activity.candidate && activity.driven === 0;
  const wideFont = isOther || isPortless ? undefined : await loadWideFont();
  return new Firmware(folder, path, { code, wideFont }, activity, named);
}

function onlyHexFile(folder: Folder): string {
  const paths = folder.paths().filter((path) => HEX_FILE.test(path));
  // SDCC's .ihx is often packed into a .hex of the same name.
  const distinct = new Set(paths.map((path) => path.replace(HEX_FILE, '')));
  if (distinct.size === 1) return paths[0];
  const remedy = `Open one of them, such as ${oneOf(paths.slice(0, 3))}.`;
  throw new LoadError([
    { severity: 'error', message: `There are ${paths.length} HEX files here.`, remedy },
  ]);
}

class Firmware implements Program, Debuggable {
  readonly title: string;
  readonly neverEnds = true;
  readonly #folder: Folder;
  readonly #path: string;
  readonly #roms: Roms;
  readonly #activity: Activity;
  readonly #named: SourceHints;
  readonly #found: Detections;
  /** Keys are found on a board with its display, so they are found again if that changes. */
  readonly #pads = new Map<string, Detections>();

  constructor(folder: Folder, path: string, roms: Roms, activity: Activity, named: SourceHints) {
    this.title = path.replace(/^.*\//, '').replace(HEX_FILE, '');
    this.#folder = folder;
    this.#path = path;
    this.#roms = roms;
    this.#activity = activity;
    this.#named = named;
    this.#found = { ...findDisplay(activity, named), ...findChip(activity, named.files) };
  }

  settings(choices: Choices): SettingInForce[] {
    const resolve = (detections: Detections): SettingInForce[] =>
      resolveSettings(withDetected(SETTINGS, detections), choices);
    const found = { ...this.#found, ...implied(valuesOf(resolve(this.#found))) };
    const board = resolve(found);
    const wiring = wiringOf(valuesOf(board));
    const isFixed = board.every(({ source }) => source === 'user');
    const pad = isFixed ? {} : withoutTaken(this.#padFor(wiring), board);
    const settings = resolve({ ...found, ...pad });
    const values = valuesOf(settings);
    const candidates = [...new Set(wiringOf(values).keys.map(({ lines }) => switchName(lines)))];
    return settings.map((setting) => {
      if (isButton(setting.name)) return { ...setting, candidates };
      const isUsed = applies(setting.name, values.display as DisplayName, values.bus as BusName);
      return isUsed ? setting : { ...setting, hidden: true };
    });
  }

  start(settings: SettingValues): Mcs51Machine {
    const wiring = wiringOf(settings);
    const board = new Mcs51Board(this.#roms, wiring);
    const notice = wiring.display ? undefined : this.#noDisplay();
    if (notice) board.log.addOnce('display', () => notice);
    return new Mcs51Machine(board, controlsOf(wiring.keys, String(settings.key_names)));
  }

  files(_settings: SettingValues, fixed = false): string[] {
    if (fixed) return [this.#path];
    const debug = findDebugFiles(this.#folder, this.#path);
    const forDebugger = debug ? [debug.path, ...debug.sources.values()] : [];
    return [...new Set([this.#path, ...this.#named.files.map(({ path }) => path), ...forDebugger])];
  }

  debugTargets(): ReturnType<Debuggable['debugTargets']> {
    return mcs51Targets(this.#roms.code, this.#folder, this.#path);
  }

  #padFor({ chip, display, pullUps }: Mcs51Wiring): Detections {
    const bare = {
      chip: { model: chip.model },
      display,
      pullUps,
      keys: [],
      interrupt: NONE,
      buzzer: NONE,
    };
    const id = JSON.stringify(bare);
    const pad = this.#pads.get(id) ?? findPad(this.#roms, bare, this.#activity.scan, this.#named);
    this.#pads.set(id, pad);
    return pad;
  }

  /** Why there is no picture. */
  #noDisplay(): Diagnostic | undefined {
    const { candidate } = this.#activity;
    const file = this.#path;
    const modelled = 'Dotcade has the KS0108, the ST7920 and the SSD1306.';
    if (candidate && !isModelled(candidate)) {
      return {
        severity: 'warning',
        file,
        message: `This firmware drives ${candidate.controller}, so it runs with no display.`,
        remedy: `${modelled} If yours is one of them, set display.`,
      };
    }
    if (candidate) return undefined;
    return {
      severity: 'info',
      file,
      message: 'No display was found on the ports, so the firmware runs with none.',
      remedy: `${modelled} If it has one of them, set display and its pins.`,
    };
  }
}

/** The defaults that follow from the chip and the display in force. */
function implied({ chip, display, bus }: SettingValues): Detections {
  const found: Record<string, Detected> = {};
  const { clocksPerCycle } = MODELS[chip as ModelName];
  if (clocksPerCycle !== 12)
    found.clocks = { value: clocksPerCycle, evidence: `near the ${chip}'s speed` };
  const buses: readonly string[] | undefined = BUSES[display as DisplayName];
  if (buses && !buses.includes(String(bus))) {
    found.bus = { value: buses[0], evidence: `usual for the ${display}` };
  }
  return found;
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
