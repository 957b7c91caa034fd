/** The debugger in the page's worker. Its search threads are further copies of that worker. */
import { wrap } from 'comlink';
import { Debugger } from '../playback/debugger.ts';
import type { SearchThreads } from '../playback/search-pool.ts';
import type { WorkerSession } from './worker.ts';

const SEARCH_THREADS: SearchThreads = {
  // Before 16.4, Safari's workers cannot start others.
  cores: 'Worker' in globalThis ? navigator.hardwareConcurrency : 1,
  start(query) {
    const worker = new Worker(location.href, { type: 'module' });
    const searcher = wrap<Pick<typeof WorkerSession, 'dotSearcher'>>(worker).dotSearcher(query);
    return {
      search: async (excerpt) => (await searcher)(excerpt),
      terminate: () => worker.terminate(),
    };
  },
};

export const createDebugger = (): Debugger => new Debugger(SEARCH_THREADS);
