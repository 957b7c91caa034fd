import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { BUTTONS } from '../../../core/input.ts';
import { eachFrame } from '../each-frame.ts';
import { connectedPads, savedLayouts } from './gamepads.ts';
import { type PadLayout, type PadReport, padModel } from './pad-layouts.ts';
import { pressedSource } from './pad-reader.ts';

/** Asks for each button in turn, for a pad whose layout was guessed wrong. */
export function PadSetup(): JSX.Element {
  const model = useSignal<string | null>(null);
  /** The buttons answered so far, or null while no set-up is under way. */
  const answers = useSignal<PadLayout | null>(null);
  const asked = answers.value && BUTTONS[Object.keys(answers.value).length];

  function answer(sources: PadLayout['a']): void {
    if (!answers.value || !model.value) return;
    const count = Object.keys(answers.value).length;
    const layout = { ...answers.value, [BUTTONS[count]]: sources };
    const done = count + 1 === BUTTONS.length;
    if (done) savedLayouts.value = { ...savedLayouts.value, [model.value]: layout };
    answers.value = done ? null : layout;
  }

  useEffect(() => {
    let rest: PadReport | undefined;
    let held: PadReport | undefined;
    return eachFrame(() => {
      const pad = connectedPads().at(0);
      model.value = pad ? padModel(pad.id) : null;
      if (!pad) return;
      const buttons = pad.buttons.map(({ pressed }) => ({ pressed }));
      const now = { id: pad.id, mapping: pad.mapping, axes: [...pad.axes], buttons };
      if (!answers.value || !rest) [rest, held] = [now, undefined];
      else if (pressedSource(now, rest)) held ??= now;
      else if (held) {
        // Judged on release, since a hat shows its resting value only after its first use.
        const source = pressedSource(held, now);
        if (source) answer([source]);
        [rest, held] = [now, undefined];
      }
    });
  }, []);

  if (!model.value) return <p class="soft">To use a gamepad, plug it in and press a button.</p>;
  return (
    <div class="row">
      <span role="status">
        {asked ? `Press ${asked.toUpperCase()} on the pad.` : `Gamepad ${model.value}`}
      </span>
      <button
        type="button"
        onClick={() => {
          if (asked) answer([]);
          else answers.value = {};
        }}
      >
        {asked ? 'Skip' : 'Set up its buttons'}
      </button>
    </div>
  );
}
