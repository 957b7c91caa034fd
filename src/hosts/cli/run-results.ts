import type { Machine } from '../../core/machine.ts';
import type { Timeline } from '../../core/timeline.ts';
import { type Replay, recordReplay } from '../../load/replay.ts';
import { filesOf } from '../../load/source.ts';
import { say } from './exit.ts';
import type { Target } from './target.ts';
import { writeWhole } from './whole-file.ts';
import { saveWrittenFiles } from './written-files.ts';

export interface ResultOptions {
  readonly png?: string;
  readonly gif?: string;
  readonly scale?: number;
  readonly record?: string;
  readonly write?: boolean;
}

interface Finished {
  readonly target: Target;
  readonly machine: Machine;
  readonly timeline?: Timeline;
  readonly run: Pick<Replay, 'settings' | 'seed' | 'rewound'>;
}

/** Writes the files that a headless run was asked for. */
export async function saveResults(finished: Finished, options: ResultOptions): Promise<void> {
  const { target, machine, timeline, run } = finished;
  const { png, gif, scale, record } = options;
  // The source is gathered before any of its files can be replaced.
  const source = record ? target.source(run.settings, machine.opened?.()) : null;
  const written = [...(machine.written?.().keys() ?? [])];
  if (options.write && target.disk) saveWrittenFiles(machine, target.disk);
  else if (written.length > 0) {
    say(`dotcade: The program wrote ${written.join(', ')}. Add --write to save that.`);
  }
  // It is taken now, since making a GIF moves the timeline, and saved last, since it may be refused.
  const { title } = target.program;
  const replay =
    source && timeline && recordReplay(timeline, { title, source, ...run }, timeline.position);
  if (png) {
    const screen = machine.screen();
    savePicture(png, screen && (await import('../export/png.ts')).encodePng(screen, scale ?? 1));
  }
  if (gif && timeline) {
    savePicture(gif, (await import('../export/gif.ts')).encodeGif(timeline, { scale }));
  }
  if (record && replay) {
    writeWhole(record, [(await import('../../load/replay-file.ts')).encodeReplay(replay)]);
    const files = filesOf(replay.source);
    if (files.length > 0) say(`Wrote ${record}, which holds ${files.join(', ')}.`);
  }
}

function savePicture(file: string, bytes: Uint8Array | null): void {
  if (bytes) writeWhole(file, [bytes]);
  else say(`dotcade: The program has no display, so ${file} was not written.`);
}
