import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { hasKeyboard, KEY_CODES } from '../../playback/serial-keys.ts';
import { AnsiText } from './ansi-text.tsx';
import type { PagePlayback } from './page-playback.ts';

/** Laying out more lines than this on every frame would stall the page. */
const SERIAL_LINES = 500;

/** What a program prints, and a line to type to it. A serial console sends each key at once. */
export function Console({
  playback,
  onSent,
}: {
  playback: PagePlayback;
  onSent?: () => void;
}): JSX.Element {
  const { signals } = playback;
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const following = useRef(true);
  const output = signals.output.value;
  const serial = signals.serialScreen;
  const isAllText = serial !== null && !signals.hasScreen.value && hasKeyboard(playback.controls);
  const waiting = signals.status.value === 'waiting' || isAllText;

  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });
  useLayoutEffect(() => {
    // Someone who is typing elsewhere is not interrupted.
    if (waiting && !document.activeElement?.closest('input, select, [contenteditable]')) {
      field.current?.focus();
    }
  }, [waiting]);

  function send(event: Event): void {
    event.preventDefault();
    if (!field.current) return;
    const text = `${field.current.value}\n`;
    field.current.value = '';
    playback.input({ type: 'text', text });
    onSent?.();
  }

  /** Characters come by the input event, so that pasting and phones' keyboards work too. */
  function sendTyped(event: Event): void {
    if (!field.current?.value || (event as InputEvent).isComposing) return;
    playback.input({ type: 'text', text: field.current.value });
    field.current.value = '';
  }

  function sendKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, shiftKey, isComposing } = event;
    if (key === 'Escape') onSent?.();
    // Shift+Tab is left to move the focus.
    const isPlain = !(ctrlKey || metaKey || altKey || isComposing || (shiftKey && key === 'Tab'));
    if (!isPlain || !KEY_CODES[key]) return;
    event.preventDefault();
    playback.input({ type: 'text', text: KEY_CODES[key] });
  }

  const placeholder = serial ? 'Type here' : waiting ? 'Type here and press Enter' : undefined;
  return (
    <section class={serial ? 'console serial' : 'console'} aria-label="Console">
      <div
        ref={log}
        role="log"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        {serial ? <AnsiText spans={serial.spans(SERIAL_LINES)} /> : output}
      </div>
      {!signals.stopped.value && (
        <form onSubmit={send}>
          <input
            ref={field}
            aria-label="Text for the program"
            placeholder={placeholder}
            {...(serial && { onInput: sendTyped, onCompositionEnd: sendTyped, onKeyDown: sendKey })}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
          />
        </form>
      )}
    </section>
  );
}
