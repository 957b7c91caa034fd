import type { Remote } from 'comlink';
import { hasStopped } from '../../../core/machine.ts';
import type { Screen } from '../../../core/screen.ts';
import { applyScreenUpdate } from '../../../core/screen-update.ts';
import type { Launch } from '../../playback/launch.ts';
import { Pacer } from '../../playback/pace.ts';
import { freshSeed } from '../../seed.ts';
import { eachFrame } from '../each-frame.ts';
import type { WorkerSession } from '../worker.ts';

/** A demo starts this far into its game, so that there is something to see at once. */
const HEAD_START_MS = 15_000;
/** By this time every program has drawn its first picture. */
const POWER_ON_MS = 1000;

interface Demo extends Pick<Launch, 'name' | 'choices'> {
  readonly headStartMs?: number;
  /** The player's best score, for the picture to show in place of the bot's. */
  readonly best?: () => number;
}

/**
 * Has a game's bot play while `box` is in view. One that is out of view stops after its head start,
 * and one that cannot start shows nothing. Returns the function that stops it.
 */
export function playDemo(
  session: Promise<Remote<WorkerSession>>,
  { headStartMs = HEAD_START_MS, best, ...launch }: Demo,
  box: Element,
  show: (screen: Screen) => void,
): () => void {
  const pacer = new Pacer(performance.now());
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  let [visible, busy, running] = [false, false, false];
  let playedMs = 0;
  let screen: Screen | null = null;
  let shownBest: number | undefined;

  async function step(ms: number): Promise<void> {
    const game = await session;
    if (!running) {
      const started = await game.start({ ...launch, seed: freshSeed(), bestScores: {}, bot: true });
      if ('failure' in started) return;
      if (started.frame.screen) screen = applyScreenUpdate(screen, started.frame.screen);
      playedMs = 0;
    }
    if (best && (!running || best() !== shownBest)) {
      shownBest = best();
      const input = { type: 'best', score: shownBest, counts: false } as const;
      await game.execute({ type: 'input', afterMs: 0, input });
    }
    const frame = await game.execute({
      type: 'advance',
      ms: Math.max(ms, headStartMs - playedMs),
    });
    if (!frame) return;
    if (frame.screen) screen = applyScreenUpdate(screen, frame.screen);
    playedMs = frame.timeMs;
    if (screen && playedMs >= POWER_ON_MS) show(screen);
    running = !hasStopped(frame);
    busy = false;
  }

  const observer = new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
  });
  observer.observe(box);
  const stop = eachFrame(() => {
    const moving = visible && (!reducedMotion.matches || box.matches(':hover, :focus-within'));
    const isUpToDate = playedMs >= headStartMs && best?.() === shownBest;
    if (busy || (!moving && isUpToDate)) return;
    busy = true;
    void step(pacer.elapsed(performance.now()) ?? 0);
  });
  return () => {
    stop();
    observer.disconnect();
  };
}
