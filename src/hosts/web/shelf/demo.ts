import type { Signal } from '@preact/signals';
import { hasStopped } from '../../../core/machine.ts';
import type { Screen } from '../../../core/screen.ts';
import { applyScreenUpdate } from '../../../core/screen-update.ts';
import type { Frame } from '../../playback/frame.ts';
import { Pacer } from '../../playback/pace.ts';
import { freshSeed } from '../../seed.ts';
import { eachFrame } from '../each-frame.ts';
import { firstInteraction } from '../offline.ts';
import type { SessionWorker } from '../session-worker.ts';
import type { ShelfGame } from './games.ts';

/** A demo starts this far into its game, so that there is something to see at once. */
const HEAD_START_MS = 15_000;

/** Has a game's bot play while `box` is in view. Returns the function that stops it. */
export function playDemo(
  { name, modes, program }: ShelfGame,
  worker: SessionWorker,
  box: Element,
  screen: Signal<Screen | null>,
): () => void {
  const session = new worker.WorkerSession({ source: { builtIn: name } });
  const pacer = new Pacer(performance.now());
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  let [visible, busy, running] = [false, false, false];
  let playedMs = 0;
  let wanted = !program;
  void firstInteraction.then(() => {
    wanted = true;
  });

  function show(frame: Frame): void {
    if (frame.screen) screen.value = applyScreenUpdate(screen.value, frame.screen);
  }

  async function step(ms: number): Promise<void> {
    const game = await session;
    if (!running) {
      const choices = modes[0].choices ?? {};
      const launch = { name, choices, seed: freshSeed(), bestScores: {}, bot: true };
      const started = await game.start(launch);
      if ('failure' in started) return;
      show(started.frame);
    }
    const due = Math.max(ms, HEAD_START_MS - (running ? playedMs : 0));
    const frame = await game.execute({ type: 'advance', ms: due });
    playedMs = frame?.timeMs ?? 0;
    if (frame) show(frame);
    running = frame !== undefined && !hasStopped(frame);
    busy = false;
  }

  const observer = new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
  });
  observer.observe(box);
  const stop = eachFrame(() => {
    const moving = !reducedMotion.matches || box.matches(':hover, :focus-within');
    if (busy || !visible || !wanted || (running && !moving && playedMs >= HEAD_START_MS)) return;
    busy = true;
    void step(pacer.elapsed(performance.now()) ?? 0);
  });
  return () => {
    stop();
    observer.disconnect();
  };
}
