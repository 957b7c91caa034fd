import { quote, refuse, UsageError } from '../core/diagnostic.ts';
import type { Choices } from '../core/settings.ts';
import { load } from './index.ts';
import type { Opened } from './open.ts';
import type { Replay } from './replay.ts';
import { decodeReplay } from './replay-file.ts';

/** Opens a replay with the program that it holds or names. */
export async function openReplay(
  bytes: Uint8Array | undefined,
  file: string,
  set: Choices,
): Promise<Opened> {
  const replay = readReplay(bytes, file, set);
  const { source, title } = replay;
  if (!source) {
    return refuse(
      file,
      `This is a replay of the cartridge ${quote(title)}, whose code a replay never holds.`,
      'Name the cartridge too: dotcade GAME --replay FILE',
    );
  }
  try {
    const program = await load(source);
    return playing({ program, source: () => source }, replay);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return refuse(file, error.message, 'The replay may need a newer Dotcade.');
  }
}

/** Gives a program the settings, seed and input of a replay, whatever that was recorded with. */
export function withReplay<T extends Opened>(
  opened: T,
  bytes: Uint8Array | undefined,
  file: string,
  set: Choices,
): T {
  return playing(opened, readReplay(bytes, file, set));
}

/** Throws a UsageError if the program lacks one of the replay's settings. */
function playing<T extends Pick<Opened, 'program'>>(
  opened: T,
  replay: Replay,
): T & Required<Pick<Opened, 'choices' | 'replay'>> {
  const settings = { ...replay.settings };
  for (const { name, inOlderReplays } of opened.program.settings(replay.settings)) {
    if (inOlderReplays !== undefined) settings[name] ??= inOlderReplays;
  }
  return { ...opened, choices: settings, replay: { ...replay, settings } };
}

function readReplay(bytes: Uint8Array | undefined, file: string, set: Choices): Replay {
  if (Object.keys(set).length > 0)
    throw new UsageError('A replay has its own settings: drop --set.');
  return decodeReplay(bytes ?? refuse(file, 'There is no such file.'), file);
}
