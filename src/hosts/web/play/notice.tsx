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
  waiting: 'The program is waiting for you to type.',
  ended: 'The program has finished.',
  fault: 'The program stopped with an error.',
  limit: 'The program was stopped at a limit.',
};

/** The line under the screen: what is going on, and what Start would do about it. */
export function Notice({ cabinet, hands, onAct }: NoticeProps): JSX.Element {
  const message = stateOfPlay(cabinet);
  const action = cabinet.news.started.value && nextStep(cabinet);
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

function stateOfPlay({ news, paused, rewinding, stuck }: Cabinet): string | undefined {
  if (stuck.value) return 'The program is not answering.';
  if (!news.started.value) return news.diagnostics.value.length > 0 ? undefined : 'Loading…';
  if (rewinding.value) return 'Rewinding…';
  if (news.seeking.value) return 'Catching up…';
  const own = news.standing.value?.message || STATUS_WORDS[news.status.value];
  if (news.watching.value) {
    return news.inPast.value ? 'Replay. Steer to take over.' : `End of the replay. ${own ?? ''}`;
  }
  return paused.value && !news.stopped.value ? 'Paused.' : own;
}

function nextStep({ news, paused, rewinding, stuck }: Cabinet): string | null {
  const phase = news.standing.value?.phase;
  const over = phase === 'won' || phase === 'lost';
  if (rewinding.value) return null;
  if (news.stopped.value || stuck.value) return over ? 'Play again' : 'Run again';
  if (over && (!paused.value || news.rewound.value || news.watching.value)) return 'Play again';
  if (news.watching.value && news.inPast.value) return paused.value ? 'Watch' : null;
  if (paused.value)
    return news.inPast.value || news.watching.value ? 'Play on from here' : 'Continue';
  if (phase === 'paused') return 'Continue';
  return phase === 'title' ? 'Start' : null;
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
