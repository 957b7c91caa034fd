import { INSTRUCTION_BYTES } from './architecture.ts';
import type { EngineContext } from './context.ts';
import { createInterpreter, type Interpreter, type SlowPaths } from './interpreter.ts';
import type { HostFunction } from './language.ts';
import type { EngineOptions } from './options.ts';

export interface ConnectedInterpreter extends Interpreter {
  /**
   * Lets go of the machine. V8 keeps a WebAssembly instance until a full collection, and with it all
   * that its imports can reach, which for a grader is many submissions.
   */
  disconnect(): void;
}

/** Everything that the interpreter's imports refer to, in one object that `disconnect` can drop. */
interface Callee extends Pick<EngineContext, 'memory' | 'code'>, Pick<EngineOptions, 'faults'> {
  readonly calls: readonly HostFunction[];
  calledOut(): void;
}

const whole = (low: number, high: number): bigint =>
  (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);

/**
 * Makes a machine's interpreter. It calls `calledOut` for each slow load and each call to the
 * machine.
 */
export function connectInterpreter(
  { architecture, arena, memory, code }: EngineContext,
  { calls, faults }: EngineOptions,
  regions: WebAssembly.Table,
  calledOut: () => void,
): ConnectedInterpreter {
  let callee: Callee = { memory, code, faults, calls: Object.values(calls), calledOut };
  const counted = Object.keys(calls).map((name, i): [string, HostFunction] => [
    name,
    (...operands) => {
      callee.calledOut();
      return callee.calls[i](...operands);
    },
  ]);
  const slowPaths: SlowPaths = {
    decode: (address) => callee.code.at(address >>> 0) !== undefined,
    load(low, high, size) {
      if (high !== 0) callee.faults.unmapped('load', whole(low, high), size);
      callee.calledOut();
      callee.memory.loadMissed(low >>> 0, size);
    },
    store(low, high, size) {
      if (high !== 0) callee.faults.unmapped('store', whole(low, high), size);
      callee.memory.storeMissed(low >>> 0, size);
    },
    jumpTooHigh: (low, high) =>
      callee.faults.unmapped('fetch', whole(low, high), INSTRUCTION_BYTES),
    undefined: (word) => callee.faults.undefined(word >>> 0),
  };
  return {
    ...createInterpreter(architecture, arena, regions, slowPaths, Object.fromEntries(counted)),
    disconnect() {
      callee = undefined as never;
    },
  };
}
