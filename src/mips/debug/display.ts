/** Which stores reach which dots, on each of the displays. */
import type { Display, DisplayWatcher } from '../../debug/probe.ts';
import { together } from '../../debug/run.ts';
import { EIGHT_COLOURS } from '../../devices/byte-panel.ts';
import { LED_BYTES, LED_OFFSET, LED_SIZE } from '../../devices/led-panel.ts';
import { TILE_DISPLAY_SIZE } from '../../devices/tile-display.ts';
import { TRANSMIT_DATA } from '../../devices/transmitter.ts';
import type { Wiring } from '../boards/index.ts';
import type { BitmapBoard, TextBoard } from '../boards/keyboard-board.ts';
import { cellOf, dotsOf, TEXT_HEIGHT, TEXT_WIDTH } from '../boards/text-screen.ts';
import { SYNC, type TileBoard } from '../boards/tile-board.ts';
import type { Range } from '../layout.ts';
import type { MipsMachine } from '../machine.ts';

const LEDS = LED_SIZE * LED_SIZE;

export function displayOf(machine: MipsMachine, wiring: Wiring): Display | null {
  const displays = {
    none: () => null,
    bitmap: () => bitmap(machine, wiring),
    text: () => text(machine),
    'led-2bit': () => packedLeds(machine),
    'led-byte': () => byteLeds(machine),
    'led-framed': () => framedLeds(machine),
    'led-128': () => tiles(machine),
  };
  return displays[wiring.display]();
}

/** Hears of the stores to some offsets from a base, by default the device page's. */
function onStore(
  machine: MipsMachine,
  [from, to]: readonly [number, number],
  hear: (offset: number, size: number, tick: number) => void,
  base = machine.image.layout.devices.start,
): () => void {
  const ranges: Range[] = [{ start: base + from, end: base + to }];
  return machine.watch({ ranges, store: (at, size) => void hear(at - base, size, machine.now) });
}

function pageOf({ memory, image }: MipsMachine): Uint8Array {
  return memory.view(image.layout.devices.start, LED_OFFSET + LEDS);
}

function wroteAll({ wrote }: DisplayWatcher, tick: number, first: number, end: number): void {
  for (let dot = Math.max(0, first); dot < Math.min(end, LEDS); dot++) wrote?.(tick, dot);
}

function bitmap(machine: MipsMachine, { bitmap: { base, columns, rows } }: Wiring): Display {
  const { display } = machine.board as BitmapBoard;
  const size = columns * rows;
  return {
    width: columns,
    size,
    dot: (dot) => display.colourOf(dot),
    watch: ({ only, wrote }) =>
      onStore(
        machine,
        only === undefined ? [0, 4 * size] : [4 * only, 4 * only + 4],
        (offset, _size, tick) => wrote?.(tick, offset >> 2),
        base,
      ),
  };
}

function packedLeds(machine: MipsMachine): Display {
  const page = pageOf(machine);
  return {
    width: LED_SIZE,
    size: LEDS,
    dot: (dot) => (page[LED_OFFSET + (dot >> 2)] >> (6 - 2 * (dot & 3))) & 3,
    watch: (watcher) => {
      const first = LED_OFFSET + ((watcher.only ?? 0) >> 2);
      const bytes = watcher.only === undefined ? LED_BYTES : 1;
      return onStore(machine, [first, first + bytes], (offset, size, tick) =>
        wroteAll(watcher, tick, 4 * (offset - LED_OFFSET), 4 * (offset - LED_OFFSET + size)),
      );
    },
  };
}

/** A code that is no colour repeats the one before, so a store can reach the dots after its own. */
function byteLeds(machine: MipsMachine): Display {
  const leds = pageOf(machine).subarray(LED_OFFSET);
  const repeats = (dot: number): boolean => leds[dot] >= EIGHT_COLOURS.length;
  return {
    width: LED_SIZE,
    size: LEDS,
    dot(dot) {
      let source = dot;
      while (repeats(source)) source--;
      return leds[source] ?? 0;
    },
    watch: (watcher) =>
      onStore(
        machine,
        [LED_OFFSET, LED_OFFSET + (watcher.only ?? LEDS - 1) + 1],
        (at, size, tick) => {
          let end = at - LED_OFFSET + size;
          while (repeats(end)) end++;
          wroteAll(watcher, tick, at - LED_OFFSET, end);
        },
      ),
  };
}

function framedLeds(machine: MipsMachine): Display {
  const leds = pageOf(machine).subarray(LED_OFFSET);
  const { pixels, palette } = machine.screen() ?? { pixels: [], palette: [] };
  const mask = (palette?.length ?? 0) - 1;
  return {
    width: LED_SIZE,
    size: LEDS,
    framed: true,
    dot: (dot) => pixels[dot],
    draft: (dot) => leds[dot] & mask,
    watch(watcher) {
      const { only, wrote, refreshed } = watcher;
      const first = LED_OFFSET + (only ?? 0);
      const length = !wrote ? 0 : only === undefined ? LEDS : 1;
      return together(
        onStore(machine, [0, 1], (_offset, _size, tick) => refreshed?.(tick)),
        length === 0
          ? undefined
          : onStore(machine, [first, first + length], (offset, size, tick) =>
              wroteAll(watcher, tick, offset - LED_OFFSET, offset - LED_OFFSET + size),
            ),
      );
    },
  };
}

function tiles(machine: MipsMachine): Display {
  const { display } = machine.board as TileBoard;
  const { start, end } = machine.image.layout.devices;
  return {
    width: TILE_DISPLAY_SIZE,
    size: TILE_DISPLAY_SIZE ** 2,
    framed: true,
    dot: (dot) => display.colourOf(dot),
    draft: (dot) => display.preview(dot),
    watch: ({ wrote, refreshed }) =>
      onStore(machine, wrote ? [0, end - start] : [SYNC, SYNC + 4], (offset, size, tick) => {
        if (offset === SYNC && size === 4) refreshed?.(tick);
        else if (display.dotAt(offset) < 0) wrote?.(tick, -1);
        else for (let i = 0; i < size; i++) wrote?.(tick, display.dotAt(offset + i));
      }),
  };
}

function text(machine: MipsMachine): Display {
  const screen = (machine.board as TextBoard).text;
  return {
    width: TEXT_WIDTH,
    size: TEXT_WIDTH * TEXT_HEIGHT,
    dot: (dot) => screen.colourOf(dot),
    watch({ only, wrote }) {
      const { cells } = screen.display;
      const [from, to] = only === undefined ? [0, cells.length] : [cellOf(only), cellOf(only) + 1];
      const seen = cells.slice();
      // One character may scroll or clear all the others.
      return onStore(machine, [TRANSMIT_DATA, TRANSMIT_DATA + 1], (_offset, _size, tick) => {
        for (let cell = from; cell < to; cell++) {
          if (cells[cell] === seen[cell]) continue;
          seen[cell] = cells[cell];
          for (const dot of dotsOf(cell)) wrote?.(tick, dot);
        }
      });
    },
  };
}
