/** The debugger's view of each MIPS display. The devices say where their dots lie in memory. */
import { memoryDisplay, type VideoMemory } from '../../../debug/memory-display.ts';
import { combineUnwatches } from '../../../debug/run.ts';
import type { TargetDisplay } from '../../../debug/target.ts';
import type { PixelLayout } from '../../../devices/displays/pixel-layout.ts';
import { TILE_DISPLAY_SIZE } from '../../../devices/displays/tile-display.ts';
import { TRANSMIT_DATA } from '../../../devices/displays/transmitter.ts';
import { FRAME, type FramedBoard } from '../board/framed-board.ts';
import type { MipsWiring } from '../board/index.ts';
import type { BitmapBoard, TextBoard } from '../board/keyboard-board.ts';
import type { KeypadBoard } from '../board/keypad-board.ts';
import { dotsOf, TEXT_HEIGHT, TEXT_WIDTH } from '../board/text-screen.ts';
import { SYNC, type TileBoard } from '../board/tile-board.ts';
import type { MipsMachine } from '../machine.ts';
import { SPACE } from './memory.ts';

/**
 * How long without drawing ends a frame. It counts instructions, because the work between two
 * stores does not depend on the clock setting.
 */
const QUIET_TICKS = 8000;

export function displayOf(machine: MipsMachine, wiring: MipsWiring): TargetDisplay | null {
  const { board, image } = machine;
  const page = image.layout.devices.start;
  const displays = {
    none: () => null,
    // The bitmap's mode never changes, so any constant stands for it.
    bitmap: () => mapped(machine, (board as BitmapBoard).display, wiring.bitmap.base, () => null),
    text: () => text(machine, page),
    'led-2bit': () => mapped(machine, (board as KeypadBoard).panel, page),
    'led-byte': () => byteLeds(machine, page),
    'led-framed': () => framedLeds(machine, page),
    'led-128': () => tiles(machine, page),
  };
  return displays[wiring.display]();
}

function storeWatcher(machine: MipsMachine): VideoMemory['watchStores'] {
  return (start, length, onStore) =>
    machine.watch({
      ranges: [{ start, end: start + length }],
      store: (address, size) => onStore(address, size, machine.now),
    });
}

/** `base` is the address of the memory that the device was given. */
function mapped(
  machine: MipsMachine,
  device: { readonly layout: PixelLayout; colourOf(dot: number): number },
  base: number,
  mode?: () => unknown,
): TargetDisplay {
  const layout = { ...device.layout, start: base + device.layout.start };
  const memory: VideoMemory = {
    space: SPACE,
    layout: () => layout,
    mode,
    colourOf: (dot) => device.colourOf(dot),
    view: (address, length) => machine.memory.view(address, length),
    versionOf: (view) => machine.memory.versionOf(view),
    watchStores: storeWatcher(machine),
  };
  return memoryDisplay(memory, QUIET_TICKS);
}

/** An LED may repeat the colour of the one before it, so a store to any earlier LED can change it. */
function byteLeds(machine: MipsMachine, page: number): TargetDisplay {
  const { panel } = machine.board as KeypadBoard;
  const display = mapped(machine, panel, page);
  return {
    ...display,
    // The size is read through getters of the prototype, which a spread leaves out.
    width: display.width,
    height: display.height,
    watch(watcher) {
      const { only, wrote } = watcher;
      if (!only || !wrote) return display.watch(watcher);
      const { start, pitch } = panel.layout;
      return storeWatcher(machine)(page + start, only.y * pitch + only.x + 1, (_at, _size, tick) =>
        wrote(tick, only.x, only.y),
      );
    },
  };
}

function framedLeds(machine: MipsMachine, page: number): TargetDisplay {
  const { panel } = machine.board as FramedBoard;
  const draft = mapped(
    machine,
    { layout: panel.layout, colourOf: (dot) => panel.preview(dot) },
    page,
  );
  const { width, height, pixels } = panel.screen();
  return {
    width,
    height,
    quietTicks: QUIET_TICKS,
    framed: true,
    colourAt: (x, y) => pixels[y * width + x],
    draftAt: draft.colourAt,
    watch: (watcher) =>
      combineUnwatches(
        draft.watch(watcher),
        storeWatcher(machine)(page + FRAME, 1, (_at, _size, tick) => watcher.refreshed?.(tick)),
      ),
  };
}

function tiles(machine: MipsMachine, page: number): TargetDisplay {
  const { display } = machine.board as TileBoard;
  const size = TILE_DISPLAY_SIZE;
  return {
    width: size,
    height: size,
    quietTicks: QUIET_TICKS,
    framed: true,
    colourAt: (x, y) => display.colourOf(y * size + x),
    draftAt: (x, y) => display.preview(y * size + x),
    watch({ only, drew, wrote, refreshed }) {
      const { end } = machine.image.layout.devices;
      const [start, length] = drew || wrote ? [page, end - page] : [page + SYNC, 4];
      return storeWatcher(machine)(start, length, (address, bytes, tick) => {
        if (address === page + SYNC) return bytes === 4 && refreshed?.(tick);
        for (let i = 0; wrote && i < bytes; i++) {
          const dot = display.dotAt(address - page + i);
          if (dot >= 0 && (!only || dot === only.y * size + only.x)) {
            wrote(tick, dot % size, Math.floor(dot / size));
          }
          // A store to a sprite, a tile or a register may change any dot.
          else if (dot < 0 && only && i === 0) wrote(tick, only.x, only.y);
        }
        return drew?.(tick);
      });
    },
  };
}

function text(machine: MipsMachine, page: number): TargetDisplay {
  const screen = (machine.board as TextBoard).text;
  const { cells } = screen.display;
  return {
    width: TEXT_WIDTH,
    height: TEXT_HEIGHT,
    quietTicks: QUIET_TICKS,
    colourAt: (x, y) => screen.colourOf(y * TEXT_WIDTH + x),
    videoMemory: () => cells,
    watch({ only, drew, wrote }) {
      const seen = cells.slice();
      // One character may scroll or clear all the others.
      return storeWatcher(machine)(page + TRANSMIT_DATA, 1, (_at, _size, tick) => {
        if (only) wrote?.(tick, only.x, only.y);
        for (let cell = 0; wrote && !only && cell < cells.length; cell++) {
          if (cells[cell] === seen[cell]) continue;
          seen[cell] = cells[cell];
          for (const dot of dotsOf(cell))
            wrote(tick, dot % TEXT_WIDTH, Math.floor(dot / TEXT_WIDTH));
        }
        return drew?.(tick);
      });
    },
  };
}
