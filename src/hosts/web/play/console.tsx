import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Cabinet } from './cabinet.ts';

/** What a program prints, and a line to type to it. */
export function Console({
  cabinet,
  onSent,
}: {
  cabinet: Cabinet;
  onSent?: () => void;
}): JSX.Element {
  const { news } = cabinet;
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const following = useRef(true);
  const waiting = news.status.value === 'waiting';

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
    if (cabinet.paused.value) cabinet.togglePause();
    news.print(text);
    cabinet.input({ type: 'text', text });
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
        {news.output.value}
      </div>
      {!news.stopped.value && (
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
