import type { JSX } from 'preact';
import { clock } from '../../../clock.ts';
import { percent } from '../editor/marks.ts';
import { type PanelProps, placeName } from './parts.tsx';

const LAST_MS = 1000;

export function ProfilePanel({ model }: PanelProps): JSX.Element {
  const { debug } = model;
  const profile = debug.profile.value;
  const share = (ms: number): string => percent(ms / (profile?.busyMs || 1));
  return (
    <>
      <div class="controls">
        <button type="button" disabled={!debug.api.value} onClick={() => debug.takeProfile()}>
          Profile the run
        </button>
        <button
          type="button"
          disabled={!debug.api.value}
          onClick={() => debug.takeProfile(LAST_MS)}
        >
          The last second
        </button>
        {profile && (
          <>
            <span class="soft grow">
              {clock(profile.fromMs)} to {clock(profile.toMs)}: awake for{' '}
              {percent(profile.busyMs / (profile.toMs - profile.fromMs || 1))}
              {profile.exact ? '' : ', sampled'}
            </span>
            <button
              type="button"
              onClick={() => {
                debug.profile.value = null;
              }}
            >
              Clear
            </button>
          </>
        )}
      </div>
      {profile ? (
        <table class="listing">
          <thead>
            <tr>
              <th class="number">With calls</th>
              <th class="number">Alone</th>
              <th class="number">ms</th>
              <th class="wide">Function</th>
            </tr>
          </thead>
          <tbody>
            {profile.functions.map(({ name, site, selfMs, totalMs }) => (
              <tr key={site.address}>
                <td class="number">{share(totalMs)}</td>
                <td class="number">{share(selfMs)}</td>
                <td class="number soft">{selfMs.toFixed(2)}</td>
                <td class="wide">
                  <button type="button" onClick={() => model.showSite(site)}>
                    {name} <span class="soft">{placeName(model, site)}</span>
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="empty">A profile puts the time that each line and function took in the gutter.</p>
      )}
    </>
  );
}
