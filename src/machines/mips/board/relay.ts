import type { Range } from '../layout.ts';
import type { Hook } from './board.ts';

type Handlers = Pick<Hook, 'load' | 'store' | 'narrowStore' | 'hasNoEffect' | 'predictStore'>;

/** A hook that calls these handlers, and hands what each returns to `after`. */
export function relay(
  range: Range,
  handlers: Handlers | null,
  after: (result: unknown) => void,
): Hook {
  const wrap = (name: Exclude<keyof Handlers, 'hasNoEffect' | 'predictStore'>): Hook['load'] => {
    const handler = handlers?.[name];
    return (
      handler && ((address, size, value) => after(handler.call(handlers, address, size, value)))
    );
  };
  const { start, end } = range;
  return {
    start,
    end,
    load: wrap('load'),
    store: wrap('store'),
    narrowStore: wrap('narrowStore'),
    hasNoEffect: handlers?.hasNoEffect,
    predictStore: handlers?.predictStore,
  };
}
