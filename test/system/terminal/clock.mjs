/**
 * Preloaded into the command, this stops its clock, so that no test depends on the computer's
 * speed. Time passes when `CSI = ms z` arrives among the keys. The count of those that are done
 * goes into a file.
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

const { setInterval } = globalThis;
globalThis.setInterval = (frame, period) =>
  setInterval(() => {
    frame();
    for (const ms of asked.splice(0)) {
      for (let left = ms; left > 0; left -= STEP_MS) {
        now += Math.min(left, STEP_MS);
        frame();
      }
      writeFileSync('passed', String(++done));
    }
  }, period);

process.on('SIGUSR2', () => {
  throw new Error('a crash on request');
});
