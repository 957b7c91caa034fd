import { createContext, Script } from 'node:vm';

const context = createContext({ work: () => {} });
const call = new Script('work()');

/**
 * Does some work, and says whether it finished in time. A cartridge may never return, and in raw
 * mode Ctrl+C is only a key, so nothing else would stop it.
 */
export function finishesWithin(ms: number, work: () => void): boolean {
  context.work = work;
  try {
    call.runInContext(context, { timeout: ms, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}
