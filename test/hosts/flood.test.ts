import { expect, test } from 'vitest';
import { CONSOLE_CHARACTERS } from '../../src/hosts/playback/console-differ.ts';
import { INITIAL_STATE } from '../../src/hosts/playback/state.ts';
import { FrameSignals } from '../../src/hosts/web/play/frame-signals.ts';

test('the console holds only the end of a flood until it stops, and never more than its limit', () => {
  const signals = new FrameSignals();
  const lengthAfter = (status, output) => {
    const state = { ...INITIAL_STATE, report: { ...INITIAL_STATE.report, status } };
    signals.show(state, { type: 'frame', frame: { output, standing: null, diagnostics: [] } });
    return signals.output.value.length;
  };
  const flood = '1\n'.repeat(CONSOLE_CHARACTERS);
  expect(lengthAfter('running', flood)).toBeLessThan(CONSOLE_CHARACTERS / 10);
  expect(lengthAfter('running', 'slower')).toBe(CONSOLE_CHARACTERS);
  expect(lengthAfter('limit', flood)).toBe(CONSOLE_CHARACTERS);
});
