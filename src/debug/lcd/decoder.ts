import type { LcdTap } from '../../devices/lcd-tap.ts';
import type { BusEvent, Display, DisplayWatcher } from '../probe.ts';

export const WIDTH = 128;
export const HEIGHT = 64;

/** What the debugger knows of one kind of LCD. All but `dot` are asked before the module acts. */
export interface Decoder {
  /** With `lit`, as if the display were switched on. */
  dot(x: number, y: number, lit: boolean): number;
  /** The dots that the next byte of data covers, or null where it may change any. */
  covered(chips: number): number[] | null;
  /** It differs whenever a command has changed how memory is shown. */
  look(): string | number;
  /** For a command whose effect `look` could not otherwise tell. */
  commanded?(byte: number): void;
  /** Where the next byte of data goes, or comes from. */
  place(chips: number): string;
  command(byte: number): string;
  /** What else a byte of data means, such as its character. */
  meaning?(byte: number): string;
  /** It has a left and a right controller. */
  readonly halved?: boolean;
}

/** Where an LCD hangs. */
export interface Socket {
  setTap(tap: LcdTap | null): void;
  /** The start and the address of the instruction that is running. */
  cause(): Pick<BusEvent, 'tick' | 'address'>;
}

export function hexByte(byte: number): string {
  return `0x${byte.toString(16).toUpperCase().padStart(2, '0')}`;
}

export function onOrOff(bit: number): string {
  return bit ? 'on' : 'off';
}

export function lcdDisplay(decoder: Decoder, socket: Socket): Display {
  return {
    width: WIDTH,
    size: WIDTH * HEIGHT,
    takesCommands: true,
    dot: (dot) => decoder.dot(dot % WIDTH, dot >> 7, false),
    draft: (dot) => decoder.dot(dot % WIDTH, dot >> 7, true),
    watch(watcher) {
      socket.setTap(tapFor(decoder, socket, watcher));
      return () => socket.setTap(null);
    },
  };
}

function tapFor(decoder: Decoder, socket: Socket, watcher: DisplayWatcher): LcdTap {
  let covered: readonly number[] | null = [];
  let look = decoder.look();
  return {
    before(kind, byte, chips) {
      covered =
        kind === 'write' && (watcher.wrote || watcher.refreshed) ? decoder.covered(chips) : [];
      if (kind === 'command') decoder.commanded?.(byte);
      if (!watcher.transferred) return;
      const chip = decoder.halved ? ['neither', 'left', 'right', 'both'][chips] : '';
      const words = {
        command: () => decoder.command(byte),
        write: () => `Write ${decoder.meaning?.(byte) ?? hexByte(byte)} to ${decoder.place(chips)}`,
        read: () => `Read ${hexByte(byte)}, with the address at ${decoder.place(chips)}`,
        reset: () => 'Reset, which switches the display off',
      };
      watcher.transferred({ ...socket.cause(), kind, byte, chip, text: words[kind]() });
    },
    after() {
      const [{ tick }, before] = [socket.cause(), look];
      look = decoder.look();
      for (const dot of covered ?? []) watcher.wrote?.(tick, dot);
      if (!covered || look !== before) watcher.refreshed?.(tick);
    },
  };
}
