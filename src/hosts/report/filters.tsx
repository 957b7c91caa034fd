import type { JSX } from 'preact';
import { plural } from '../../check/reports/report.ts';
import { page } from './data.ts';
import { decide, report } from './decision-state.ts';
import {
  FILTERS,
  filter,
  filteredCheck,
  layout,
  search,
  toggleLayout,
  visibleRows,
} from './view.ts';

export function Filters(): JSX.Element {
  const { rows } = report.value;
  const names = Object.keys(FILTERS) as (keyof typeof FILTERS)[];
  return (
    <div class="filters">
      <div class="row">
        {names.map((name) => {
          const count = rows.filter(FILTERS[name]).length;
          const isOn = filter.value === name;
          return (
            (count > 0 || isOn) && (
              <button
                key={name}
                type="button"
                aria-pressed={isOn}
                onClick={() => (filter.value = name)}
              >
                {name} <span class="count">{count}</span>
              </button>
            )
          );
        })}
        <button type="button" onClick={toggleLayout}>
          {layout.value === 'Grid' ? 'Gallery' : 'Grid'} <kbd>V</kbd>
        </button>
        <input
          type="search"
          placeholder="Find a student"
          aria-label="Find a student"
          onInput={(event) => (search.value = event.currentTarget.value)}
        />
      </div>
      {filteredCheck.value !== null && <OneCheck check={filteredCheck.value} />}
    </div>
  );
}

function OneCheck({ check }: { check: number }): JSX.Element {
  const { rows } = report.value;
  const { name } = page.report.checks[check];
  // Leave out submissions that never ran: there is no evidence on which to pass them.
  const pending = visibleRows.value.filter(
    (row) => !rows[row].problem && rows[row].outcomes[check].status === 'review',
  );
  const passAll = (): void => {
    const question = `Pass ${plural(pending.length, 'submission')} on "${name}"?`;
    if (confirm(question)) decide(pending, check, { kind: 'verdict', status: 'passed', points: 0 });
  };
  return (
    <p class="soft">
      Showing the {visibleRows.value.length} that did not pass <b>{name}</b> ·{' '}
      {pending.length > 0 && (
        <>
          <button type="button" class="link" onClick={passAll}>
            Pass the {pending.length} pending
          </button>{' '}
          ·{' '}
        </>
      )}
      <button type="button" class="link" onClick={() => (filteredCheck.value = null)}>
        Show all
      </button>
    </p>
  );
}
