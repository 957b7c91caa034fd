import { computed, type Signal } from '@preact/signals';
import * as z from 'zod/mini';
import type { SourceLine, Watchpoint } from '../../../../debug/api.ts';
import { type Preference, preference } from '../../store.ts';

const StopsSchema = z.object({
  lines: z.array(z.object({ file: z.string(), line: z.int() })),
  addresses: z.array(z.int()),
  watchpoints: z.array(z.object({ at: z.string(), on: z.enum(['change', 'write', 'read']) })),
});

const NONE: z.infer<typeof StopsSchema> = { lines: [], addresses: [], watchpoints: [] };

export interface BreakpointSignals {
  readonly lines: Signal<readonly SourceLine[]>;
  readonly addresses: Signal<readonly number[]>;
  readonly watchpoints: Signal<readonly Watchpoint[]>;
}

/**
 * Restores a program's breakpoints and watchpoints, and stores each change until the returned
 * function is called. They are stored under its name, which changes when it becomes a project.
 */
export function persistBreakpoints(
  { lines, addresses, watchpoints }: BreakpointSignals,
  name: () => string,
): () => void {
  const stored = (): Preference<typeof NONE> => preference(`stops ${name()}`, StopsSchema, NONE);
  ({
    lines: lines.value,
    addresses: addresses.value,
    watchpoints: watchpoints.value,
  } = stored().value);
  const current = (): typeof NONE => ({
    lines: [...lines.value],
    addresses: [...addresses.value],
    watchpoints: [...watchpoints.value],
  });
  // Typing sets the same lines again and again, which must not undo another tab's change.
  const text = computed(() => JSON.stringify([name(), current()]));
  return text.subscribe(() => {
    const place = stored();
    if (JSON.stringify(place.value) !== JSON.stringify(current())) place.value = current();
  });
}
