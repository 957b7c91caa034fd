/**
 * This folder lets the debugger see into LCD controllers. Each controller has an `LcdDecoder`,
 * which names its commands and says which bytes a dot shows. This file makes a debug target's
 * display from one.
 */
import type { Screen } from '../../core/screen.ts';
import type { DotSource } from '../../devices/displays/dot-screen.ts';
import { shareHook } from '../share-hook.ts';
import type { BusEvent, DisplayWatcher, TargetDisplay } from '../target.ts';

/**
 * What the debugger knows of one kind of LCD. Geometry is the device's own. The methods about the
 * next byte are called before the controller acts on that byte.
 */
export interface LcdDecoder {
  readonly width: number;
  readonly height: number;
  colourAt(x: number, y: number, asIfOn: boolean): number;
  /** The addresses in the controller's memory that a dot shows. */
  addressesAt(x: number, y: number): readonly number[];
  /** A value that differs whenever `addressesAt` would, as after a scroll. */
  mapping(): string | number;
  /** The addresses that the next byte of data goes to. */
  nextAddresses(chips: number): readonly number[];
  /** Those that a command writes to, for a controller with such commands. */
  addressesWrittenBy?(command: number): readonly number[] | undefined;
  /** Describes the place that the next byte of data goes to. */
  place(chips: number): string;
  command(byte: number): string;
  /** What else a byte of data means, such as its character. */
  meaning?(byte: number): string;
  /** The module has a left and a right controller. */
  readonly hasTwoChips?: boolean;
}

/** Observes the bytes that reach an LCD module, without changing them. */
export interface LcdBusWatcher {
  /** Before the module acts. `chips` has a bit for each controller that is selected, left first. */
  before(kind: 'command' | 'write' | 'read' | 'reset', byte: number, chips: number): void;
  after(): void;
}

/** The bus that an LCD is wired to. */
export interface LcdBus {
  setWatcher(watcher: LcdBusWatcher | null): void;
  /** The start and the address of the instruction that is running. */
  cause(): Pick<BusEvent, 'tick' | 'address'>;
  /** Ends the run after that instruction, where the machine can. */
  pause?(): void;
}

type Dot = readonly [x: number, y: number];

/** The size and the colours of a device that has them in the usual form. */
export function dotsOf(
  device: DotSource & { screen(): Screen },
): Pick<LcdDecoder, 'width' | 'height' | 'colourAt'> {
  const { width, height } = device.screen();
  return {
    width,
    height,
    colourAt: (x, y, asIfOn) => (device.on || asIfOn ? device.dotAt(x, y) : 0),
  };
}

export function hexByte(byte: number): string {
  return `0x${byte.toString(16).toUpperCase().padStart(2, '0')}`;
}

export function onOrOff(bit: number): string {
  return bit ? 'on' : 'off';
}

export function lcdDisplay(decoder: LcdDecoder, bus: LcdBus, quietTicks: number): TargetDisplay {
  const addWatcher = shareHook<LcdBusWatcher>((watchers) =>
    bus.setWatcher(
      watchers && {
        before(kind, byte, chips) {
          for (const watcher of watchers) watcher.before(kind, byte, chips);
        },
        after() {
          for (const watcher of watchers) watcher.after();
        },
      },
    ),
  );
  const dotsAt = dotFinder(decoder);
  return {
    get width() {
      return decoder.width;
    },
    get height() {
      return decoder.height;
    },
    quietTicks,
    takesCommands: true,
    colourAt: (x, y) => decoder.colourAt(x, y, false),
    draftAt: (x, y) => decoder.colourAt(x, y, true),
    watch: (watcher) => addWatcher(busWatcherFor(decoder, bus, watcher, dotsAt)),
  };
}

/** Inverts `addressesAt`, so that no controller's geometry has to be written a second time. */
function dotFinder(decoder: LcdDecoder): (address: number) => readonly Dot[] {
  let mapping: string | number | undefined;
  let dots: Dot[][] = [];
  return (address) => {
    if (mapping !== decoder.mapping()) {
      [mapping, dots] = [decoder.mapping(), []];
      for (let y = 0; y < decoder.height; y++) {
        for (let x = 0; x < decoder.width; x++) {
          for (const each of decoder.addressesAt(x, y)) {
            dots[each] ??= [];
            dots[each].push([x, y]);
          }
        }
      }
    }
    return dots[address] ?? [];
  };
}

function busWatcherFor(
  decoder: LcdDecoder,
  bus: LcdBus,
  { only, drew, wrote, refreshed, transferred }: DisplayWatcher,
  dotsAt: (address: number) => readonly Dot[],
): LcdBusWatcher {
  let isWrite = false;
  let written: readonly Dot[] = only ? [[only.x, only.y]] : [];
  return {
    before(kind, byte, chips) {
      const byCommand = kind === 'command' ? decoder.addressesWrittenBy?.(byte) : undefined;
      isWrite = kind === 'write' || byCommand !== undefined;
      if (wrote && !only && isWrite) {
        written = (byCommand ?? decoder.nextAddresses(chips)).flatMap(dotsAt);
      }
      if (!transferred) return;
      const chip = decoder.hasTwoChips ? ['neither', 'left', 'right', 'both'][chips] : '';
      const words = {
        command: () => decoder.command(byte),
        write: () => `Write ${decoder.meaning?.(byte) ?? hexByte(byte)} to ${decoder.place(chips)}`,
        read: () => `Read ${hexByte(byte)}, with the address at ${decoder.place(chips)}`,
        reset: () => 'Reset, which switches the display off',
      };
      transferred({ ...bus.cause(), kind, byte, chip, text: words[kind]() });
    },
    after() {
      const { tick } = bus.cause();
      if (isWrite) for (const [x, y] of written) wrote?.(tick, x, y);
      // Even a read moves the address, and with it any cursor.
      const isRefreshPause = !isWrite && refreshed?.(tick) === true;
      if (drew?.(tick) === true || isRefreshPause) bus.pause?.();
    },
  };
}
