/** The workers that share a long search for a dot. `dot-searcher.ts` is what each of them runs. */
import type { Excerpt } from '../../debug/excerpt.ts';
import type { SearchWorkers } from '../../debug/search-back.ts';
import type { DotWorkers, VisibleChange } from '../../debug/who-drew.ts';
import type { DotQuery } from './dot-searcher.ts';
import type { Session } from './session.ts';

/** A worker takes half a second to warm up, which would only slow a search that is shorter than this. */
const ALONE_MS = 250;
/** A worker holds its next excerpt too, since the replica hands them out only between its own. */
const EXCERPTS_EACH = 2;
/** Each has a whole Pi's RAM, which Windows counts against its commit limit although it is unused. */
const MOST_WORKERS = 5;

/** A host's way to run code on its other cores. */
export interface SearchThreads {
  readonly cores: number;
  start(query: DotQuery): SearchThread;
}

export interface SearchThread {
  search(excerpt: Excerpt): Promise<VisibleChange[]>;
  terminate(): void;
}

export function dotWorkersOn(threads: SearchThreads, session: Session): DotWorkers {
  const { values: settings, seed } = session;
  return (dot) =>
    new SearchPool(Math.min(threads.cores - 1, MOST_WORKERS), () =>
      threads.start({ source: session.source(), settings, seed, dot }),
    );
}

class SearchPool implements SearchWorkers<VisibleChange> {
  readonly #start: () => SearchThread;
  readonly #workers: { thread?: SearchThread; excerpts: number }[];
  readonly #sharedFrom = performance.now() + ALONE_MS;

  constructor(size: number, start: () => SearchThread) {
    this.#start = start;
    this.#workers = Array.from({ length: size }, () => ({ excerpts: 0 }));
  }

  get hasRoom(): boolean {
    const isLong = performance.now() >= this.#sharedFrom;
    return isLong && this.#workers.some(({ excerpts }) => excerpts < EXCERPTS_EACH);
  }

  search(excerpt: Excerpt, done: (found: VisibleChange[]) => void): void {
    const worker = this.#workers.reduce((a, b) => (b.excerpts < a.excerpts ? b : a));
    worker.excerpts++;
    worker.thread ??= this.#start();
    worker.thread.search(excerpt).then(
      (found) => {
        worker.excerpts--;
        done(found);
      },
      // A failed excerpt keeps its place, so a broken worker is soon full. The replica does its share.
      () => {},
    );
  }

  close(): void {
    for (const { thread } of this.#workers) thread?.terminate();
  }
}
