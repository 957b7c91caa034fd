/**
 * This folder is the page that plays one program: its screen, console, toolbar, time bar and
 * settings. `page-playback.ts` runs the program in a worker, and `frame-signals.ts` hands its
 * frames to the components.
 */
import './play.css';
import './toolbar.css';
import './panel.css';
import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { inWorkbench, showWorkbench } from '../route.ts';
import { lazy } from '../ui/lazy.tsx';
import { SafeColoursSwitch, StoreWarning } from '../ui/preference-controls.tsx';
import { Console } from './console.tsx';
import { PageInputRouter } from './input-router.ts';
import { KeyGuide } from './key-guide.tsx';
import type { LaunchRequest } from './launch-request.ts';
import { Diagnostics, Notice } from './notice.tsx';
import { PagePlayback } from './page-playback.ts';
import { SettingsForm } from './settings-form.tsx';
import { Stage } from './stage.tsx';
import { TimeBar } from './time-bar.tsx';
import { Toolbar } from './toolbar.tsx';
import { TouchPad } from './touch-pad.tsx';

const ControlsDialog = lazy(
  async () => (await import('../input/controls-dialog.tsx')).ControlsDialog,
);
const Workbench =
  import.meta.env.MODE !== 'exported' &&
  lazy(async () => (await import('../workbench/workbench.tsx')).Workbench);

/** Plays the requested program. A new one in its place is a changed version of the same program. */
export function PlayPage({ request }: { request: LaunchRequest }): JSX.Element {
  const [playback] = useState(() => new PagePlayback(request));
  const [router] = useState(() => new PageInputRouter(playback));
  const { started, hasScreen, output, status } = playback.signals;
  const stage = useRef<HTMLDivElement>(null);
  const remapping = useSignal(false);
  const usesConsole = useComputed(() => output.value !== '' || status.value === 'waiting');
  const title = started.value?.title ?? 'Dotcade';
  const focusStage = (): void => stage.current?.focus({ preventScroll: true });

  useLayoutEffect(() => {
    scrollTo(0, 0);
    stage.current?.focus({ preventScroll: true });
    const stopListening = router.listen();
    return () => {
      stopListening();
      playback.close();
    };
  }, [playback, router]);
  useLayoutEffect(() => {
    if (request !== playback.request && !playback.edited) playback.replace(request);
  }, [playback, request]);
  useLayoutEffect(() => {
    document.title = started.value ? `${request.caption ?? title} · Dotcade` : title;
  });
  useLayoutEffect(() => {
    // A fault on a CPU opens the debugger, except in a replay, which is meant to be watched.
    const debuggable = Workbench && started.value?.hasCpu && !playback.signals.watching.value;
    if (status.value === 'fault' && debuggable) showWorkbench(true);
  }, [playback, status.value]);
  useLayoutEffect(() => {
    // A program that does not build opens on its source.
    if (Workbench && playback.request.blamedFiles?.length) showWorkbench(true);
  }, [playback]);

  if (Workbench && inWorkbench.value) return <Workbench playback={playback} router={router} />;
  return (
    // After a click, the keys go back to the game and not to the button that was clicked.
    // biome-ignore lint/a11y/useKeyWithClickEvents: keyboard users keep their place.
    <main
      class="play"
      onClick={({ detail, target }) => {
        const clicked = (target as Element).closest('button, summary, [type=checkbox]');
        if (detail > 0 && clicked && !clicked.closest('dialog, .key-slot, .more')) focusStage();
      }}
    >
      <div class="player">
        <Toolbar playback={playback} title={title} />
        <Stage playback={playback} router={router} title={title} element={stage} />
        <Notice playback={playback} router={router} onAct={focusStage} />
        {started.value && <TimeBar playback={playback} onDone={focusStage} />}
        <TouchPad playback={playback} router={router} />
      </div>
      <aside class="stack">
        {hasScreen.value && usesConsole.value && (
          <Console playback={playback} onSent={focusStage} />
        )}
        {hasScreen.value && <Diagnostics playback={playback} />}
        <section class="stack keys">
          <h2 class="silk">Keys</h2>
          <KeyGuide controls={playback.controls} />
        </section>
        <SettingsForm playback={playback} onDone={focusStage} />
        <section class="stack">
          <h2 class="silk">Comfort</h2>
          <SafeColoursSwitch />
          <button
            type="button"
            onClick={() => {
              playback.autoPause();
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
