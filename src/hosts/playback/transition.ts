import type { Command } from './commands.ts';
import type { PlaybackEffect, PlaybackEvent } from './events.ts';
import type { PlaybackState } from './state.ts';

/** The next state, and the effects in the order that they are to happen. */
export type Transition = readonly [PlaybackState, ...PlaybackEffect[]];

export type EventOf<Type extends PlaybackEvent['type']> = Extract<PlaybackEvent, { type: Type }>;

export type Handler<Type extends PlaybackEvent['type']> = (
  state: PlaybackState,
  event: EventOf<Type>,
) => Transition;

export function andThen(
  [state, ...effects]: Transition,
  next: (state: PlaybackState) => Transition,
): Transition {
  const [last, ...more] = next(state);
  return [last, ...effects, ...more];
}

export function command(command: Command): PlaybackEffect {
  return { type: 'command', command };
}
