import type { Machine } from '../../core/machine.ts';
import type { Timeline } from '../../core/timeline.ts';
import { type Replay, recordReplay } from '../../load/replay.ts';
import { say } from './exit.ts';
import type { Target } from './target.ts';
import { writeWhole } from './whole-file.ts';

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
  const written = machine.written?.() ?? new Map();
  if (options.write) for (const [path, bytes] of written) target.disk?.write(path, bytes);
  else if (written.size > 0) {
    say(`dotcade: The program wrote ${[...written.keys()].join(', ')}. Add --write to save that.`);
  }
  if (record && timeline) {
    const { encodeReplay } = await import('../../load/replay-file.ts');
    const program = {
      title: target.program.title,
      source: target.source(run.settings, machine.opened?.()),
    };
    writeWhole(record, [
      encodeReplay(recordReplay(timeline, { ...program, ...run }, timeline.position)),
    ]);
  }
  if (png) {
    const screen = machine.screen();
    savePicture(png, screen && (await import('../png.ts')).encodePng(screen, scale ?? 1));
  }
  if (gif && timeline) {
    savePicture(gif, (await import('../gif.ts')).encodeGif(timeline, 0, scale));
  }
}

function savePicture(file: string, bytes: Uint8Array | null): void {
  if (bytes) writeWhole(file, [bytes]);
  else say(`dotcade: The program has no display, so ${file} was not written.`);
}
