import './play.css';
import { useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Display } from '../display/display.tsx';
import { ControlsDialog } from '../input/controls-dialog.tsx';
import { watchSwipes } from '../input/swipe.ts';
import { SafeColoursSwitch, StoreWarning } from '../ui/comforts.tsx';
import { DotText } from '../ui/dots.tsx';
import { Cabinet, type Cassette } from './cabinet.ts';
import { Hands } from './hands.ts';
import { KeyGuide } from './key-guide.tsx';
import { Diagnostics, Notice } from './notice.tsx';
import { SettingsForm } from './settings-form.tsx';
import { Toolbar } from './toolbar.tsx';
import { TouchPad } from './touch-pad.tsx';

export function PlayPage({ cassette }: { cassette: Cassette }): JSX.Element {
  const [cabinet] = useState(() => new Cabinet(cassette));
  const [hands] = useState(() => new Hands(cabinet));
  const stage = useRef<HTMLDivElement>(null);
  const remapping = useSignal(false);
  const title = cabinet.started.value?.title ?? cassette.name;
  const focusStage = (): void => stage.current?.focus({ preventScroll: true });

  useLayoutEffect(() => hands.listen(), [hands]);
  useLayoutEffect(() => () => cabinet.close(), [cabinet]);
  useEffect(() => {
    scrollTo(0, 0);
    stage.current?.focus({ preventScroll: true });
    return watchSwipes(stage.current as HTMLElement, (button) => {
      hands.button('swipe', button, true);
      hands.button('swipe', button, false);
    });
  }, [hands]);
  useSignalEffect(() => {
    document.title = `${cabinet.started.value?.title ?? cassette.name} · Dotcade`;
  });

  return (
    // After a click, the keys go back to the game and not to the button that was clicked.
    // biome-ignore lint/a11y/useKeyWithClickEvents: keyboard users keep their place.
    <main
      class="play"
      onClick={({ detail, target }) => {
        const clicked = (target as Element).closest('button, [type=checkbox]');
        if (detail > 0 && clicked && !clicked.closest('dialog')) focusStage();
      }}
    >
      <div class="cabinet">
        <Toolbar cabinet={cabinet} title={title} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: this is where keys play the game. */}
        <div class="stage" ref={stage} role="application" aria-label={title} tabIndex={0}>
          <Display screen={cabinet.screen} label={`The screen of ${title}`}>
            {cabinet.paused.value && (
              <div class="veil">
                <DotText text="Paused" />
              </div>
            )}
          </Display>
        </div>
        <Notice cabinet={cabinet} hands={hands} onAct={focusStage} />
        <TouchPad cabinet={cabinet} hands={hands} />
      </div>
      <aside class="stack">
        <Diagnostics cabinet={cabinet} />
        <section class="stack keys">
          <h2 class="silk">Keys</h2>
          <KeyGuide controls={cabinet.controls} />
        </section>
        <SettingsForm cabinet={cabinet} onDone={focusStage} />
        <section class="stack">
          <h2 class="silk">Comfort</h2>
          <SafeColoursSwitch />
          <button
            type="button"
            onClick={() => {
              cabinet.stepAway();
              remapping.value = true;
            }}
          >
            Keys and gamepad…
          </button>
          <StoreWarning />
        </section>
      </aside>
      {remapping.value && (
        <ControlsDialog
          onClose={() => {
            remapping.value = false;
            focusStage();
          }}
        />
      )}
    </main>
  );
}
