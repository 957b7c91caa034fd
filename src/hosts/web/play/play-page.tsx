import './play.css';
import './panel.css';
import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ControlsDialog } from '../input/controls-dialog.tsx';
import { inWorkbench, showWorkbench } from '../route.ts';
import { SafeColoursSwitch, StoreWarning } from '../ui/comforts.tsx';
import { lazy } from '../ui/lazy.tsx';
import { Cabinet } from './cabinet.ts';
import type { Cassette } from './cassette.ts';
import { Console } from './console.tsx';
import { Hands } from './hands.ts';
import { KeyGuide } from './key-guide.tsx';
import { Diagnostics, Notice } from './notice.tsx';
import { SettingsForm } from './settings-form.tsx';
import { Stage } from './stage.tsx';
import { TimeBar } from './time-bar.tsx';
import { Toolbar } from './toolbar.tsx';
import { TouchPad } from './touch-pad.tsx';

const Workbench =
  import.meta.env.MODE !== 'exported' &&
  lazy(async () => (await import('../workbench/workbench.tsx')).Workbench);

/** Plays a cassette. A new one in its place is a changed version of the same program. */
export function PlayPage({ cassette }: { cassette: Cassette }): JSX.Element {
  const [cabinet] = useState(() => new Cabinet(cassette));
  const [hands] = useState(() => new Hands(cabinet));
  const { started, hasScreen, output, status } = cabinet.news;
  const stage = useRef<HTMLDivElement>(null);
  const remapping = useSignal(false);
  const talks = useComputed(() => output.value !== '' || status.value === 'waiting');
  const title = started.value?.title ?? 'Dotcade';
  const focusStage = (): void => stage.current?.focus({ preventScroll: true });

  useLayoutEffect(() => {
    scrollTo(0, 0);
    stage.current?.focus({ preventScroll: true });
    const stopListening = hands.listen();
    return () => {
      stopListening();
      cabinet.close();
    };
  }, [cabinet, hands]);
  useLayoutEffect(() => {
    if (cassette !== cabinet.cassette && !cabinet.edited) void cabinet.reload(cassette);
  }, [cabinet, cassette]);
  useLayoutEffect(() => {
    document.title = started.value ? `${title} · Dotcade` : title;
  });
  useLayoutEffect(() => {
    // Only a program on a CPU has no standing. A replay is there to be watched, fault and all.
    const { standing, watching } = cabinet.news;
    const debuggable = Workbench && !standing.value && !watching.value;
    if (status.value === 'fault' && debuggable) showWorkbench(true);
  }, [cabinet, status.value]);

  if (Workbench && inWorkbench.value) return <Workbench cabinet={cabinet} hands={hands} />;
  return (
    // After a click, the keys go back to the game and not to the button that was clicked.
    // biome-ignore lint/a11y/useKeyWithClickEvents: keyboard users keep their place.
    <main
      class="play"
      onClick={({ detail, target }) => {
        const clicked = (target as Element).closest('button, summary, [type=checkbox]');
        if (detail > 0 && clicked && !clicked.closest('dialog, .key-slot')) focusStage();
      }}
    >
      <div class="cabinet">
        <Toolbar cabinet={cabinet} title={title} />
        <Stage cabinet={cabinet} hands={hands} title={title} element={stage} />
        <Notice cabinet={cabinet} hands={hands} onAct={focusStage} />
        {started.value && <TimeBar cabinet={cabinet} onDone={focusStage} />}
        <TouchPad cabinet={cabinet} hands={hands} />
      </div>
      <aside class="stack">
        {hasScreen.value && talks.value && <Console cabinet={cabinet} onSent={focusStage} />}
        {hasScreen.value && <Diagnostics cabinet={cabinet} />}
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
