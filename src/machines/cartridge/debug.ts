import { diagnosticsOf } from '../../core/diagnostic.ts';
import type { Machine } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { SettingValues } from '../../core/settings.ts';
import { type LcdBusWatcher, lcdDisplay } from '../../debug/lcd/decoder.ts';
import { decodeKs0108 } from '../../debug/lcd/ks0108.ts';
import { PictureChanges } from '../../debug/picture-changes.ts';
import { shareHook } from '../../debug/share-hook.ts';
import type { BusEvent, DebugTarget, TargetDisplay } from '../../debug/target.ts';
import { CS1, E, type Ks0108, RS, RST, RW } from '../../devices/displays/ks0108.ts';
import type { LcdBoard, LcdPinHook } from './board/lcd-board.ts';
import type { CartridgeMachine } from './machine.ts';
import type { StartHooks } from './program.ts';

/** What a built-in cartridge's machine and a user's both have. */
type Cartridge = Pick<CartridgeMachine, 'screen' | 'lcd' | 'hookLcdPins' | 'afterEachPass'> &
  Machine;

interface StartsWithHooks {
  start(settings: SettingValues, seed: number, hooks: StartHooks): Machine;
}

/** A cartridge has no CPU to look into, and all of one pass of its loop happens on one tick. */
export function cartridgeTargets(
  program: StartsWithHooks,
  settings: SettingValues,
  seed: number,
): (machine: Machine) => DebugTarget {
  const prelude = (): BusEvent[] => preludeOf(program, settings, seed);
  return (machine) => {
    const cartridge = machine as Cartridge;
    const display = cartridge.lcd ? { ...onLcd(cartridge), prelude } : passByPass(cartridge);
    return { machine, idleUntil: 0, cpu: null, display };
  };
}

function onLcd(machine: Pick<Cartridge, 'now' | 'lcd' | 'hookLcdPins'>): TargetDisplay {
  const lcd = (): Ks0108 => machine.lcd as Ks0108;
  return lcdDisplay(
    decodeKs0108(lcd),
    {
      setWatcher: (watcher) => machine.hookLcdPins(watcher && transferDecoder(lcd, watcher)),
      cause: () => ({ tick: machine.now, address: null }),
    },
    0,
  );
}

/** Finds a KS0108's transfers in the changes of its pins, as a logic analyser would. */
function transferDecoder(currentLcd: () => Ks0108, watcher: LcdBusWatcher): LcdPinHook {
  return (pins, drive) => {
    const lcd = currentLcd();
    const before = lcd.pins;
    const fallen = before & ~pins;
    const isStatusRead = (before & (RS | RW)) === RW;
    if (!(fallen & RST || (fallen & E && !isStatusRead))) return drive();

    const chips = (before / CS1) & 3;
    if (fallen & RST) watcher.before('reset', 0, 3);
    else if (before & RW) watcher.before('read', lcd.bus & 0xff, chips);
    else watcher.before(before & RS ? 'write' : 'command', lcd.data, chips);
    drive();
    watcher.after();
  };
}

/** Starts the game again with its LCD watched, to see what it sends before time starts. */
function preludeOf(program: StartsWithHooks, settings: SettingValues, seed: number): BusEvent[] {
  const events: BusEvent[] = [];
  program.start(settings, seed, {
    connect(board) {
      const lcdBoard = board as LcdBoard;
      const hookLcdPins = lcdBoard.hookLcdPins.bind(lcdBoard);
      const display = onLcd({ now: 0, lcd: lcdBoard.lcd, hookLcdPins });
      display.watch({ transferred: (event) => events.push(event) });
    },
    explain: (error) => diagnosticsOf(error)[0],
  });
  return events;
}

/** The game writes straight to memory, so only its changes can be seen. */
function passByPass(machine: Cartridge): TargetDisplay {
  const { width, height } = machine.screen();
  let pixels: Screen['pixels'] = new Uint8Array();
  const afterEachPass = shareHook<() => void>((listeners) => {
    pixels = machine.screen().pixels;
    machine.afterEachPass(
      listeners &&
        (() => {
          pixels = machine.screen().pixels;
          for (const listener of listeners) listener();
        }),
    );
  });
  return {
    width,
    height,
    quietTicks: 0,
    colourAt: (x, y) => pixels[y * width + x],
    watch({ only, drew, refreshed }) {
      const changes = new PictureChanges({ machine, display: null });
      if (!only) changes.check();
      return afterEachPass(() => {
        if (!only && !changes.check()) return;
        drew?.(machine.now);
        refreshed?.(machine.now);
      });
    },
  };
}
