import { useComputed } from '@preact/signals';
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Display, type DisplayProps } from '../display/display.tsx';
import { watchSwipes } from '../input/swipe.ts';
import { DotText } from '../ui/dots.tsx';
import { lazy } from '../ui/lazy.tsx';
import { Console } from './console.tsx';
import type { PageInputRouter } from './input-router.ts';
import { Diagnostics } from './notice.tsx';
import type { PagePlayback } from './page-playback.ts';

const ViewControls = lazy(async () => (await import('./view-controls.tsx')).ViewControls);

interface StageProps {
  readonly playback: PagePlayback;
  readonly router: PageInputRouter;
  readonly title: string;
  readonly element: RefObject<HTMLDivElement | null>;
  /** Drawn over the picture, in place of the "Paused" overlay. */
  readonly overlay?: DisplayProps['overlay'];
}

/** The middle of the page: the screen, or else the console, or else why there is neither. */
export function Stage({ playback, router, title, element, overlay }: StageProps): JSX.Element {
  const { started, hasScreen, screen, inPast, watching } = playback.signals;
  const pointer = started.value?.pointer;
  const showsPaused = useComputed(
    () => playback.signals.paused.value && !inPast.value && !watching.value,
  );
  const swipes = hasScreen.value && !pointer;

  useLayoutEffect(() => {
    if (!swipes || !element.current) return;
    return watchSwipes(element.current, (button) => router.tap(button));
  }, [router, swipes, element]);

  function point(event: PointerEvent | WheelEvent): void {
    const box = element.current?.querySelector('.dots')?.getBoundingClientRect();
    if (!pointer || !box || !screen.value || playback.signals.paused.value) return;
    const across = (event.clientX - box.left) / box.width;
    const down = (event.clientY - box.top) / box.height;
    const inside =
      event.type !== 'pointerleave' && Math.min(across, down) >= 0 && Math.max(across, down) < 1;
    const wheel = event instanceof WheelEvent && inside;
    if (wheel) event.preventDefault();
    playback.input({
      type: 'pointer',
      x: inside ? Math.floor(across * screen.value.width) : -1,
      y: inside ? Math.floor(down * screen.value.height) : -1,
      buttons: event.buttons & 7,
      ...(wheel && { wheelX: Math.sign(event.deltaX), wheelY: Math.sign(event.deltaY) }),
    });
  }

  return (
    <div
      class={hasScreen.value ? 'stage' : 'stage wordy'}
      ref={element}
      role="application"
      aria-label={title}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: this is where keys play the game.
      tabIndex={0}
      onPointerMove={point}
      onPointerDown={point}
      onPointerUp={point}
      onPointerLeave={point}
      onWheel={point}
      onContextMenu={(event) => pointer && event.preventDefault()}
    >
      {hasScreen.value ? (
        <Display
          screen={screen}
          label={`The screen of ${title}`}
          overlay={overlay ?? (showsPaused.value ? pausedVeil : undefined)}
        />
      ) : (
        <>
          <Diagnostics playback={playback} />
          {started.value && <Console playback={playback} />}
        </>
      )}
      {playback.signals.settings.value.some((each) => each.viewControl && !each.hidden) && (
        <ViewControls playback={playback} />
      )}
    </div>
  );
}

function pausedVeil(): JSX.Element {
  return (
    <div class="veil">
      <DotText text="Paused" />
    </div>
  );
}
