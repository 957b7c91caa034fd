import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PagePlayback } from './page-playback.ts';

/** What a program prints, and a line to type to it. */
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
  const waiting = signals.status.value === 'waiting';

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
    signals.print(text);
    playback.input({ type: 'text', text });
    onSent?.();
  }

  return (
    <section class="console" aria-label="Console">
      <div
        ref={log}
        role="log"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        {signals.output.value}
      </div>
      {!signals.stopped.value && (
        <form onSubmit={send}>
          <input
            ref={field}
            aria-label="Text for the program"
            placeholder={waiting ? 'Type here and press Enter' : undefined}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
          />
        </form>
      )}
    </section>
  );
}
