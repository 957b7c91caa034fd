import type { JSX } from 'preact';
import type { PanelProps } from './debugger/parts.tsx';

export function Problems({ model }: PanelProps): JSX.Element {
  const { editor, debug, problems } = model;
  if (problems.value.length === 0) {
    return <p class="empty">{model.checker.behind.value ? 'Checking…' : 'No problems.'}</p>;
  }
  return (
    <ul class="problems">
      {problems.value.map((problem, i) => {
        const { severity, message, remedy, file, line, inRun } = problem;
        const place = line ? `${file}:${line}` : file;
        const show = (): void => {
          editor.show({ file: file as string, line: line ?? 1 });
          editor.view.focus();
        };
        const goThere = (): void => {
          editor.typing = false;
          const isFault = message === debug.fault.value?.message;
          debug.go(isFault ? { to: 'fault' } : { to: 'diagnostic', message, line: inRun?.line });
        };
        return (
          <li key={i} class={severity}>
            <span class="unseen">{severity}: </span>
            <p>
              {model.files.value.some(([path]) => path === file) ? (
                <button type="button" class="link" onClick={show}>
                  {place}
                </button>
              ) : (
                <code>{place}</code>
              )}{' '}
              {message}
            </p>
            <p class="soft">
              {remedy} {inRun && model.workspace.stale.value && 'This is from before your changes.'}
              {inRun && !model.workspace.stale.value && debug.outline.value?.hasCpu && (
                <button type="button" class="link" onClick={goThere}>
                  Go to that moment
                </button>
              )}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
