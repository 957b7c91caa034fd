import './touch-pad.css';
import type { JSX } from 'preact';
import type { Button, Control } from '../../../core/input.ts';
import { Icon } from '../ui/dots.tsx';
import type { PageInputRouter } from './input-router.ts';
import type { PagePlayback } from './page-playback.ts';

const D_PAD: readonly (Button | undefined)[] = ['up', 'down', 'left', 'right'];

/** A browser ties a finger to whatever it first lands on. Freed, it can slide to the next button. */
function letSlide({ target, pointerId }: PointerEvent): void {
  const element = target as Element;
  if (element.hasPointerCapture(pointerId)) element.releasePointerCapture(pointerId);
}

/** What fits on a button: "Start" of "Start, pause", and "FIRE" of "KEY_FIRE (P1.0)". */
function shortLabel({ label = '' }: Control): string {
  return label.split(/,| \(/)[0].replace(/^key_/i, '');
}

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
      if (down && event.type === 'pointerenter' && !(event.buttons && isOnDpad(control))) return;
      (event.currentTarget as Element).classList.toggle('held', down);
      router.button(`finger ${event.pointerId} ${button}`, button, down);
    };
    return (
      <button
        key={button}
        type="button"
        tabIndex={-1}
        data-button={button}
        style={isOnDpad(control) ? { gridArea: button } : undefined}
        aria-label={`${button}: ${control.label}`}
        onPointerDown={move(true)}
        onPointerEnter={move(true)}
        onPointerUp={move(false)}
        onPointerLeave={move(false)}
        onPointerCancel={move(false)}
        onContextMenu={(event) => event.preventDefault()}
      >
        {isOnDpad(control) ? <Icon name={button} /> : shortLabel(control)}
      </button>
    );
  };

  return (
    <>
      <div class={labelOf('down') ? 'touch cross' : 'touch cross flat'} onPointerDown={letSlide}>
        {used.filter(isOnDpad).map(key)}
      </div>
      <div class="touch actions" onPointerDown={letSlide}>
        {[...actions.values()].map(key)}
      </div>
    </>
  );
}
