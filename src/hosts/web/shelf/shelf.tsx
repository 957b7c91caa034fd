/** This folder is the shelf, the page's first screen: a card for each game, with a bot playing it. */
import './shelf.css';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { playPicked } from '../drop.ts';
import { host, isExported, served } from '../host.ts';
import { watchGamepads } from '../input/gamepads.ts';
import { NEW_PROJECT, PROJECTS, TARGET, withWorkbench } from '../route.ts';
import { openWorker } from '../session-worker.ts';
import { DotText } from '../ui/dots.tsx';
import { Picker } from '../ui/picker.tsx';
import { SafeColoursSwitch, StoreWarning } from '../ui/preference-controls.tsx';
import { Card, TwinStrip } from './cards.tsx';
import { SHELF_GAMES } from './games.ts';

export function Shelf(): JSX.Element {
  const worker = useMemo(openWorker, []);
  // An emulator is slow to start, which must not hold up the games' own demos.
  const twinWorker = useMemo(openWorker, []);
  useEffect(() => worker.close, [worker]);
  useEffect(() => twinWorker.close, [twinWorker]);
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
          <article key={game.name} class="card">
            <Card game={game} worker={worker} />
            {game.twin && <TwinStrip twin={game.twin} worker={twinWorker} />}
            {!game.twin && !isExported && <WriteYourOwn />}
          </article>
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
      <footer class="row soft">
        <span>Play with a keyboard, a touch screen or a gamepad.</span>
        <SafeColoursSwitch />
      </footer>
      <StoreWarning />
    </main>
  );
}

function WriteYourOwn(): JSX.Element {
  return (
    <div class="row own">
      <p>
        <strong>Write your own.</strong> The workbench has an editor for assembly, and a debugger
        that runs backwards.
      </p>
      <a class="button" href={withWorkbench(NEW_PROJECT)}>
        New project
      </a>
      <a class="button" href={PROJECTS}>
        Your projects
      </a>
    </div>
  );
}

/** Lets a gamepad choose a game. */
function navigateWithGamepad(button: string): void {
  const links = [
    ...document.querySelectorAll<HTMLElement>(':is(.game, .twin) a:not([href$=workbench])'),
  ];
  const at = links.indexOf(document.activeElement as HTMLElement);
  if (at < 0) links[0].focus();
  else if (button === 'left' || button === 'up') links.at(at - 1)?.focus();
  else if (button === 'right' || button === 'down') links[(at + 1) % links.length].focus();
  else if (button === 'a' || button === 'b' || button === 'start') links[at].click();
}
