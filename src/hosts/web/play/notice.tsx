import type { JSX } from 'preact';
import type { Status } from '../../../core/machine.ts';
import { bindings, keyName } from '../input/bindings.ts';
import type { Cabinet } from './cabinet.ts';
import type { Hands } from './hands.ts';

interface NoticeProps {
  readonly cabinet: Cabinet;
  readonly hands: Hands;
  readonly onAct: () => void;
}

const STATUS_WORDS: Partial<Record<Status, string>> = {
  ended: 'The program has finished.',
  fault: 'The program stopped with an error.',
  limit: 'The program was stopped at a limit.',
};

/** The line under the screen: what is going on, and what Start would do about it. */
export function Notice({ cabinet, hands, onAct }: NoticeProps): JSX.Element {
  const message = cabinet.standing.value?.message || STATUS_WORDS[cabinet.status.value];
  const action = cabinet.started.value && nextStep(cabinet);
  const key = bindings.value.start.at(0);
  return (
    <div class="notice">
      <p role="status">{cabinet.paused.value ? 'Paused.' : message}</p>
      {action && (
        <button
          type="button"
          class="primary"
          onClick={() => {
            hands.button('notice', 'start', true);
            hands.button('notice', 'start', false);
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

function nextStep(cabinet: Cabinet): string | null {
  const phase = cabinet.standing.value?.phase;
  if (cabinet.paused.value) return 'Continue';
  if (phase === 'won' || phase === 'lost') return 'Play again';
  if (cabinet.stopped.value) return 'Run again';
  if (phase === 'paused') return 'Continue';
  return phase === 'title' ? 'Start' : null;
}

export function Diagnostics({ cabinet }: { cabinet: Cabinet }): JSX.Element | null {
  const diagnostics = cabinet.diagnostics.value;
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
