/** What the system calls that only read the time or sleep would do, so that waiting can be skipped. */
import { msToTicks } from '../../core/machine.ts';
import type { CallState } from '../../engine/index.ts';
import { register } from '../instructions/semantics.ts';
import { A0, A1, V0 } from '../registers.ts';
import type { Caller } from './caller.ts';
import { readingMs, timeAt } from './calls.ts';

const TELL_TIME = 30n;
const SLEEP = 32n;
const [v0, a0, a1] = [V0, A0, A1].map((number) => register('i32', 'integer', number));

/** Returns false for any other call. */
export function predictSyscall(caller: Caller, state: CallState): boolean {
  const { bus, outside } = caller;
  const service = outside ? undefined : state.read(v0);
  if (service === SLEEP) {
    const ms = Number(BigInt.asIntN(32, state.read(a0)));
    state.sleep(msToTicks(bus, ms));
    return ms >= 0;
  }
  if (service !== TELL_TIME) return false;
  state.write(a0, (tick) => timeAt(caller, tick));
  state.write(a1, (tick) => Math.floor(timeAt(caller, tick) / 2 ** 32));
  if (readingMs(caller) > 0) state.sleep(msToTicks(bus, readingMs(caller)));
  return true;
}
