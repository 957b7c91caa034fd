import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Scope, VariableView } from '../../../../debug/api.ts';
import { type PanelProps, useDebugQuery, Value, WhenPaused } from './parts.tsx';

interface ListProps extends PanelProps {
  /** The call that the variables belong to, if it is not the running one. */
  readonly scope?: Scope;
  /** How many structures or arrays they are inside. */
  readonly depth: number;
}

export function Variables({ model }: PanelProps): JSX.Element {
  const { view, selectedCall } = model.debug;
  const { variables = [], calls = [] } = view.value ?? {};
  const caller = selectedCall.value > 0 ? calls[selectedCall.value] : undefined;
  const scope = caller?.scope;
  return (
    <WhenPaused model={model} what="the variables">
      {scope && <Fetched key={selectedCall.value} model={model} scope={scope} depth={0} />}
      {variables.map(
        (variable, i) =>
          !(caller && variable.local) && (
            <Row
              key={`${variable.name} ${variable.local || variables.length - i}`}
              {...{ model, variable }}
              depth={0}
            />
          ),
      )}
      {variables.length === 0 && !scope && <p class="empty">This program names no variables.</p>}
    </WhenPaused>
  );
}

/** A call's variables, or the parts of one. */
function Fetched({ expression, ...list }: ListProps & { expression?: string }): JSX.Element {
  const { model, scope } = list;
  const found = useDebugQuery(model, async (api) => api.variables(scope, expression), [expression]);
  return (
    <>
      {found?.map((variable) => (
        <Row key={variable.name} {...list} variable={variable} />
      ))}
    </>
  );
}

function Row({
  variable,
  ...list
}: ListProps & { variable: Omit<VariableView, 'changed'> & { changed?: boolean } }): JSX.Element {
  const { model, depth } = list;
  const { debug, memoryAt, panels } = model;
  const { name, type, text, changed, cell, format, at, local, expression } = variable;
  const open = useSignal(false);
  // Colours and masks are read in hex.
  const isLarge = format === 'unsigned' && /^\d{6,}$/.test(text);
  const watched = debug.watchpoints.value.some((each) => each.at === at);
  return (
    <>
      <div class={local ? 'variable local' : 'variable'} style={{ '--depth': depth }}>
        <button
          type="button"
          class="dot"
          aria-label={`Stop when ${name} changes`}
          title={`Stop when ${name} changes`}
          aria-pressed={watched}
          disabled={at === null}
          onClick={() => {
            const others = debug.watchpoints.value.filter((each) => each.at !== at);
            debug.watchpoints.value = watched || !at ? others : [...others, { at, on: 'change' }];
          }}
        />
        {expression ? (
          <button
            type="button"
            aria-label={`Parts of ${name}`}
            aria-expanded={open.value}
            onClick={() => {
              open.value = !open.value;
            }}
          />
        ) : (
          <span />
        )}
        <button
          type="button"
          title={`${type} ${name}${at === null ? '' : ': show in memory'}`}
          disabled={at === null}
          onClick={() => {
            memoryAt.value = at ?? '';
            panels.under.value = 'Memory';
          }}
        >
          {name}
        </button>
        <Value {...{ model, name, text, changed, cell, format }} />
        {isLarge && <code class="soft">0x{BigInt(text).toString(16)}</code>}
      </div>
      {open.value && expression && <Fetched {...list} expression={expression} depth={depth + 1} />}
    </>
  );
}
