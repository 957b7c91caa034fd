import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlaybackController } from '../../src/hosts/playback/controller.ts';
import { isLive, isLoading, needsClock } from '../../src/hosts/playback/state.ts';
import { transition } from '../../src/hosts/playback/state-machine.ts';
import { BOOKMARK, FAILED, frameOf, startedOf } from './support.ts';

/**
 * A host whose runs answer only when they are told to, in any order, even after they are replaced.
 * It keeps its own account of what it started and showed, and checks each effect against that.
 */
class SlowHost extends PlaybackController {
  controls = [];
  isCovered = false;
  /** The program's latest version. */
  code = { version: 0, broken: false };
  /** What each start took. The last is the only run that may be heard. */
  runs = [];
  unanswered = [];
  shown = null;

  perform(work, reply) {
    const { type, command } = work;
    if (type === 'start') this.runs.push({ code: this.code, held: new Set(), asked: 0 });
    const run = this.runs.at(-1);
    const later = (answer) => this.unanswered.push({ run, reply, answer });
    if (type === 'start') {
      later(() => {
        if (run.code.broken) return { type: 'failed', failed: { ...FAILED, from: run } };
        return {
          type: 'started',
          started: { ...startedOf({ seeking: !!work.resume }), from: run },
        };
      });
      return;
    }
    if (type === 'bookmark') {
      later(() => ({ type: 'bookmarked', bookmark: run.code.broken ? undefined : BOOKMARK }));
      return;
    }

    expect(this.shown, 'only the run on screen is driven').toEqual({ run, failed: false });
    if (command?.type === 'releaseAll') run.held.clear();
    if (command?.input?.type === 'press') run.held.add(command.input.control);
    if (command?.input?.type === 'release') run.held.delete(command.input.control);
    if (command?.type === 'advance' && command.ms > 0) expect(this.state.phase).toBe('playing');
    if (command?.type === 'playOn') expect(run.asked, 'no seek is cut short').toBe(0);
    if (type !== 'move' && command?.ms === undefined) return;

    expect(++run.asked, 'one request at a time').toBe(1);
    later((outcome) => {
      run.asked--;
      if (outcome === 'crash') return { type: 'failed', failed: { ...FAILED, from: run } };
      if (type === 'move')
        return { type: 'moved', reason: outcome === 'long' ? 'running' : 'step' };
      const facts = { halted: outcome === 'halt', seeking: outcome === 'long', from: run };
      return { type: 'frame', frame: frameOf(facts) };
    });
  }

  show(_, update) {
    if (!update) return;
    const run = update[update.type].from;
    expect(run, 'only the newest run is shown').toBe(this.runs.at(-1));
    expect(this.shown?.failed && this.shown.run === run, 'a failure stays').toBeFalsy();
    this.shown = { run, failed: update.type === 'failed' };
  }

  answer(index, outcome) {
    const [request] = this.unanswered.splice(index % (this.unanswered.length || 1), 1);
    if (!request) return;
    const [before, shown] = [this.state, this.shown];
    const isClosed = request.run !== this.runs.at(-1);
    request.reply(request.answer(outcome));
    if (!isClosed) return;
    expect(this.state, 'a closed run changes nothing').toBe(before);
    expect(this.shown).toBe(shown);
  }
}

const send = (action) => (host) => host.send(action);
const ACTIONS = {
  togglePause: (host) => host.togglePause(),
  away: (host) => host.autoPause(),
  retry: (host) => host.retry(),
  press: (host) => host.press('key', 'up'),
  release: (host) => host.release('key'),
  tick: send({ type: 'tick' }),
  wait: send({ type: 'elapsed', ms: 20 }),
  step: send({ type: 'move', move: { to: 'into' } }),
  rewind: send({ type: 'rewind' }),
  rewindStep: send({ type: 'rewind', stepMs: 100 }),
  endRewind: send({ type: 'endRewind' }),
  seek: send({ type: 'seek', ms: 50 }),
  replay: send({ type: 'reload', debugging: true, line: { file: 'a.asm', line: 1 } }),
  save: (host) => save(host, false),
  saveError: (host) => save(host, true),
  overdue: (host) => host.unanswered[0]?.reply({ type: 'stuck' }),
};

function save(host, broken) {
  host.code = { version: host.code.version + 1, broken };
  host.send({ type: 'reload' });
}

const outcome = fc.constantFrom(...Array(6).fill('plain'), 'halt', 'long', 'long', 'crash');
const steps = fc.array(
  fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...Object.keys(ACTIONS)) },
    { weight: 1, arbitrary: fc.constant('tick') },
    { weight: 3, arbitrary: fc.tuple(fc.nat(3), outcome) },
  ),
  { maxLength: 60, size: 'max' },
);

test('in any order of actions and late answers, playback settles on the latest code', {
  tags: ['slow'],
}, () => {
  const phases = new Set();
  const property = fc.property(steps, (order) => {
    const host = new SlowHost();
    host.send({ type: 'open' });
    for (const step of order) {
      if (typeof step === 'string') ACTIONS[step](host);
      else host.answer(...step);
      const { state, shown } = host;
      phases.add(state.phase);
      if (!needsClock(state)) {
        expect(transition(state, { type: 'tick' }), 'a host may sleep').toEqual([state]);
      }
      if (isLoading(state)) continue;
      expect(shown.run.code, 'the latest code runs').toBe(host.code);
      expect(isLive(state)).toBe(!shown.failed);
      if (step === 'press' && state.phase === 'playing') expect(shown.run.held).toContain('up');
    }

    host.release('key');
    host.send({ type: 'endRewind' });
    for (let i = 0; i < 10; i++) {
      host.send({ type: 'tick' });
      while (host.unanswered.length > 0) host.answer(0, 'plain');
    }
    const { state, shown } = host;
    expect(isLoading(state) || state.phase === 'stepping', 'nothing waits for ever').toBe(false);
    expect(shown.run.code).toBe(host.code);
    if (host.code.broken) expect(shown.failed).toBe(true);
    if (isLive(state)) expect([...shown.run.held], 'no key is left down').toEqual([]);
  });
  fc.assert(property, { seed: 13, numRuns: 1000 });
  expect(phases.size).toBe(7);
});
