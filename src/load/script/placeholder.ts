import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Machine } from '../../core/machine.ts';
import { LedBoard } from '../../machines/cartridge/board/led-board.ts';
import { cartridgeTargets } from '../../machines/cartridge/debug.ts';
import { CartridgeMachine } from '../../machines/cartridge/machine.ts';
import type { Opened } from '../open.ts';

class NoGame {
  loop(): void {}
}

/** Stands for a program that does not load yet: a blank screen that has stopped with its error. */
export function openPlaceholder(title: string, diagnostics: readonly Diagnostic[]): Opened {
  const start = (): Machine => {
    const machine = new CartridgeMachine(new LedBoard(0), new NoGame(), []);
    machine.status = 'fault';
    for (const diagnostic of diagnostics) machine.log.add(diagnostic);
    return machine;
  };
  const debugTargets = (): ReturnType<typeof cartridgeTargets> =>
    cartridgeTargets({ start }, {}, 0);
  const program = { title, settings: () => [], start, debugTargets };
  const script = { entry: '', code: '', map: '', files: [] };
  return { program, choices: {}, source: () => ({ script }) };
}
