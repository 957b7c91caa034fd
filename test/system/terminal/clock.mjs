/**
 * Preloaded into the command, this stops its clock, so that no test depends on the computer's
 * speed. Time passes when `CSI = ms z` arrives among the keys. The count of those that are done
 * goes into a file, and so does the count of the timers that the command has running.
 */
import { writeFileSync } from 'node:fs';

const STEP_MS = 20;
const request = new RegExp(`${String.fromCharCode(27)}\\[=(\\d+)z`, 'g');
const asked = [];
let now = 0;
let done = 0;

performance.now = () => now;
writeFileSync('pid', String(process.pid));

const { emit } = process.stdin;
process.stdin.emit = function (event, text, ...rest) {
  if (event === 'data') for (const [, ms] of String(text).matchAll(request)) asked.push(Number(ms));
  return emit.call(this, event, text, ...rest);
};

/** The frames that the command has asked for, by their timers. A sleeping command has none. */
const frames = new Map();
const { setInterval, clearInterval } = globalThis;
globalThis.setInterval = (frame, period) => {
  const timer = setInterval(frame, period);
  frames.set(timer, frame);
  return timer;
};
globalThis.clearInterval = (timer) => {
  frames.delete(timer);
  clearInterval(timer);
};

function runFrames() {
  for (const frame of [...frames.values()]) frame();
}

setInterval(() => {
  for (const ms of asked.splice(0)) {
    runFrames();
    for (let left = ms; left > 0; left -= STEP_MS) {
      now += Math.min(left, STEP_MS);
      runFrames();
    }
    writeFileSync('timers', String(frames.size));
    writeFileSync('passed', String(++done));
  }
}, STEP_MS).unref();

process.on('SIGUSR2', () => {
  throw new Error('a crash on request');
});
