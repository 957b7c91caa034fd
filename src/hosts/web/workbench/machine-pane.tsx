import './machine-pane.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clock } from '../../clock.ts';
import type { Hands } from '../play/hands.ts';
import { Notice } from '../play/notice.tsx';
import { Stage } from '../play/stage.tsx';
import { TimeBar } from '../play/time-bar.tsx';
import { focusStage } from './bench.ts';
import { DotPicker } from './debugger/dot-picker.tsx';
import type { PanelProps } from './debugger/parts.tsx';

/** The display, what to do next, and the whole run as a slider. */
export function MachinePane({ bench, hands }: PanelProps & { hands: Hands }): JSX.Element {
  const { cabinet, workspace } = bench;
  const { started, halted, status } = cabinet.news;
  const stage = useRef<HTMLDivElement>(null);
  const leftAt = bench.debug.leftAt.value;
  const paused = cabinet.paused.value;
  const stopped = halted.value || status.value === 'fault';

  useLayoutEffect(() => {
    // A program that is told to run gets the keys, unless it has a field to type in.
    const typing = document.activeElement?.closest('input, select, dialog');
    if (!paused && !typing && !bench.desk.typing) focusStage();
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
        cabinet={cabinet}
        hands={hands}
        title={started.value?.title ?? 'The program'}
        element={stage}
        overlay={<DotPicker bench={bench} />}
      />
      {workspace.stale.value ? (
        <div class="notice">
          <p role="status">Code changed.</p>
          {started.value && (
            <button
              type="button"
              class="primary"
              title="Run it on the same seed and presses, up to that moment (Ctrl+Enter)"
              onClick={() => bench.replay()}
            >
              Replay to {leftAt ? clock(leftAt.timeMs) : 'here'}
            </button>
          )}
          <button type="button" title="Ctrl+Shift+Enter" onClick={() => bench.restart()}>
            Run afresh
          </button>
        </div>
      ) : (
        <Notice cabinet={cabinet} hands={hands} onAct={focusStage} />
      )}
      {started.value && <TimeBar cabinet={cabinet} onDone={focusStage} />}
    </section>
  );
}
