/** What the system calls that only read the time or sleep would do, so that waiting can be skipped. */
import { msToTicks } from '../../../core/machine.ts';
import type { CallState } from '../../../engine/index.ts';
import { register } from '../instructions/semantics.ts';
import { A0, V0 } from '../registers.ts';
import { answerRegister, type Caller } from './caller.ts';
import { readingMs, timeAt } from './calls.ts';

const TELL_TIME = 30n;
const SLEEP = 32n;
const REGISTERS = Array.from({ length: 32 }, (_, number) => register('i32', 'integer', number));

/** Returns false for any other call. */
export function predictSyscall(caller: Caller, state: CallState): boolean {
  const { bus, outside } = caller;
  const service = outside ? undefined : state.read(REGISTERS[V0]);
  if (service === SLEEP) {
    const ms = Number(BigInt.asIntN(32, state.read(REGISTERS[A0])));
    state.sleep(msToTicks(bus, ms));
    return ms >= 0;
  }
  if (service !== TELL_TIME) return false;
  const [low, high] = [answerRegister(caller, 0), answerRegister(caller, 1)];
  state.write(REGISTERS[low], (tick) => timeAt(caller, tick));
  state.write(REGISTERS[high], (tick) => Math.floor(timeAt(caller, tick) / 2 ** 32));
  if (readingMs(caller) > 0) state.sleep(msToTicks(bus, readingMs(caller)));
  return true;
}
