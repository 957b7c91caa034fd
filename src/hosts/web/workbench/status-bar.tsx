import type { JSX } from 'preact';
import { clock } from '../../clock.ts';
import type { PanelProps } from './debugger/parts.tsx';
import { utf8 } from './project/text.ts';
import { isSource } from './project/workspace.ts';

/** Why the program has stopped here, and the settings that affect its source. */
export function StatusBar({ model }: PanelProps): JSX.Element {
  const { debug, playback, checker, workspace } = model;
  const [returnPoint, progress] = [debug.returnPoint.value, debug.progress.value];
  const [warnings, convention] = ['warnings', 'convention'].map((wanted) =>
    playback.signals.settings.value.find(({ name }) => name === wanted),
  );
  const findings = checker.findings.value;
  const path = model.editor.path.value;
  const unused = findings && isSource(path) && !findings.paths.includes(path);

  const bytes = workspace.work.value?.files.find(([each]) => each === path)?.[1];
  const legacyBytes = model.editor.isLegacy && bytes;
  const canAsk = debug.isStopped.value && playback.signals.hasScreen.value;
  const hint = canAsk && <span class="soft">Click a dot to see who drew it.</span>;

  return (
    <div class="status-bar">
      <p class="grow" role="status" tabIndex={-1}>
        {progress === null
          ? debug.message.value || hint
          : `Searching… ${Math.round(100 * progress)}%`}{' '}
        {progress !== null && (
          <button type="button" class="link" onClick={() => debug.pause()}>
            Give up
          </button>
        )}
        {returnPoint && progress === null && (
          <button
            type="button"
            class="link"
            onClick={() => debug.go({ to: 'tick', tick: returnPoint.tick })}
          >
            Return to {clock(returnPoint.timeMs)}
          </button>
        )}
      </p>
      {unused && (
        <span class="soft" title="Include it, or use a label that it makes .globl">
          Not part of the program
        </span>
      )}
      {unused && (
        <button type="button" class="link" onClick={() => workspace.change({ entry: path })}>
          Start from this file
        </button>
      )}
      {legacyBytes && (
        <button
          type="button"
          class="link"
          title="This file is not UTF-8. If its accents look right here, it is safe to convert."
          onClick={() => workspace.write(path, utf8(legacyBytes))}
        >
          Save as UTF-8
        </button>
      )}
      <div class="row">
        {warnings && (
          <label class="row soft" title={warnings.help}>
            <input
              type="checkbox"
              checked={warnings.value === 'all'}
              onChange={({ currentTarget: { checked } }) =>
                playback.choose({ warnings: checked ? 'all' : 'start' }, { keepMoment: true })
              }
            />
            Warn in the whole run
          </label>
        )}
        {convention && (
          <label class="row soft" title={convention.help}>
            <input
              type="checkbox"
              checked={convention.value === true}
              onChange={({ currentTarget }) =>
                playback.choose({ convention: currentTarget.checked }, { keepMoment: true })
              }
            />
            Check the calling convention
          </label>
        )}
        {findings && (
          <span class="silk" title="The dialect">
            {findings.dialect}
          </span>
        )}
      </div>
    </div>
  );
}
