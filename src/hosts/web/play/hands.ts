import { effect } from '@preact/signals';
import type { Button } from '../../../core/input.ts';
import { effectOf } from '../../situation.ts';
import { buttonForKey } from '../input/bindings.ts';
import { watchGamepads } from '../input/gamepads.ts';
import { muted } from '../preferences.ts';
import { SHELF } from '../route.ts';
import type { Cabinet } from './cabinet.ts';

/** Routes keys, pad buttons and touches to the machine, or to the page's own actions. */
export class Hands {
  readonly #cabinet: Cabinet;
  /** The key or button that is holding rewind. */
  #rewinder: string | null = null;
  #stoppedAt = 0;

  constructor(cabinet: Cabinet) {
    this.#cabinet = cabinet;
  }

  /** Listens to the keyboard, the gamepads and focus, until the returned function is called. */
  listen(): () => void {
    const cabinet = this.#cabinet;
    const listening = new AbortController();
    addEventListener('keydown', (event) => this.#keyDown(event), listening);
    addEventListener('keyup', (event) => this.#lift(event.code), listening);
    addEventListener('pointerup', () => cabinet.synth.wake(), listening);
    addEventListener('blur', () => cabinet.stepAway(), listening);
    document.addEventListener(
      'visibilitychange',
      () => document.hidden && cabinet.stepAway(),
      listening,
    );
    const stopPads = watchGamepads({
      change: (pad, button, down) => this.button(`pad ${pad} ${button}`, button, down),
      lost: () => cabinet.stepAway(),
    });
    const stopTiming = effect(() => {
      if (cabinet.news.stopped.value) this.#stoppedAt = performance.now();
    });
    return () => {
      listening.abort();
      stopPads();
      stopTiming();
    };
  }

  /** Takes a change of a pad button, however it was made. */
  button(holder: string, button: Button, down: boolean): void {
    const cabinet = this.#cabinet;
    const { inPlay } = cabinet.news;
    const control = cabinet.controls.find((each) => each.button === button);
    const onPad = holder.startsWith('pad') && !control?.label;
    if (!down) this.#lift(holder);
    else if (onPad && button === 'l') this.#rewind(holder);
    else if (onPad && button === 'select' && (cabinet.paused.value || !inPlay.value)) {
      location.hash = SHELF;
    } else {
      const stoppedFor = performance.now() - this.#stoppedAt;
      const action = effectOf(button, cabinet.situation, control !== undefined, stoppedFor);
      if (action === 'retry') void cabinet.retry();
      else if (action === 'togglePause') cabinet.togglePause();
      else if (action && control) cabinet.press(holder, control.name);
    }
  }

  tap(button: Button): void {
    this.button('touch', button, true);
    this.button('touch', button, false);
  }

  #rewind(holder: string): void {
    this.#rewinder = holder;
    this.#cabinet.rewind(true);
  }

  #lift(holder: string): void {
    if (holder === this.#rewinder) this.#cabinet.rewind(false);
    this.#cabinet.release(holder);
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
    const cabinet = this.#cabinet;
    const live = !cabinet.paused.value && !cabinet.news.stopped.value;
    const typed = live && cabinet.controls.find((control) => control.key === key);
    // A program that was not seen to use these two leaves them to the page.
    if (typed && (typed.label || !/^(Escape|Backspace)$/.test(key)))
      return () => cabinet.press(code, typed.name);

    const button = buttonForKey(code);
    if (button) return () => this.button(code, button, true);
    const actions: Record<string, () => void> = {
      escape: () => cabinet.togglePause(),
      backspace: () => this.#rewind(code),
      p: () => cabinet.togglePause(),
      r: () => void cabinet.retry(),
      m: () => toggleMute(cabinet),
      f: toggleFullScreen,
    };
    return actions[key.toLowerCase()];
  }
}

/** Fields keep every key, a slider those that move it, and buttons the two that press them. */
function belongsToWidget({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('[type=range]')) return key.startsWith('Arrow');
  if (target.closest('input, select, textarea, dialog, [contenteditable]')) return true;
  return (key === 'Enter' || key === ' ') && target.closest('button, a, summary') !== null;
}

export function toggleMute(cabinet: Cabinet): void {
  muted.value = !muted.value;
  cabinet.synth.hush();
}

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.querySelector('.cabinet')?.requestFullscreen?.();
}
