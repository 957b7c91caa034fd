/** What the system calls that only read the time or sleep would do, so that waiting can be skipped. */

import { msToTicks } from '../../../core/machine.ts';
import type { CallState } from '../../../engine/index.ts';
import { register } from '../instructions/semantics.ts';
import { A0, V0 } from '../registers.ts';
import { clockReadMs, timeAt } from './calls.ts';
import { resultRegister, type SyscallContext } from './context.ts';
import { READ_TIME, SLEEP } from './services.ts';

const REGISTERS = Array.from({ length: 32 }, (_, number) => register('i32', 'integer', number));

/** Returns false for any other call, and for one that is watched, since that has to be made. */
export function predictSyscall(
  context: SyscallContext,
  state: CallState,
  isWatched: (service: number) => boolean,
): boolean {
  const { bus, outside } = context;
  if (outside) return false;
  const service = Number(state.read(REGISTERS[V0]));
  if (!context.services.has(service) || isWatched(service)) return false;
  if (service === SLEEP) {
    const ms = Number(BigInt.asIntN(32, state.read(REGISTERS[A0])));
    state.sleep(msToTicks(bus, ms));
    return ms >= 0;
  }
  if (service !== READ_TIME) return false;
  const [low, high] = [resultRegister(context, 0), resultRegister(context, 1)];
  state.write(REGISTERS[low], (tick) => timeAt(context, tick));
  state.write(REGISTERS[high], (tick) => Math.floor(timeAt(context, tick) / 2 ** 32));
  if (clockReadMs(context) > 0) state.sleep(msToTicks(bus, clockReadMs(context)));
  return true;
}
