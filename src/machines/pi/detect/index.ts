/** Works out an image's settings, from the files beside it and from trial runs. */
import type { Folder } from '../../../core/files.ts';
import { BUTTONS } from '../../../core/input.ts';
import {
  type Detected,
  type Detections,
  resolveSettings,
  type SettingValues,
  valuesOf,
} from '../../../core/settings.ts';
import { hex } from '../../../devices/pi/peripheral.ts';
import { modelsFor, modelWithDeviceAt } from '../board/models.ts';
import type { PiImage } from '../image.ts';
import type { PiMachine } from '../machine.ts';
import { addressText, SETTINGS } from '../settings.ts';
import { findConfig, readConfig } from './config.ts';
import { findInput } from './input.ts';
import { suspectLoadAddress } from './load-address.ts';
import { findSpeed } from './speed.ts';
import { PiTrial, TRIAL_SPEED } from './trial.ts';

/** The settings that a trial depends on. */
const TRIAL_SETTINGS = ['board', 'load_address'];
const DEFAULTS = valuesOf(resolveSettings(SETTINGS, {}));

export class PiDetector {
  /** The files that it reads, besides the image. */
  readonly files: readonly string[];
  readonly #stated: Detections;
  /** What a 32-bit image has in place of the settings' own defaults. */
  readonly #usual: Detections = {};
  readonly #start: (settings: SettingValues) => PiMachine;
  readonly #found = new Map<string, Detections>();

  constructor(folder: Folder, image: PiImage, start: (settings: SettingValues) => PiMachine) {
    const config = findConfig(folder, image.path);
    const { elf } = image;
    const linked = elf && { value: addressText(elf.address), evidence: `from ${elf.path}` };
    this.files = config ? [config] : [];
    this.#stated = {
      ...(config && readConfig(folder, config)),
      ...(linked && { load_address: linked }),
    };
    if (image.cpu.pointerBytes === 4) {
      const evidence = 'usual for a 32-bit image';
      this.#usual = {
        board: { value: modelsFor(image.cpu)[0], evidence },
        load_address: { value: addressText(image.cpu.loadAddress), evidence },
      };
    }
    this.#start = start;
  }

  /** `given` has the user's own choices. */
  detect(given: SettingValues): Detections {
    const fixed = Object.entries(given).filter(([name]) => TRIAL_SETTINGS.includes(name));
    const key = JSON.stringify(fixed);
    const found = this.#found.get(key) ?? this.#detect(Object.fromEntries(fixed));
    this.#found.set(key, found);
    return withoutOverruled(found, given);
  }

  #detect(fixed: SettingValues): Detections {
    const found: Record<string, Detected> = { ...this.#stated };
    const trials: PiTrial[] = [];
    const run = (): PiTrial => {
      const values = Object.entries({ ...this.#usual, ...found }).map(([name, { value }]) => [
        name,
        value,
      ]);
      const settings = { ...DEFAULTS, ...Object.fromEntries(values), ...fixed, speed: TRIAL_SPEED };
      const isBoardKnown = Boolean(fixed.board || found.board);
      const trial = new PiTrial(this.#start(settings), isBoardKnown);
      trials.push(trial);
      const other = isBoardKnown ? undefined : otherBoard(trial);
      if (!other) return trial;
      found.board = other;
      return run();
    };
    let trial = run();
    const suspect =
      fixed.load_address || found.load_address ? undefined : suspectLoadAddress(trial);
    if (suspect) {
      found.load_address = suspect;
      const moved = run();
      if (suspectLoadAddress(moved)) delete found.load_address;
      else trial = moved;
    }
    if (trial.firstAccess !== undefined) {
      found.board ??= {
        value: modelsFor(trial.machine.image.cpu)[0],
        evidence: `it uses ${hex(trial.firstAccess)}`,
      };
    }
    const picture = findPicture(trial);
    const input = findInput(trial);
    const speed = findSpeed(trial, input);
    for (const { machine } of trials) machine.dispose();
    return { ...this.#usual, ...picture, speed, ...input, ...found };
  }
}

function otherBoard({ machine, foreignAccess }: PiTrial): Detected | undefined {
  const fault = machine.execution.faults.first;
  const address = foreignAccess ?? (fault?.kind === 'unmapped' ? fault.address : undefined);
  const board = address && modelWithDeviceAt(machine.image.cpu, address);
  return board ? { value: board, evidence: `it uses ${hex(address)}` } : undefined;
}

function findPicture({ machine }: PiTrial): Detections {
  const { layout, askedOrder } = machine.board.video;
  if (!layout) return {};
  const value = `${layout.width}x${layout.height}`;
  const isOld = machine.wiring.loadAddress === 0 && askedOrder === null && layout.bitsPerDot > 16;
  const evidence = 'usual for an image at 0 that asks for no order';
  return {
    monitor: { value, evidence: 'the size that the program asks for' },
    ...(isOld && { pixel_order: { value: 'rgb', evidence } }),
  };
}

/** Pins that the user has wired replace all that were found. */
function withoutOverruled(found: Detections, given: SettingValues): Detections {
  const pinsIn = (value: unknown): string[] => String(value ?? '').match(/\d+/g) ?? [];
  const isBinding = (name: string): boolean => BUTTONS.some((button) => button === name);
  const bound = Object.keys(given)
    .filter(isBinding)
    .flatMap((name) => pinsIn(given[name]));
  const [hasPad, hasButtons] = [given.pad, given.buttons].map((value) => pinsIn(value).length > 0);
  return Object.fromEntries(
    Object.entries(found).filter(([name, { value }]) => {
      if (name === 'pad') return !hasButtons && bound.length === 0;
      if (name === 'buttons') return !hasPad;
      if (!isBinding(name)) return true;
      const [pin] = pinsIn(value);
      const isWired = given.buttons === undefined || pinsIn(given.buttons).includes(pin);
      return !hasPad && isWired && !bound.includes(pin);
    }),
  );
}
