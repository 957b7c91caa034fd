import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import xterm from '@xterm/headless';
import { describe, expect, onTestFinished, vi } from 'vitest';
import { CLI, scratch } from '../../support/cli.ts';
import { isProgramMissing } from '../../support/programs.ts';

export const CSI = '\x1b[';
export const [UP, DOWN, RIGHT, LEFT] = [...'ABCD'].map((letter) => CSI + letter);
export const [ENTER, BACKSPACE, CTRL_C] = ['\r', '\x7f', '\x03'];

/** The pseudo-terminal comes from util-linux's `script`. */
export const describeInPty = describe.skipIf(
  process.platform !== 'linux' || isProgramMissing('script'),
);

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Runs `dotcade play` from a shell in a real pseudo-terminal, whose other end is xterm.js. Unless
 * `realTime` is set, time passes only by `pass`.
 */
export async function playInPty(args, options = {}) {
  const { columns = 80, rows = 24, files, env, kitty, realTime, ready = 'Quit' } = options;
  const folder = scratch(files);
  const data = options.data ?? join(folder, '.data');
  const read = (name) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '';
  const clock = realTime ? [] : ['--import', resolve('test/system/terminal/clock.mjs')];
  const command = [process.execPath, ...clock, CLI, options.command ?? 'play', ...args]
    .map(quoted)
    .join(' ');
  writeFileSync(
    join(folder, '.shell'),
    `set -m; trap : INT; stty cols ${columns} rows ${rows}; tty >tty; mode=$(stty -g)
    report() { [ "$(stty -g)" = "$mode" ] && echo "status $1, mode restored"; }
    echo before; ${command}; report $?
    while read -r line; do [ "$line" = fg ] && { fg >/dev/null; report $?; } || echo "got <$line>"; done`,
  );
  const child = spawn('script', ['-qfc', 'exec sh .shell', '/dev/null'], {
    cwd: folder,
    env: {
      PATH: process.env.PATH,
      TERM: 'xterm',
      COLORTERM: 'truecolor',
      DOTCADE_DATA: data,
      ...env,
    },
  });
  onTestFinished(() => void child.kill('SIGKILL'));

  const terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  const send = (text) => void child.stdin.write(text);
  terminal.onData(send);
  terminal.parser.registerCsiHandler({ prefix: '?', final: 'u' }, () => {
    if (kitty) send(`${CSI}?0u`);
    return true;
  });
  let passes = 0;
  const pty = {
    folder,
    data,
    terminal,
    send,
    /** All that the terminal has been sent. */
    raw: '',
    lines: () =>
      Array.from({ length: terminal.rows }, (_, y) => {
        const { active } = terminal.buffer;
        return active.getLine(active.baseY + y).translateToString(true);
      }),
    text: () => pty.lines().join('\n'),
    cell: (x, y) => terminal.buffer.active.getLine(y).getCell(x),
    /** The half blocks of an area, as rows of colours. */
    dots(left, top, width, height) {
      return Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => {
          const cell = pty.cell(left + x, top + (y >> 1));
          const inked = (y & 1 ? '▄█' : '▀█').includes(cell.getChars() || ' ');
          return inked ? cell.getFgColor() : cell.getBgColor();
        }),
      );
    },
    eventually,
    sees: (pattern) => eventually(() => expect(pty.text()).toMatch(pattern)),
    /** Sends keys, and then lets this much time pass. */
    async pass(ms, keys = '') {
      send(`${keys}${CSI}=${ms}z`);
      passes++;
      await eventually(() => expect(read('passed'), pty.text()).toBe(String(passes)));
    },
    /** Whether the command had no timer running when time last passed. */
    isAsleep: () => read('timers') === '0',
    resize(columns, rows) {
      terminal.resize(columns, rows);
      execFileSync('stty', ['-F', read('tty').trim(), 'cols', `${columns}`, 'rows', `${rows}`]);
    },
    signal: (name) => process.kill(Number(read('pid')), name),
    /** Waits for the shell, and checks that the terminal is as it was. */
    async isRestored(status) {
      await pty.sees(`status ${status}, mode restored`);
      expect(terminal.buffer.active.type).toBe('normal');
      expect(terminal.modes).toEqual(new xterm.Terminal().modes);
      expect(pty.raw.lastIndexOf(`${CSI}?25h`)).toBeGreaterThan(pty.raw.lastIndexOf(`${CSI}?25l`));
    },
    async quit() {
      send(CTRL_C);
      await pty.isRestored(0);
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    pty.raw += text;
    terminal.write(text);
  });
  await pty.sees(ready);
  if (kitty) await eventually(() => expect(pty.raw).toContain(`${CSI}>11u`));
  return pty;
}
