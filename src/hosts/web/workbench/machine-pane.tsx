import './machine-pane.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clock } from '../../clock.ts';
import type { PageInputRouter } from '../play/input-router.ts';
import { Notice } from '../play/notice.tsx';
import { Stage } from '../play/stage.tsx';
import { TimeBar } from '../play/time-bar.tsx';
import { DotPicker } from './debugger/dot-picker.tsx';
import type { PanelProps } from './debugger/parts.tsx';
import { focusStage } from './model.ts';

/** The display, what to do next, and the whole run as a slider. */
export function MachinePane({
  model,
  router,
}: PanelProps & { router: PageInputRouter }): JSX.Element {
  const { playback, workspace } = model;
  const { started, halted, status } = playback.signals;
  const stage = useRef<HTMLDivElement>(null);
  const returnPoint = model.debug.returnPoint.value;
  const paused = playback.signals.paused.value;
  const stopped = halted.value || status.value === 'fault';

  useLayoutEffect(() => {
    // A program that is told to run gets the keys, unless it has a field to type in.
    const typing = document.activeElement?.closest('input, select, dialog');
    if (!paused && !typing && !model.editor.typing) focusStage();
  }, [paused]);
  useLayoutEffect(() => {
    // A player is still pressing keys as the program stops, and they must not start it again.
    if (stopped && document.activeElement === stage.current) {
      document.querySelector<HTMLElement>('.status-bar [role=status]')?.focus();
    }
  }, [stopped]);

  return (
    <section class="machine" aria-label="Machine">
      <Stage
        playback={playback}
        router={router}
        title={started.value?.title ?? 'The program'}
        element={stage}
        overlay={(panel) => <DotPicker model={model} panel={panel} />}
      />
      {workspace.stale.value && !model.replaying.value ? (
        <div class="notice">
          <p role="status">Code changed.</p>
          {started.value && (
            <button
              type="button"
              class="primary"
              title="Run it on the same seed and presses, up to that moment (Ctrl+Enter)"
              onClick={() => model.replay()}
            >
              Replay to {returnPoint ? clock(returnPoint.timeMs) : 'here'}
            </button>
          )}
          <button type="button" title="Ctrl+Shift+Enter" onClick={() => model.restart()}>
            Run afresh
          </button>
        </div>
      ) : (
        <Notice playback={playback} router={router} onAct={focusStage} />
      )}
      {started.value && <TimeBar playback={playback} onDone={focusStage} />}
    </section>
  );
}
