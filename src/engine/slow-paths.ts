import { INSTRUCTION_BYTES } from './architecture.ts';
import type { Context } from './context.ts';
import { createInterpreter, type Interpreter, type SlowPaths } from './interpreter.ts';
import type { HostFunction } from './language.ts';
import type { EngineOptions } from './options.ts';

/** Makes a machine's interpreter. `calledOut` hears of each slow load and each call to the machine. */
export function connectInterpreter(
  context: Context,
  { calls, faults }: EngineOptions,
  regions: WebAssembly.Table,
  calledOut: () => void,
): Interpreter {
  const { architecture, arena, memory, code } = context;
  const whole = (low: number, high: number): bigint =>
    (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  const counted = Object.entries(calls).map(([name, run]): [string, HostFunction] => [
    name,
    (...operands) => {
      calledOut();
      return run(...operands);
    },
  ]);
  const slowPaths: SlowPaths = {
    decode: (address) => code.at(address >>> 0) !== undefined,
    load(low, high, size) {
      if (high !== 0) faults.unmapped('load', whole(low, high), size);
      calledOut();
      memory.loadMissed(low >>> 0, size);
    },
    store(low, high, size) {
      if (high !== 0) faults.unmapped('store', whole(low, high), size);
      memory.storeMissed(low >>> 0, size);
    },
    jumpTooHigh: (low, high) => faults.unmapped('fetch', whole(low, high), INSTRUCTION_BYTES),
    undefined: (word) => faults.undefined(word >>> 0),
  };
  return createInterpreter(architecture, arena, regions, slowPaths, Object.fromEntries(counted));
}
