/** The debug target of a cartridge. It watches from outside, by wrapping the machine's methods. */
import { diagnosticsOf } from '../../core/diagnostic.ts';
import { hasStopped, type Machine } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { SettingValues } from '../../core/settings.ts';
import { intercept } from '../../debug/intercept.ts';
import { type LcdBusWatcher, lcdDisplay } from '../../debug/lcd/decoder.ts';
import { decodeKs0108 } from '../../debug/lcd/ks0108.ts';
import { PictureChanges } from '../../debug/picture-changes.ts';
import { shareHook } from '../../debug/share-hook.ts';
import type { BusEvent, DebugTarget, TargetDisplay, Unwatch } from '../../debug/target.ts';
import { CS1, E, type Ks0108, RS, RST, RW } from '../../devices/displays/ks0108.ts';
import { LcdBoard } from './board/lcd-board.ts';
import type { CartridgeMachine } from './machine.ts';
import type { StartHooks } from './program.ts';

/** What a built-in cartridge's machine and a user's both have. */
type Cartridge = Pick<CartridgeMachine, 'screen' | 'board'> & Machine;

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
    const hasLcd = cartridge.board instanceof LcdBoard;
    const display = hasLcd ? { ...onLcd(cartridge), prelude } : passByPass(cartridge);
    return { machine, idleUntil: 0, cpu: null, display };
  };
}

/** The LCD is wrapped only while the game runs, since a user's game may move to another board. */
function onLcd(machine: Cartridge): TargetDisplay {
  const lcd = (): Ks0108 => (machine.board as LcdBoard).lcd;
  let watcher: LcdBusWatcher | null = null;
  const watched =
    <Argument>(method: (argument: Argument) => void) =>
    (argument: Argument): void => {
      const unwatch = watcher && watchTransfers(lcd(), () => watcher);
      try {
        method(argument);
      } finally {
        unwatch?.();
      }
    };
  intercept(machine, 'run', watched);
  intercept(machine, 'input', watched);
  const setWatcher = (next: LcdBusWatcher | null): void => {
    watcher = next;
  };
  const cause = (): Pick<BusEvent, 'tick' | 'address'> => ({ tick: machine.now, address: null });
  return lcdDisplay(decodeKs0108(lcd), { setWatcher, cause }, 0);
}

/** Finds a KS0108's transfers in the changes of its pins, as a logic analyser would. */
function watchTransfers(lcd: Ks0108, currentWatcher: () => LcdBusWatcher | null): Unwatch {
  return intercept(lcd, 'drive', (drive) => (pins, data) => {
    const watcher = currentWatcher();
    const before = lcd.pins;
    const fallen = before & ~pins;
    const isStatusRead = (before & (RS | RW)) === RW;
    if (!watcher || !(fallen & RST || (fallen & E && !isStatusRead))) return drive(pins, data);

    const chips = (before / CS1) & 3;
    if (fallen & RST) watcher.before('reset', 0, 3);
    else if (before & RW) watcher.before('read', lcd.bus & 0xff, chips);
    else watcher.before(before & RS ? 'write' : 'command', lcd.data, chips);
    drive(pins, data);
    watcher.after();
  });
}

/** Starts the game again with its LCD watched, to see what it sends before time starts. */
function preludeOf(program: StartsWithHooks, settings: SettingValues, seed: number): BusEvent[] {
  const events: BusEvent[] = [];
  program.start(settings, seed, {
    connect(board) {
      const { lcd } = board as LcdBoard;
      const display = lcdDisplay(
        decodeKs0108(() => lcd),
        {
          setWatcher: (watcher) => watchTransfers(lcd, () => watcher),
          cause: () => ({ tick: 0, address: null }),
        },
        0,
      );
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
  let listeners: readonly ((tick: number) => void)[] | null = null;
  const afterEachPass = shareHook<(tick: number) => void>((all) => {
    listeners = all;
    pixels = machine.screen().pixels;
  });
  const passed = (tick: number): void => {
    if (!listeners) return;
    pixels = machine.screen().pixels;
    for (const listener of listeners) listener(tick);
  };
  intercept(machine, 'run', (run) => (until) => {
    while (listeners && !hasStopped(machine)) {
      const due = machine.board.timer.nextEvent;
      if (due >= until) break;
      run(due + 1);
      passed(due);
    }
    run(until);
  });
  // A game that polls makes a pass as soon as a control changes.
  intercept(machine, 'input', (give) => (input) => {
    give(input);
    passed(machine.now);
  });
  return {
    width,
    height,
    quietTicks: 0,
    colourAt: (x, y) => pixels[y * width + x],
    watch({ only, drew, refreshed }) {
      const changes = new PictureChanges({ machine, display: null });
      if (!only) changes.check();
      return afterEachPass((tick) => {
        if (!only && !changes.check()) return;
        drew?.(tick);
        refreshed?.(tick);
      });
    },
  };
}
