import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type PanelProps, placeName, scrollToCentre, useDebugQuery, WhenPaused } from './parts.tsx';

const [LOG_BEFORE, LOG_AFTER] = [300, 30];
/**
 * Canvas pixels (0xAABBGGRR) for a dot that was not written, written with no change, and changed.
 */
const DOT_COLOURS = [0xff141206, 0xff8a7a3d, 0xff3dc8ff];

export function LcdLog({ model }: PanelProps): JSX.Element {
  const { debug } = model;
  const onlyCommands = useSignal(false);
  const latest = useRef<HTMLTableRowElement>(null);
  const words = useSignal('');
  const filter = { onlyCommands: onlyCommands.value, words: words.value };
  const isStopped = debug.isStopped.value;
  const asked = JSON.stringify([filter, isStopped]);
  // A rare transfer may take a search of the whole run. Asking for no transfers cancels that
  // search.
  const [before, after] = isStopped ? [LOG_BEFORE, LOG_AFTER] : [0, 0];
  const answer = useDebugQuery(
    model,
    async (api) => ({ asked, log: await api.lcdLog(before, after, filter) }),
    [asked],
  );
  const log = isStopped && answer?.asked === asked ? answer.log : undefined;
  const rows = log ?? [];
  const last = rows.findLast(({ ahead }) => !ahead);
  useLayoutEffect(() => scrollToCentre(latest.current), [log]);

  return (
    <WhenPaused model={model} what="what was sent to the LCD">
      <div class="controls">
        <label class="row">
          <input
            type="checkbox"
            onChange={({ currentTarget }) => {
              onlyCommands.value = currentTarget.checked;
            }}
          />
          Commands only
        </label>
        <input
          type="search"
          aria-label="Find in the whole run"
          placeholder="Find, as in: display"
          spellcheck={false}
          onInput={({ currentTarget }) => {
            words.value = currentTarget.value;
          }}
        />
        <span class="soft">Click one to go to its moment.</span>
      </div>
      <table class="listing">
        <tbody>
          {rows.map((row, i) => (
            <tr key={i} ref={row === last ? latest : null} class={row.ahead ? 'past' : ''}>
              <td class="number soft">{row.timeMs.toFixed(3)} ms</td>
              <td class="soft">{row.chip}</td>
              <td>{row.byte.toString(16).toUpperCase().padStart(2, '0')}</td>
              <td class={row.kind === 'command' ? 'wide code-keyword' : 'wide'}>
                <button type="button" onClick={() => model.go({ to: 'tick', tick: row.tick })}>
                  {row.text}
                </button>
              </td>
              <td class="soft">{row.site && placeName(model, row.site)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!log && isStopped && <p class="empty">Searching…</p>}
      {log?.length === 0 && (
        <p class="empty">
          Nothing {(words.value || onlyCommands.value) && 'like that '}has reached the LCD.
        </p>
      )}
    </WhenPaused>
  );
}

export function DotsPanel({ model }: PanelProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const dots = useDebugQuery(model, async (api) =>
    model.debug.isStopped.value ? api.dots() : undefined,
  );
  useLayoutEffect(() => {
    if (!dots) return;
    const colours = Uint32Array.from(dots.marks, (mark) => DOT_COLOURS[mark]);
    const image = new ImageData(new Uint8ClampedArray(colours.buffer), dots.width);
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [dots]);

  return (
    <WhenPaused model={model} what="the dots that were written this frame">
      {dots ? (
        <figure class="written">
          <canvas ref={canvas} width={dots.width} height={dots.height} />
          <figcaption class="stack">
            <p>
              <strong>{dots.written.toLocaleString('en')} written</strong> this frame, in{' '}
              {(dots.toMs - dots.fromMs).toFixed(2)} ms.
            </p>
            <p class="swatch changed">{dots.changed.toLocaleString('en')} changed</p>
            <p class="swatch">{(dots.written - dots.changed).toLocaleString('en')} as they were</p>
          </figcaption>
        </figure>
      ) : (
        dots === null && <p class="empty">Nothing has been drawn yet.</p>
      )}
    </WhenPaused>
  );
}
