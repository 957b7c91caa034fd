import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { clock } from '../../clock.ts';
import { Icon } from '../ui/dots.tsx';
import type { PagePlayback } from './page-playback.ts';

const KEY_STEP_MS: Record<string, number> = {
  ArrowLeft: -250,
  ArrowRight: 250,
  ArrowDown: -5000,
  ArrowUp: 5000,
};

/** A button that rewinds while it is held, and a slider over the whole run. */
export function TimeBar({
  playback,
  onDone,
}: {
  playback: PagePlayback;
  onDone: () => void;
}): JSX.Element {
  const rewind = (held: boolean): void => playback.send({ type: held ? 'rewind' : 'endRewind' });
  const hold = (held: boolean) => () => rewind(held);
  const holdByKey = (held: boolean) => (event: KeyboardEvent) => {
    if (event.key === ' ' || event.key === 'Enter') rewind(held);
  };
  return (
    <div class="time-bar">
      <button
        type="button"
        aria-label="Hold to rewind"
        title="Hold to rewind"
        onPointerDown={hold(true)}
        onPointerUp={hold(false)}
        onPointerLeave={({ buttons }) => buttons && rewind(false)}
        onPointerCancel={hold(false)}
        onKeyDown={holdByKey(true)}
        onKeyUp={holdByKey(false)}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Icon name="rewind" />
      </button>
      <Slider playback={playback} onDone={onDone} />
    </div>
  );
}

/** The slider is a component of its own, so that only it is rendered again as time passes. */
function Slider({ playback, onDone }: { playback: PagePlayback; onDone: () => void }): JSX.Element {
  const { signals } = playback;
  // In play only the clock's tenths move, and a repaint in every frame would slow a large picture.
  const shown = (ms: number): number =>
    signals.paused.value || signals.inPast.value ? ms : ms - (ms % 100);
  const timeMs = useComputed(() => shown(signals.timeMs.value)).value;
  const endMs = useComputed(() => shown(signals.endMs.value)).value;
  const seek = (ms: number): void => playback.send({ type: 'seek', ms });
  const time = timeMs < endMs ? `${clock(timeMs)} / ${clock(endMs)}` : clock(timeMs);
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={time}
        min={0}
        max={Math.ceil(endMs)}
        value={Math.ceil(timeMs)}
        onPointerDown={() => seek(signals.timeMs.value)}
        onPointerUp={onDone}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        onKeyDown={(event) => {
          if (!(event.key in KEY_STEP_MS)) return;
          event.preventDefault();
          seek(signals.timeMs.value + KEY_STEP_MS[event.key]);
        }}
      />
      <span class="silk">{time}</span>
    </>
  );
}
