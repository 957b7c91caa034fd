import { type Diagnostic, refuse, UsageError } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { BUTTONS } from '../../core/input.ts';
import type { FolderProgram } from '../../core/program.ts';
import {
  type Choices,
  resolveSettings,
  type SettingInForce,
  type SettingValues,
  valuesOf,
  withDetected,
} from '../../core/settings.ts';
import type { Debuggable } from '../../debug/target.ts';
import { hex } from '../../devices/pi/peripheral.ts';
import { CodeCache } from '../../engine/index.ts';
import { MODELS, modelsFor } from './board/models.ts';
import { type PiWiring, pinName, wiringOf } from './board/wiring.ts';
import { piTargets } from './debug/target.ts';
import { PiDetector } from './detect/index.ts';
import { findImage, stubWarning } from './find-image.ts';
import type { PiImage } from './image.ts';
import { PiMachine } from './machine.ts';
import { SETTINGS } from './settings.ts';

/** Loads the image or ELF file `entry`, or else the folder's image. */
export function loadPi(folder: Folder, entry?: string): PiProgram {
  return new PiProgram(folder, findImage(folder, entry));
}

export class PiProgram implements FolderProgram, Debuggable {
  readonly title: string;
  readonly neverEnds = true;
  readonly instructionLimit = 10_000_000_000;
  readonly image: PiImage;
  readonly #folder: Folder;
  readonly #detector: PiDetector;
  readonly #stubWarning: Diagnostic | undefined;
  /** Machines share compiled code only if they have the same board, and the image in the same place. */
  readonly #codeCaches = new Map<string, CodeCache>();

  constructor(folder: Folder, image: PiImage) {
    this.title = image.path.replace(/^.*\//, '');
    this.image = image;
    this.#folder = folder;
    this.#stubWarning = stubWarning(folder, image);
    this.#detector = new PiDetector(folder, image, (settings) => this.start(settings, 1));
  }

  settings(choices: Choices): SettingInForce[] {
    const given = resolveSettings(SETTINGS, choices).filter(({ source }) => source === 'user');
    // A replay gives every setting, so it needs no trial run.
    const detected = given.length < SETTINGS.length ? this.#detector.detect(valuesOf(given)) : {};
    const settings = resolveSettings(withDetected(SETTINGS, detected), choices);
    const wiring = wiringOf(valuesOf(settings));
    checkPins(wiring);
    const candidates = wiring.buttons.map(({ pin }) => pinName(pin));
    const isUnused = (name: string): boolean => name === 'pressed' || isButton(name);
    const playsOnPins = wiring.pad !== null || candidates.length > 0;
    return settings.map((setting) => {
      if (setting.name === 'enter') {
        return { ...setting, hidden: playsOnPins && setting.source !== 'user' };
      }
      if (candidates.length === 0 && isUnused(setting.name)) return { ...setting, hidden: true };
      return isButton(setting.name) ? { ...setting, candidates } : setting;
    });
  }

  start(settings: SettingValues, seed: number): PiMachine {
    const wiring = wiringOf(settings);
    const { path, bytes, cpu } = this.image;
    if (!modelsFor(cpu).some((name) => MODELS[name] === wiring.model)) {
      throw new UsageError(
        `A ${wiring.model.title} cannot run a 64-bit image. Set board to pi3 or pi4.`,
      );
    }
    if (wiring.loadAddress + bytes.length > wiring.model.gpuMemory.start) {
      refuse(path, `The image does not fit in RAM at ${hex(wiring.loadAddress)}.`);
    }
    const key = `${wiring.model.title} ${wiring.loadAddress}`;
    const codeCache = this.#codeCaches.get(key) ?? new CodeCache();
    this.#codeCaches.set(key, codeCache);
    const machine = new PiMachine(this.image, wiring, seed, { codeCache });
    if (this.#stubWarning) machine.execution.log.add(this.#stubWarning);
    return machine;
  }

  files(_settings: SettingValues, fixed = false): string[] {
    const { path, elf } = this.image;
    if (fixed) return [path];
    const forDebugger = elf ? [elf.path, ...elf.sources.values()] : [];
    return [...new Set([path, ...this.#detector.files, ...forDebugger])];
  }

  debugTargets(): ReturnType<Debuggable['debugTargets']> {
    return piTargets(this.#folder);
  }
}

function isButton(name: string): boolean {
  return BUTTONS.some((button) => button === name);
}

function checkPins({ pad, buttons }: PiWiring): void {
  const pins = [...Object.values(pad ?? {}), ...buttons.map(({ pin }) => pin)];
  const twice = pins.find((pin, index) => pins.indexOf(pin) !== index);
  if (twice === undefined) return;
  throw new UsageError(`GPIO ${twice} has two things wired to it. Change pad or buttons.`);
}
