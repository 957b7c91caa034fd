import type { JSX } from 'preact';
import { nextStep, stateOfPlay } from '../../situation.ts';
import { bindings, keyName } from '../input/bindings.ts';
import type { Cabinet } from './cabinet.ts';
import type { Hands } from './hands.ts';

interface NoticeProps {
  readonly cabinet: Cabinet;
  readonly hands: Hands;
  readonly onAct: () => void;
}

/** The line under the screen: what is going on, and what Start would do about it. */
export function Notice({ cabinet, hands, onAct }: NoticeProps): JSX.Element {
  const message = stateOfPlay(cabinet.situation);
  const action = cabinet.news.started.value && nextStep(cabinet.situation);
  const key = bindings.value.start.at(0);
  return (
    <div class="notice">
      <p role="status">{message}</p>
      {action && (
        <button
          type="button"
          class="primary"
          onClick={() => {
            hands.tap('start');
            onAct();
          }}
        >
          {action}
          {key && <kbd>{keyName(key)}</kbd>}
        </button>
      )}
    </div>
  );
}

export function Diagnostics({ cabinet }: { cabinet: Cabinet }): JSX.Element | null {
  const diagnostics = cabinet.news.diagnostics.value;
  if (diagnostics.length === 0) return null;
  return (
    <section class="stack diagnostics" aria-label="Messages" aria-live="polite">
      {diagnostics.map(({ severity, message, file, line, remedy }, i) => (
        <div key={i} class={severity}>
          <p class="silk">{severity === 'info' ? 'note' : severity}</p>
          {file && <code>{line ? `${file}:${line}` : file}</code>}
          <p>{message}</p>
          {remedy && <p class="soft">{remedy}</p>}
        </div>
      ))}
    </section>
  );
}
