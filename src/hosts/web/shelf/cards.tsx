import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Screen } from '../../../core/screen.ts';
import { Display } from '../display/display.tsx';
import { isExported } from '../host.ts';
import { pageIdle } from '../offline.ts';
import { rememberedChoices } from '../preferences.ts';
import { gameLink, withWorkbench } from '../route.ts';
import type { SessionWorker } from '../session-worker.ts';
import { bestScores } from '../store.ts';
import { DotText } from '../ui/dots.tsx';
import { playDemo } from './demo.ts';
import type { ShelfGame, Twin } from './games.ts';

export function Card({ game, worker }: { game: ShelfGame; worker: SessionWorker }): JSX.Element {
  const { name, title, hardware, description, modes, headStartMs } = game;
  const box = useRef<HTMLDivElement>(null);
  const screen = useSignal<Screen | null>(game.blank);
  /** What each mode's best score is stored under, with the settings that it opens with. */
  const scoreKeys = useSignal<readonly string[]>([]);
  const session = useMemo(() => new worker.WorkerSession({ source: { builtIn: name } }), []);
  const remembered = rememberedChoices(name).value;
  const bestOf = (mode: number): number => bestScores.value[scoreKeys.value[mode]] ?? 0;

  useEffect(() => {
    const demo = { name, choices: modes[0].choices ?? {}, headStartMs, best: () => bestOf(0) };
    return playDemo(session, demo, box.current as Element, (shown) => {
      screen.value = shown;
    });
  }, []);
  useEffect(() => {
    const keys = modes.map(async ({ choices = {} }) =>
      (await session).scoreKey({ name, choices, remembered }),
    );
    Promise.all(keys)
      .then((found) => {
        scoreKeys.value = found;
      })
      // A game that could not be fetched shows no best score, and says why when it is opened.
      .catch(() => {});
  }, [remembered]);

  return (
    <div class="game" ref={box}>
      <div class="showcase">
        <Display screen={screen} label={`${title}, playing by itself`} />
      </div>
      <p class="silk">{hardware}</p>
      <h2>
        <DotText text={title} />
      </h2>
      <p class="description">{description}</p>
      <div class="row">
        {modes.map(({ label, choices }, i) => {
          const best = bestOf(i);
          return (
            <a
              key={label}
              class={i === 0 ? 'button primary' : 'button'}
              href={gameLink(name, choices)}
            >
              {label} <span class="unseen">{title}</span>
              {best > 0 && <small>Best {best}</small>}
            </a>
          );
        })}
      </div>
    </div>
  );
}

/** The foot of a card: its game as a real program, whose demo waits until the page is idle. */
export function TwinStrip({ twin, worker }: { twin: Twin; worker: SessionWorker }): JSX.Element {
  const { name, title, chip, description } = twin;
  const box = useRef<HTMLDivElement>(null);
  const screen = useSignal<Screen | null>(null);
  const isOn = useSignal(false);

  useEffect(() => {
    const session = pageIdle.then(() => new worker.WorkerSession({ source: { builtIn: name } }));
    return playDemo(session, { name, choices: {} }, box.current as Element, (shown) => {
      screen.value = shown;
      isOn.value = true;
    });
  }, []);

  return (
    <div class="twin" ref={box}>
      <p class="silk">Also as a real program</p>
      <div class="thumbnail">
        {isOn.value ? (
          <Display screen={screen} label={`${title}, playing by itself`} />
        ) : (
          <span class="chip">{chip}</span>
        )}
      </div>
      <div>
        <h3>{title}</h3>
        <p class="soft">{description}</p>
      </div>
      <div class="row">
        <a class="button" href={gameLink(name)} aria-label={`Run ${title}`}>
          Run
        </a>
        {!isExported && (
          <a
            class="button"
            href={withWorkbench(gameLink(name))}
            aria-label={`Debug the source of ${title}`}
          >
            Debug the source
          </a>
        )}
      </div>
    </div>
  );
}
