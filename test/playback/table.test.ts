import { expect, test } from 'vitest';
import { INITIAL_STATE } from '../../src/hosts/playback/state.ts';
import { transition } from '../../src/hosts/playback/state-machine.ts';
import { BOOKMARK, FAILED, frameOf, startedOf } from './support.ts';

const LINE = { file: 'a.asm', line: 3 };
const TITLE = { phase: 'title', score: 0, best: 0, message: '' };
const LOST = { ...TITLE, phase: 'lost' };

/** Any other word is an event with nothing but its type. */
const EVENTS = {
  seek: { type: 'seek', ms: 50 },
  move: { type: 'move', move: { to: 'into' } },
  run: { type: 'move', move: { to: 'breakpoint' } },
  runChanged: { type: 'move', move: { to: 'breakpoint', afterReplay: true } },
  press: { type: 'input', input: { type: 'press', control: 'up' } },
  text: { type: 'input', input: { type: 'text', text: 'a' } },
  elapsed: { type: 'elapsed', ms: 20 },
  bookmarked: { type: 'bookmarked', bookmark: BOOKMARK },
  started: { type: 'started', started: startedOf() },
  failed: { type: 'failed', failed: FAILED },
  frame: { type: 'frame', frame: frameOf() },
  halted: { type: 'frame', frame: frameOf({ halted: true }) },
  moved: { type: 'moved', reason: 'step' },
  retry: { type: 'restart', skipTitle: true },
  rewindStep: { type: 'rewind', stepMs: 100 },
  reloadDebugging: { type: 'reload', debugging: true },
  reloadToLine: { type: 'reload', debugging: true, line: LINE },
  reloadToMoment: { type: 'reload', atMs: 700 },
  noBookmark: { type: 'bookmarked', bookmark: undefined },
  startedOnTitle: { type: 'started', started: startedOf({ standing: TITLE }) },
  startedAsText: { type: 'started', started: startedOf({ hasPicture: false }) },
  startedSeeking: { type: 'started', started: startedOf({ seeking: true }) },
  seeking: { type: 'frame', frame: frameOf({ seeking: true }) },
  ended: { type: 'frame', frame: frameOf({ status: 'ended' }) },
  inReplay: { type: 'frame', frame: frameOf({ watching: true, timeMs: 50 }) },
  gameOver: { type: 'frame', frame: frameOf({ standing: { ...LOST, awaitsPress: true } }) },
  ownEnding: { type: 'frame', frame: frameOf({ standing: LOST }) },
  longWait: { type: 'elapsed', ms: 2000 },
  replayOver: { type: 'frame', frame: frameOf({ watching: true }) },
  running: { type: 'moved', reason: 'running' },
  nowhere: { type: 'moved', reason: 'nowhere' },
};

function nameOf({ type, command, move, resume, abandon }) {
  if (command) return [command.type, command.ms || command.afterMs].filter(Boolean).join(':');
  const flags = [move?.afterReplay && 'afterReplay', abandon && 'abandon'];
  return [type, move?.to, resume?.ms, ...flags].filter(Boolean).join(':');
}

/** Sends events in turn, and describes the phase and the effects that the last one gives. */
function after(words) {
  let [state, effects, before] = [INITIAL_STATE, [], undefined];
  for (const word of `open ${words}`.trim().split(/\s+/)) {
    before = state;
    [state, ...effects] = transition(state, {
      ...(EVENTS[word] ?? { type: word }),
      run: state.run,
    });
  }
  if (state === before && effects.length === 0) return 'ignored';
  return [state.phase, ...effects.map(nameOf)].join(' ');
}

const ALL = `restart reload pause resume away rewind endRewind seek move press text elapsed tick
  bookmarked started failed frame halted moved stuck close`.split(/\s+/);

const LIVE = {
  restart: 'starting start',
  reload: 'bookmarking bookmark',
  rewind: 'rewinding releaseAll',
  seek: 'paused releaseAll seek:50',
  failed: 'failed show',
  close: 'closed',
};

/** For each phase: how to reach it, and what each event gives. The rest must be ignored. */
const TABLE = {
  bookmarking: [
    'started reload',
    {
      restart: 'starting start',
      pause: 'bookmarking',
      resume: 'bookmarking',
      move: 'bookmarking',
      bookmarked: 'starting start:100',
      failed: 'starting start',
      stuck: 'starting start:abandon',
      close: 'closed',
    },
  ],
  starting: [
    '',
    {
      restart: 'starting start:abandon',
      reload: 'starting start:abandon',
      pause: 'starting',
      resume: 'starting',
      move: 'starting',
      press: 'starting',
      text: 'starting',
      started: 'playing show',
      failed: 'failed show',
      stuck: 'starting',
      close: 'closed',
    },
  ],
  failed: ['failed', { restart: LIVE.restart, reload: LIVE.reload, close: 'closed' }],
  playing: [
    'started elapsed',
    {
      ...LIVE,
      pause: 'paused releaseAll',
      away: 'paused releaseAll',
      move: 'stepping releaseAll move:into',
      press: 'playing input:20',
      text: 'playing input:20',
      elapsed: 'playing',
      tick: 'playing advance:20',
      frame: 'playing show',
      halted: 'paused show',
      moved: 'playing',
      stuck: 'playing',
    },
  ],
  paused: [
    'started pause',
    {
      ...LIVE,
      resume: 'playing playOn',
      away: 'paused releaseAll',
      move: 'stepping move:into',
      text: 'playing input playOn',
      frame: 'paused show',
      halted: 'paused show',
      moved: 'paused',
      stuck: 'paused',
    },
  ],
  rewinding: [
    'started rewind elapsed',
    {
      ...LIVE,
      pause: 'rewinding',
      resume: 'rewinding',
      away: 'paused releaseAll',
      rewind: 'rewinding',
      endRewind: 'playing playOn',
      move: 'stepping releaseAll move:into',
      elapsed: 'rewinding',
      tick: 'rewinding rewind:40',
      frame: 'rewinding show',
      halted: 'rewinding show',
      moved: 'rewinding',
      stuck: 'rewinding',
    },
  ],
  stepping: [
    'started move',
    {
      ...LIVE,
      pause: 'paused cancelMove releaseAll',
      resume: 'playing cancelMove',
      away: 'stepping releaseAll',
      rewind: 'rewinding cancelMove releaseAll',
      seek: 'paused cancelMove releaseAll',
      move: 'stepping',
      text: 'playing cancelMove input',
      frame: 'stepping show',
      halted: 'stepping show',
      moved: 'paused',
      stuck: 'stepping',
    },
  ],
  closed: ['started close', {}],
};

test.each(Object.entries(TABLE))('every event, when %s', (phase, [path, row]) => {
  expect(after(path).split(' ')[0]).toBe(phase);
  const outcomes = ALL.map((event) => [event, after(`${path} ${event}`)]);
  expect(Object.fromEntries(outcomes.filter(([, outcome]) => outcome !== 'ignored'))).toEqual(row);
});

test.each([
  ['one frame is asked for at a time', 'started tick elapsed tick', 'ignored'],
  ['time is kept for a slow run', 'started tick elapsed elapsed frame tick', 'playing advance:40'],
  ['a program that has ended gets no time', 'started tick ended elapsed tick', 'ignored'],
  ['a title screen is not paused on leaving', 'startedOnTitle away', 'playing releaseAll'],
  ['a rewind from a pause ends paused', 'started pause rewind endRewind', 'paused'],
  ['a step of rewind is made at once', 'started rewindStep', 'rewinding releaseAll rewind:100'],
  ['a stepped rewind stands still', 'started rewindStep frame elapsed tick', 'ignored'],
  ['a seek waits for the frame before it', 'started tick seek frame', 'paused show seek:50'],
  ['a long seek goes on while paused', 'started seek seeking tick', 'paused advance'],
  ['resuming waits for a long seek', 'started seek seeking resume', 'playing'],
  ['and then plays on', 'started seek seeking resume tick frame', 'playing show playOn'],
  ['a replay keeps its future', 'started seek inReplay resume', 'playing resume'],
  ['a replay pauses at its end', 'started tick replayOver', 'paused show'],
  ['a press takes over a paused replay', 'started seek inReplay press', 'playing input resume'],
  ['but not at its end', 'started tick replayOver press', 'ignored'],
  ["a game's ending is played", 'started tick gameOver elapsed tick', 'playing advance:20'],
  ['and then the clock stops', 'started tick gameOver longWait elapsed', 'ignored'],
  ['until a press', 'started tick gameOver longWait press elapsed tick', 'playing advance:20'],
  [
    'a game that may go on by itself keeps its clock',
    'started tick ownEnding longWait elapsed',
    'playing',
  ],
  ['a breakpoint outlasts a rewind', 'started tick rewind halted endRewind', 'paused'],
  ['moves take turns', 'started move move moved', 'stepping move:into'],
  ['a long move goes on as play', 'started move move running', 'playing'],
  ['but not once it is paused', 'started move pause running', 'paused'],
  ['a retry skips the title', 'started retry startedOnTitle', 'playing show input input'],
  ['and only once', 'started retry retry startedOnTitle', 'playing show input input'],
  ['a press during a start is kept', 'started retry press started', 'playing show input'],
  ['a stuck worker is abandoned', 'started tick stuck retry', 'starting start:abandon'],
  ['a reload keeps a game paused', 'started pause reload bookmarked started', 'paused show'],
  ['but not a text program', 'started pause reload bookmarked startedAsText', 'playing show'],
  ['unless debugging', 'started pause reloadDebugging bookmarked startedAsText', 'paused show'],
  ['a mended game waits', 'started tick ended reload bookmarked started', 'paused show'],
  ['a reload may name its moment', 'started reloadToMoment bookmarked', 'starting start:700'],
  [
    'a failed version keeps the moment',
    'started reload bookmarked failed reload noBookmark',
    'starting start:100',
  ],
  [
    'and the pause',
    'started pause reload bookmarked failed reload noBookmark started',
    'paused show',
  ],
  [
    'a step in changed code waits for the replay',
    'started reload move bookmarked startedSeeking tick frame',
    'stepping show move:into',
  ],
  [
    'it starts from the same line, even after a second reload',
    'started reloadToLine move bookmarked started reload bookmarked started',
    'stepping show move:nearest',
  ],
  ['or not at all', 'started reloadToLine move bookmarked started nowhere', 'paused'],
  [
    'Run, pressed twice while changed code loads, does not pass the first breakpoint',
    'started reload runChanged bookmarked run started moved',
    'paused',
  ],
  [
    'nor with an edit in between',
    'started reload runChanged bookmarked reload runChanged started moved',
    'paused',
  ],
  [
    'nor while the replay finds its line',
    'started reloadToLine runChanged bookmarked started run moved moved',
    'paused',
  ],
  [
    'nor a breakpoint on the first instruction of a text program, which starts again',
    'started reload runChanged bookmarked startedAsText run startedAsText',
    'playing show',
  ],
  ['nor after a retry', 'started pause retry run started', 'playing show'],
  ...['runChanged run', 'run runChanged'].map((runs) => [
    `of "${runs}", the one that looks at the replay is made`,
    `started reload ${runs} bookmarked started`,
    'stepping show move:breakpoint:afterReplay',
  ]),
])('%s', (_, events, outcome) => {
  expect(after(events)).toBe(outcome);
});
