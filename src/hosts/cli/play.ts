import { formatDiagnostic, LoadError, UsageError } from '../../core/diagnostic.ts';
import { encodeReplay } from '../../load/replay-file.ts';
import { filesOf } from '../../load/source.ts';
import { ColourEncoder, colourDepth } from '../terminal/colours.ts';
import { TerminalHost } from '../terminal/index.ts';
import { TerminalLayout } from '../terminal/layout.ts';
import { SavedData } from '../terminal/saved-data.ts';
import { TerminalPlayback } from '../terminal/terminal-playback.ts';
import type { TerminalView } from '../terminal/views.ts';
import { plainText, say } from './exit.ts';
import type { StartFlags } from './options.ts';
import { checkOutput, REPLAY } from './output-file.ts';
import { savedFile } from './saved-file.ts';
import { WatchedTarget } from './watched-target.ts';
import { writeWhole } from './whole-file.ts';

interface PlayOptions extends StartFlags {
  readonly record?: string;
  readonly view?: TerminalView;
}

/** How much of the console is left in the terminal afterwards. */
const KEPT_LINES = 20;

export async function play(name: string, options: PlayOptions): Promise<void> {
  const { stdin, stdout, env } = process;
  if (!stdin.isTTY || !stdout.isTTY || env.TERM === 'dumb') {
    throw new UsageError('play needs a terminal. In a script or a pipe, use dotcade run.');
  }
  checkOutput('--record', options.record, REPLAY, [name, options.replay]);
  const watched = await WatchedTarget.open(name, options);
  const saved = new SavedData(savedFile);
  const playback = new TerminalPlayback(watched.target, watched.forPage.name, options.seed, saved);
  const colours = new ColourEncoder(colourDepth(env, stdout.getColorDepth()));
  const host = new TerminalHost(
    playback,
    new TerminalLayout(playback, saved, colours, options.view),
  );
  const stopWatching = watched.onChange(() => {
    const { failure } = watched.forPage;
    playback.replace(failure ? new LoadError(failure) : watched.target);
    // A compiler may have printed warnings while the target was opened.
    host.redraw();
  });

  const { signal, error } = await host.play();
  stopWatching();
  if (signal !== 'SIGHUP') summarise(playback);
  if (options.record !== undefined) {
    const replay = playback.record();
    writeWhole(options.record, [encodeReplay(replay)]);
    const files = filesOf(replay.source);
    const held = files.length > 0 ? `, which holds ${files.join(', ')}` : '';
    if (signal !== 'SIGHUP') say(`The run is saved in ${options.record}${held}.`);
  }
  if (error !== undefined) throw error;
  if (signal) process.kill(process.pid, signal);
}

/** Leaving the alternate screen erases it, so the result is printed again. */
function summarise({ transcript, diagnostics, frame, title }: TerminalPlayback): void {
  const lines = transcript.shownText.trimEnd().split('\n').slice(-KEPT_LINES).join('\n');
  if (lines) process.stdout.write(`${plainText(lines)}\n`);
  for (const diagnostic of diagnostics) {
    if (diagnostic.severity !== 'info') say(formatDiagnostic(diagnostic));
  }
  const { standing, rewound } = frame;
  const mark = rewound ? ' (rewound)' : '';
  if (standing) say(`${title}: score ${standing.score}${mark}, best ${standing.best}.`);
}
