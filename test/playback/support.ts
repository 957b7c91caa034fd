import { NO_REPORT } from '../../src/hosts/playback/state.ts';

/** A frame of a game that is under way. */
export function frameOf(facts = {}) {
  const changes = { screen: null, notes: [], output: '', outputAnew: false, diagnostics: [] };
  return { ...NO_REPORT, ...changes, hasPicture: true, timeMs: 100, endMs: 100, ...facts };
}

export function startedOf(facts = {}) {
  const controls = [{ name: 'enter', button: 'start' }];
  return { title: '', settings: [], controls, pointer: false, scoreKey: '', frame: frameOf(facts) };
}

export const FAILED = { failure: [{ severity: 'error', message: 'It is broken.' }], settings: [] };
export const BOOKMARK = { seed: 1, inputLog: { ticksPerSecond: 1, inputs: [], end: 9 }, ms: 100 };
