import { readFileSync } from 'node:fs';
import { folderOf } from '../../src/core/files.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { Debugger } from '../../src/hosts/playback/debugger.ts';
import { Session } from '../../src/hosts/playback/session.ts';
import { openFiles, openFolder, openSource } from '../../src/load/open.ts';
import { filesOf } from '../support/mips.ts';

const LAUNCH = { name: 'game', choices: {}, seed: 1, bestScores: {} };

/** A session with its debugger, driven as the page drives them. */
export async function debug(opened, launch = {}) {
  const session = new Session(await opened, { ...LAUNCH, ...launch });
  const api = new Debugger();
  await api.attach(session);
  const { machine } = session;
  const { sources } = api.outline();
  /** The text of a site's line, without its label or comment. */
  const textOf = ({ line, hex }) =>
    line
      ? sources
          .get(line.file)
          .split(/\r?\n/)
          [line.line - 1].replace(/^\s*\w+:|#.*/g, '')
          .trim()
      : hex;
  return {
    session,
    api,
    machine,
    textOf,
    /** Plays this much emulated time, however long that takes, unless something stops it. */
    play(ms) {
      const until = machine.now + (ms * machine.ticksPerSecond) / 1000;
      while (
        machine.now < until &&
        !session.debugHooks?.isHalted() &&
        /running|waiting/.test(machine.status)
      ) {
        session.advance(Math.min(20, ms));
        // A busy computer leaves a backlog, which the next step would add to its own time.
        for (let before = -1; before !== machine.now; session.advance(0)) before = machine.now;
      }
      return session.frame();
    },
    /** Makes a move, and gives the line that it ends on. */
    async go(move) {
      await api.go(typeof move === 'string' ? { to: move } : move);
      return textOf((await api.view()).site);
    },
    calls: async () => (await api.view()).calls.map(({ name }) => name),
    register: async (name) => (await api.view()).registers.find((each) => each.name === name),
    lineOf(text, file = [...sources.keys()][0]) {
      const lines = sources.get(file).split(/\r?\n/);
      return { file, line: lines.findIndex((each) => each.includes(text)) + 1 };
    },
  };
}

/** `;` parts statements as a line end does. */
export function asm(source, choices = {}, others = {}) {
  const texts = Object.entries({ 'game.asm': source, ...others });
  const files = filesOf(Object.fromEntries(texts.map(([k, v]) => [k, v.replaceAll(';', '\n')])));
  return debug(openFolder(folderOf(files), 'game.asm', choices));
}

export const firmware = (hex, choices = {}) => debug(openFiles(filesOf({ 'a.hex': hex }), choices));
export const builtIn = (name, launch) => debug(openSource({ builtIn: name }), launch);
export const example = (path) => readFileSync(new URL(`../../examples/${path}`, import.meta.url));

/** The same run on a machine with no debugger, a tick at a time. `look` follows each instruction. */
export function straight({ session }, look) {
  const machine = session.startAnother();
  const timeline = new Timeline(machine, session.timeline.inputLog);
  const cpu = machine.cpu ?? machine.board.chip;
  while (timeline.inPast) {
    timeline.takeDueInput();
    const [tick, address, count] = [machine.now, cpu.pc, machine.instructions];
    timeline.run(tick + 1);
    if (machine.instructions > count) look({ tick, address, machine });
  }
  return machine;
}
