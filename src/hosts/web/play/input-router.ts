import type { Button } from '../../../core/input.ts';
import { isPausedReplay } from '../../playback/state.ts';
import { buttonForKey } from '../input/bindings.ts';
import { watchGamepads } from '../input/gamepads.ts';
import { muted } from '../preferences.ts';
import { SHELF } from '../route.ts';
import type { PagePlayback } from './page-playback.ts';

/** Routes keys, pad buttons and touches to the machine, or to the page's own actions. */
export class PageInputRouter {
  readonly #playback: PagePlayback;
  /** The key or button that is holding rewind. */
  #rewindSource: string | null = null;

  constructor(playback: PagePlayback) {
    this.#playback = playback;
  }

  /** Listens to the keyboard, the gamepads and focus, until the returned function is called. */
  listen(): () => void {
    const playback = this.#playback;
    const listening = new AbortController();
    // Starting sound can be slow, so it comes before the press, which would seem to be held that long.
    for (const type of ['keydown', 'pointerup']) {
      addEventListener(type, () => playback.synth.unlock(), listening);
    }
    addEventListener('keydown', (event) => this.#keyDown(event), listening);
    addEventListener('keyup', (event) => this.#release(event.code), listening);
    addEventListener('blur', () => playback.autoPause(), listening);
    document.addEventListener(
      'visibilitychange',
      () => document.hidden && playback.autoPause(),
      listening,
    );
    const stopPads = watchGamepads({
      change: (pad, button, down) => this.button(`pad ${pad} ${button}`, button, down),
      lost: () => playback.autoPause(),
    });
    return () => {
      listening.abort();
      stopPads();
    };
  }

  /** Takes a change of a pad button, however it was made. */
  button(source: string, button: Button, down: boolean): void {
    const playback = this.#playback;
    const { inPlay } = playback.signals;
    const control = playback.controls.find((each) => each.button === button);
    const onPad = source.startsWith('pad') && !control?.label;
    if (!down) this.#release(source);
    else if (onPad && button === 'l') this.#rewind(source);
    else if (onPad && button === 'select' && (playback.signals.paused.value || !inPlay.value)) {
      location.hash = SHELF;
    } else {
      const action = playback.actionOf(button);
      if (typeof action === 'string') playback[action]();
      else if (action) playback.press(source, action.name);
    }
  }

  tap(button: Button): void {
    this.button('touch', button, true);
    this.button('touch', button, false);
  }

  #rewind(source: string): void {
    this.#rewindSource = source;
    this.#playback.send({ type: 'rewind' });
  }

  #release(source: string): void {
    if (source === this.#rewindSource) this.#playback.send({ type: 'endRewind' });
    this.#playback.release(source);
  }

  #keyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToWidget(event)) return;
    const act = this.#actionFor(event);
    if (!act) return;
    event.preventDefault();
    // The machine repeats held keys on its own clock.
    if (!event.repeat) act();
  }

  #actionFor({ key, code }: KeyboardEvent): (() => void) | undefined {
    const playback = this.#playback;
    const { paused, stopped } = playback.signals;
    // In a paused replay, Enter and Space play it on, and only the other keys take over.
    const takesOver = isPausedReplay(playback.state) && key !== 'Enter' && key !== ' ';
    const live = (!paused.value && !stopped.value) || takesOver;
    const typed = live && playback.controls.find((control) => control.key === key);
    // Escape and Backspace stay with the page unless the program has been seen to use them.
    if (typed && (typed.label || !/^(Escape|Backspace)$/.test(key)))
      return () => playback.press(code, typed.name);

    const button = buttonForKey(code);
    if (button) return () => this.button(code, button, true);
    const actions: Record<string, () => void> = {
      escape: () => playback.togglePause(),
      backspace: () => this.#rewind(code),
      p: () => playback.togglePause(),
      r: () => playback.retry(),
      m: () => toggleMute(playback),
      f: toggleFullScreen,
    };
    return actions[key.toLowerCase()];
  }
}

/**
 * Whether the focused element needs this key. A field needs every key, a slider the arrows, and a
 * button Enter and Space.
 */
function belongsToWidget({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('[type=range]')) return key.startsWith('Arrow');
  if (target.closest('input, select, textarea, dialog, [contenteditable]')) return true;
  return (key === 'Enter' || key === ' ') && target.closest('button, a, summary') !== null;
}

export function toggleMute(playback: PagePlayback): void {
  muted.value = !muted.value;
  playback.synth.silence();
}

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.querySelector('.player')?.requestFullscreen?.();
}
