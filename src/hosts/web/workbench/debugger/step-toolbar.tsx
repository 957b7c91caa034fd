import './step-toolbar.css';
import type { JSX } from 'preact';
import type { Move } from '../../../../debug/api.ts';
import { Glyphs } from '../../../../kit/glyphs.ts';
import { GlyphIcon, Icon } from '../../ui/dots.tsx';
import type { WorkbenchModel } from '../model.ts';

const GLYPHS = new Glyphs(`
  ...##... .#####.. ...##... #.....## #...#...
  ...##... #.....#. ..####.. ##....## ##..##..
  .######. #...#### .######. ###...## ###.###.
  ..####.. #....### ...##... ####..## ########
  ...##... ......#. ...##... ####..## ########
  ........ ........ ........ ###...## ###.###.
  ...##... ...##... ...##... ##....## ##..##..
  ...##... ...##... ...##... #.....## #...#...
`).values;

/** Every move has a key, and Shift makes it go backwards. */
export const MOVES = [
  { to: 'into', word: 'Step', name: 'Step into', backName: 'Step back', key: 'F7' },
  { to: 'over', word: 'Over', name: 'Step over', backName: 'Step back over', key: 'F8' },
  { to: 'out', word: 'Out', name: 'Step out', backName: 'Back out to the call', key: 'F6' },
  { to: 'frame', word: 'Frame', name: 'Next frame', backName: 'Previous frame', key: 'F4' },
  { to: 'breakpoint', word: 'Run', name: 'Run', backName: 'Run backwards', key: 'F5' },
] as const;

type Kind = (typeof MOVES)[number];

function isRunning({ debug, playback }: WorkbenchModel): boolean {
  const { started, stopped } = playback.signals;
  const playing = started.value !== null && !playback.signals.paused.value && !stopped.value;
  return playing || debug.progress.value !== null;
}

export function makeMove(model: WorkbenchModel, { to }: Kind, back: boolean): void {
  const { debug, playback } = model;
  const by = debug.byInstruction.value ? 'instruction' : 'line';
  model.editor.typing = false;
  if (to !== 'breakpoint' || back) {
    const move: Move = to === 'frame' || to === 'breakpoint' ? { to, back } : { to, by, back };
    if (to === 'frame' || debug.outline.value?.hasCpu) void model.go(move);
  } else if (isRunning(model)) debug.pause();
  else if (playback.signals.stopped.value || !playback.signals.started.value) void model.restart();
  else void model.go({ to });
}

/** The moves, laid out as time is: backwards to the left of Run, and forwards to its right. */
export function StepToolbar({ model }: { model: WorkbenchModel }): JSX.Element {
  const hasCpu = model.hasCpu.value;
  const kinds = MOVES.filter(({ to }) => hasCpu || to === 'frame');
  const running = isRunning(model);
  const button = (kind: Kind, back: boolean): JSX.Element => (
    <button
      key={kind.to}
      type="button"
      aria-label={back ? kind.backName : kind.name}
      title={back ? `${kind.backName} (Shift+${kind.key})` : `${kind.name} (${kind.key})`}
      disabled={!model.playback.signals.started.value}
      onClick={() => makeMove(model, kind, back)}
    >
      <GlyphIcon glyph={GLYPHS[MOVES.indexOf(kind)]} />
      {back && kind.to === 'into' ? 'Back' : kind.word}
    </button>
  );
  return (
    <div class="step-toolbar" role="toolbar" aria-label="Moves">
      <div class="backwards">{kinds.toReversed().map((kind) => button(kind, true))}</div>
      <button
        type="button"
        class="primary"
        title={`${running ? 'Pause' : 'Run'} (F5)`}
        onClick={() => makeMove(model, MOVES[4], false)}
      >
        <Icon name={running ? 'pause' : 'play'} />
        {running ? 'Pause' : 'Run'}
      </button>
      <div>{kinds.filter(({ to }) => to !== 'breakpoint').map((kind) => button(kind, false))}</div>
    </div>
  );
}
