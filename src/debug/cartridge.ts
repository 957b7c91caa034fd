import type { Machine } from '../core/machine.ts';
import type { LcdBoard } from '../kit/boards/lcd-board.ts';
import type { CartridgeMachine } from '../kit/cartridge-machine.ts';
import { lcdDisplay } from './lcd/decoder.ts';
import { decodeKs0108 } from './lcd/ks0108.ts';
import type { Display, Probe } from './probe.ts';

/** A cartridge has no CPU to look into, and all of one pass of its loop happens on one tick. */
export function probeCartridge(machine: Machine): Probe {
  const cartridge = machine as CartridgeMachine;
  // A user's cartridge offers no board, since that changes as it is restored.
  const lcd = (cartridge.board as Partial<LcdBoard> | undefined)?.lcd;
  const display = lcd
    ? lcdDisplay(decodeKs0108(lcd), {
        setTap: (tap) => lcd.setTap(tap),
        cause: () => ({ tick: machine.now, address: null }),
      })
    : passByPass(cartridge);
  return { machine, idleUntil: 0, cpu: null, display };
}

/** The game writes straight to memory, so only its changes can be seen. */
function passByPass(machine: CartridgeMachine): Display {
  let { pixels } = machine.screen();
  return {
    width: machine.screen().width,
    size: pixels.length,
    dot: (dot) => pixels[dot],
    watch({ refreshed }) {
      pixels = machine.screen().pixels;
      machine.afterEachPass(() => {
        pixels = machine.screen().pixels;
        refreshed?.(machine.now);
      });
      return () => machine.afterEachPass(null);
    },
  };
}
