/** What starts a session, and what comes of that. All of it is plain data, to cross to a worker. */
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Control } from '../../core/input.ts';
import type { Choices, SettingInForce } from '../../core/settings.ts';
import type { InputLog } from '../../core/timeline.ts';
import type { Opened } from '../../load/open.ts';
import { staleBindings } from './bindings.ts';
import type { Frame } from './frame.ts';

/** A moment in a run, for a changed program to be brought to by the same input. */
export interface Bookmark {
  readonly seed: number;
  readonly inputLog: InputLog;
  readonly ms: number;
}

export interface Launch {
  /** What the program's best scores are stored under. */
  readonly name: string;
  /** These override the choices that the program was opened with. */
  readonly choices: Choices;
  /** Earlier choices. They have the lowest priority, and count only if the program allows them. */
  readonly remembered?: Choices;
  readonly seed: number;
  readonly bestScores: Readonly<Record<string, number>>;
  /** Let the program's bot play. */
  readonly bot?: boolean;
  readonly resume?: Bookmark;
  /** Have frames show typed text among the output, for a console that does not keep it itself. */
  readonly echo?: boolean;
  /** Start a run of the player's own, although a replay was opened. */
  readonly afresh?: boolean;
}

export interface Started {
  readonly title: string;
  readonly settings: readonly SettingInForce[];
  readonly controls: readonly Control[];
  readonly pointer: boolean;
  readonly serialConsole: boolean;
  /** The machine counts instructions. The debugger's `hasCpu` also needs a debug target for it. */
  readonly hasCpu: boolean;
  readonly scoreKey: string;
  readonly frame: Frame;
}

/** A failed start. It has the settings where they are known, since one of them may be the cause. */
export interface Failed {
  readonly failure: readonly Diagnostic[];
  readonly settings: readonly SettingInForce[];
}

/** Names the best score for a program with these settings. */
export function scoreKeyFor(
  { replay }: Opened,
  name: string,
  settings: readonly SettingInForce[],
): string {
  const game = replay?.source && 'builtIn' in replay.source ? replay.source.builtIn : name;
  const ranked = settings.filter((setting) => setting.ranked);
  return [game, ...ranked.map((setting) => `${setting.name}=${setting.value}`)].join(' ');
}

export type RequestedSettings = Pick<Launch, 'choices' | 'remembered' | 'afresh'>;

export function settingsFor(opened: Opened, launch: RequestedSettings): readonly SettingInForce[] {
  const { program, replay } = opened;
  if (replay && !launch.afresh) return program.settings(opened.choices);
  const given = { ...opened.choices, ...launch.choices };
  // The score to beat is the player's stored one, which the host shows beside the picture.
  delete given.best;
  const allows = (choices: Choices): boolean => {
    try {
      return program.settings({ ...choices, ...given }).length > 0;
    } catch {
      return false;
    }
  };
  // Some choices fit only together, such as a controller and its bus.
  const all = launch.remembered ?? {};
  const remembered: Record<string, unknown> = allows(all) ? { ...all } : {};
  for (const [name, value] of Object.entries(all)) {
    if (!(name in remembered) && allows({ ...remembered, [name]: value })) remembered[name] = value;
  }
  const settings = program.settings({ ...remembered, ...given });
  const stale = staleBindings(remembered, settings);
  if (stale.length === 0) return settings;
  for (const name of stale) delete remembered[name];
  return program.settings({ ...remembered, ...given });
}
