import './shelf.css';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Screen } from '../../../core/screen.ts';
import { Display } from '../display/display.tsx';
import { playPicked } from '../drop.ts';
import { host, isExported, served } from '../host.ts';
import { watchGamepads } from '../input/gamepads.ts';
import { gameLink, NEW_PROJECT, PROJECTS, TARGET, withWorkbench } from '../route.ts';
import { openWorker, type SessionWorker } from '../session-worker.ts';
import { bestScores } from '../store.ts';
import { DotText } from '../ui/dots.tsx';
import { Picker } from '../ui/picker.tsx';
import { SafeColoursSwitch, StoreWarning } from '../ui/preference-controls.tsx';
import { playDemo } from './demo.ts';
import { SHELF_GAMES, type ShelfGame } from './games.ts';

export function Shelf(): JSX.Element {
  const worker = useMemo(openWorker, []);
  useEffect(() => worker.close, [worker]);
  useEffect(() => {
    document.title = 'Dotcade';
    return watchGamepads({ change: (_, button, down) => down && navigateWithGamepad(button) });
  }, []);

  return (
    <main class="shelf">
      <header>
        <h1>
          <DotText text="DOTCADE" />
        </h1>
        <p class="tagline">Small games on real little screens, emulated down to the pins.</p>
      </header>
      <div class="cards">
        {SHELF_GAMES.map((game) => (
          <Card key={game.name} game={game} worker={worker} />
        ))}
      </div>
      <section class="row own">
        <p>
          <strong>Run your own.</strong> Drop MIPS source for MARS, 8051 firmware, a Raspberry Pi
          image or a replay anywhere on this page: a file, a folder or a zip.
        </p>
        <Picker label="Open files…" onPick={playPicked} />
        <Picker label="Open a folder…" onPick={playPicked} folder />
        {served.value && (
          <a class="button primary" href={TARGET}>
            Back to {host.value?.target?.name.replace(/.*[\\/:]/, '')}
          </a>
        )}
      </section>
      {!isExported && (
        <section class="row own">
          <p>
            <strong>Write your own.</strong> The workbench has an editor for MIPS, and a debugger
            that runs backwards.
          </p>
          <a class="button" href={withWorkbench(NEW_PROJECT)}>
            New project
          </a>
          <a class="button" href={PROJECTS}>
            Your projects
          </a>
        </section>
      )}
      <footer class="row soft">
        <span>Play with a keyboard, a touch screen or a gamepad.</span>
        <SafeColoursSwitch />
      </footer>
      <StoreWarning />
    </main>
  );
}

function Card({ game, worker }: { game: ShelfGame; worker: SessionWorker }): JSX.Element {
  const { name, title, hardware, description, modes } = game;
  const box = useRef<HTMLElement>(null);
  const screen = useSignal<Screen | null>(game.blank);
  useEffect(() => playDemo(game, worker, box.current as Element, screen), [game, worker, screen]);
  const scores = Object.entries(bestScores.value).filter(([key]) => key.split(' ')[0] === name);
  const best = Math.max(0, ...scores.map(([, score]) => score));

  return (
    <article class="card" ref={box}>
      <div class="showcase">
        <Display screen={screen} label={`${title}, playing by itself`} />
      </div>
      <p class="silk">{hardware}</p>
      <h2>
        <DotText text={title} />
      </h2>
      <p class="description">{description}</p>
      <div class="row">
        {modes.map(({ label, choices }, i) => (
          <a
            key={label}
            class={i === 0 ? 'button primary' : 'button'}
            href={gameLink(name, choices)}
            aria-label={`${label} ${title}`}
          >
            {label}
          </a>
        ))}
        {best > 0 && <span class="silk best">Best {best}</span>}
      </div>
    </article>
  );
}

/** Lets a gamepad choose a game. */
function navigateWithGamepad(button: string): void {
  const links = [...document.querySelectorAll<HTMLElement>('.card a')];
  const at = links.indexOf(document.activeElement as HTMLElement);
  if (at < 0) links[0].focus();
  else if (button === 'left' || button === 'up') links.at(at - 1)?.focus();
  else if (button === 'right' || button === 'down') links[(at + 1) % links.length].focus();
  else if (button === 'a' || button === 'b' || button === 'start') links[at].click();
}
