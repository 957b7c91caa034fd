import './touch-pad.css';
import type { JSX } from 'preact';
import type { Button, Control } from '../../../core/input.ts';
import { Icon } from '../ui/dots.tsx';
import type { PageInputRouter } from './input-router.ts';
import type { PagePlayback } from './page-playback.ts';

const D_PAD: readonly (Button | undefined)[] = ['up', 'down', 'left', 'right'];

/** Buttons for a touch screen: a D-pad for one thumb, and the rest for the other. */
export function TouchPad({
  playback,
  router,
}: {
  playback: PagePlayback;
  router: PageInputRouter;
}): JSX.Element {
  const used = playback.controls.filter(({ label, button }) => label && button);
  const labelOf = (wanted: Button): string | undefined =>
    used.find(({ button }) => button === wanted)?.label;
  // Up with no down is an action, such as firing, which has to work while moving.
  const isOnDpad = ({ button }: Control): boolean =>
    D_PAD.includes(button) && (button !== 'up' || labelOf('down') !== undefined);

  const actions = new Map(used.filter((each) => !isOnDpad(each)).map((each) => [each.label, each]));

  const key = (control: Control): JSX.Element => {
    const button = control.button as Button;
    const move = (down: boolean) => (event: PointerEvent) => {
      // A finger that slides to the next button presses that one instead.
      const element = event.currentTarget as Element;
      if (element.hasPointerCapture(event.pointerId)) {
        element.releasePointerCapture(event.pointerId);
      }
      if (down && event.type === 'pointerenter' && !(event.buttons && isOnDpad(control))) return;
      router.button(`finger ${event.pointerId} ${button}`, button, down);
    };
    return (
      <button
        key={button}
        type="button"
        tabIndex={-1}
        data-button={button}
        aria-label={`${button}: ${control.label}`}
        onPointerDown={move(true)}
        onPointerEnter={move(true)}
        onPointerUp={move(false)}
        onPointerLeave={move(false)}
        onPointerCancel={move(false)}
        onContextMenu={(event) => event.preventDefault()}
      >
        {isOnDpad(control) ? <Icon name={button} /> : control.label?.split(',')[0]}
      </button>
    );
  };

  return (
    <>
      <div class={labelOf('down') ? 'touch cross' : 'touch cross flat'}>
        {used.filter(isOnDpad).map(key)}
      </div>
      <div class="touch actions">{[...actions.values()].map(key)}</div>
    </>
  );
}
