/** Ten minutes of play with rewind on: its cost, then seeks, then searches for who drew a dot. */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import { msToTicks } from '../../src/core/machine.ts';
import { Random } from '../../src/core/random.ts';
import type { Choices } from '../../src/core/settings.ts';
import type { Move } from '../../src/debug/api.ts';
import { readTarget } from '../../src/hosts/cli/target.ts';
import { Debugger } from '../../src/hosts/playback/debugger.ts';
import type { DotSearcher } from '../../src/hosts/playback/dot-searcher.ts';
import type { SearchThreads } from '../../src/hosts/playback/search-pool.ts';
import { Session } from '../../src/hosts/playback/session.ts';
import { median, memoryInUse } from '../measure.ts';

const PLAY_MS = 10 * 60_000;
const SEEKS = 30;
const SEARCHES = 5;
/** Every two seconds one of these is pressed, so that a game from elsewhere leaves its menu. */
const KEYS = ['a', 'start', 'right', 'down', 'left', 'up'];

/** As in the page, but on Node's threads. `PI_CORES=1` measures the search with none. */
const THREADS: SearchThreads = {
  cores: Number(process.env.PI_CORES ?? availableParallelism()),
  start(query) {
    const { port1, port2: port } = new MessageChannel();
    const options = { workerData: { query, port }, transferList: [port as never] };
    const worker = new Worker(new URL('search-thread.js', import.meta.url), options);
    return { search: wrap<DotSearcher>(port1), terminate: () => worker.terminate() };
  },
};

async function msOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function play({ machine, timeline }: Session): void {
  const keys = KEYS.flatMap((key) => machine.controls.filter(({ button }) => button === key));
  for (let second = 0; second < PLAY_MS / 1000; second++) {
    const control = keys[(second >> 1) % keys.length]?.name;
    if (control) timeline.input({ type: second % 2 ? 'release' : 'press', control });
    timeline.run(msToTicks(machine, 1000 * (second + 1)));
  }
}

/** A dot that differs from the last moment at which the picture did, if that is within a minute. */
function recentDot({ machine, timeline }: Session): number {
  const [now, end] = [machine.screen()?.pixels.slice() ?? [], timeline.end];
  let dot = -1;
  for (let ms = 250; dot < 0 && ms < 60_000; ms *= 2) {
    timeline.seek(end - msToTicks(machine, ms));
    dot = machine.screen()?.pixels.findIndex((colour, i) => colour !== now[i]) ?? -1;
  }
  timeline.seek(end);
  return Math.max(0, dot);
}

export async function history(
  name: string,
  path: string,
  choices: Choices = {},
): Promise<Record<string, string | number>> {
  const opened = await readTarget(path);
  const session = new Session(opened, { name, choices, seed: 1, bestScores: {} });
  const { machine, timeline } = session;
  const before = memoryInUse();
  const playMs = await msOf(() => play(session));
  const [bytes, end] = [memoryInUse() - before, timeline.end];

  const random = new Random(1);
  const seeks = [];
  for (let i = 0; i < SEEKS; i++) {
    const tick = Math.floor((random.below(1e6) / 1e6) * end);
    seeks.push(await msOf(() => [timeline.seek(tick), machine.screen()]));
  }
  timeline.seek(end);

  const api = new Debugger(THREADS);
  await api.attach(session);
  const move = async (to: Move): Promise<number> => {
    await api.go({ to: 'tick', tick: end });
    return msOf(async () => [await api.go(to), await api.view()]);
  };
  const { width = 1, height = 1 } = machine.screen() ?? {};
  const dot = recentDot(session);
  const [x, y] = [dot % width, Math.floor(dot / width)];
  /** How long a search takes, and how far back it leads. */
  const search = async (x: number, y: number): Promise<string> => {
    const ms = await move({ to: 'pixel', x, y });
    const age =
      machine.now < end ? `${Math.round((end - machine.now) / machine.ticksPerSecond)} s` : 'never';
    return `${Math.round(ms).toLocaleString('en')} (${age})`;
  };
  const [recent, back] = [[] as number[], [] as number[]];
  for (let i = 0; i < SEARCHES; i++) {
    recent.push(await move({ to: 'pixel', x, y }));
    back.push(await move({ to: 'into', back: true }));
  }
  return {
    'Ten minutes of': name,
    'Times real time': (1000 * end) / machine.ticksPerSecond / playMs,
    'History, MB': bytes / 1e6,
    'Median seek, ms': median(seeks),
    'Slowest seek, ms': Math.max(...seeks),
    'Step back, ms': median(back),
    'A recent dot, ms': median(recent),
    'The corner': await search(0, 0),
    'The score line': await search(width >> 2, Math.floor(height / 30)),
    'The side': await search(0, height >> 1),
    'Beside the action': await search((x + (width >> 4)) % width, y),
  };
}
