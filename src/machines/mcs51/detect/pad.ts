import { BUTTONS, type Button } from '../../../core/input.ts';
import type { Detected, Detections } from '../../../core/settings.ts';
import {
  bitOf,
  lineName,
  linesName,
  maskOf,
  NONE,
  pinsOf,
  portMask,
  switchName,
} from '../board/pins.ts';
import { hasScreen, partPins } from '../board/wiring.ts';
import { findArrows } from './arrow-keys.ts';
import { findKeys } from './keys.ts';
import { MatrixTrial, matrixOn } from './leds/matrix-trial.ts';
import { viewed } from './leds/moves.ts';
import { findView } from './leds/orientation.ts';
import { SteeringFinder } from './leds/steering.ts';
import type { DetectorInput } from './parts.ts';
import { TrialBoard } from './trial-board.ts';

const ARROWS = ['up', 'down', 'left', 'right'] as const;
/** The buttons that keys of unknown meaning get, in order. */
const SPARE: readonly Button[] = ['start', 'a', 'b', 'select', 'x', 'y', 'l', 'r'];
const GUESS = 'a guess, from the order of the pins';

/** Finds the keys and the buzzer of a board whose display is known, and fills the pad. */
export function findPad({ roms, wiring, activity, named }: DetectorInput): Detections {
  const namedPins = (button: Button): number => maskOf(named.roles.get(button)?.pins ?? []);
  const allNamed = BUTTONS.reduce((mask, button) => mask | namedPins(button), 0);
  const layout = findKeys(roms, wiring, activity.scan, allNamed);
  const { loose, rows, columns, interrupt, toVcc } = layout;
  const found: Record<string, Detected> = {};
  if (loose) found.keys = { value: linesName(pinsOf(loose)), evidence: 'the firmware reads them' };
  if (toVcc) found.key_level = { value: 'high', evidence: 'it writes 0 to their port' };
  if (rows) {
    found.rows = { value: linesName(pinsOf(rows)), evidence: 'the firmware scans them' };
    found.columns = { value: linesName(pinsOf(columns)), evidence: 'it reads them as it scans' };
  }
  if (interrupt !== NONE) {
    found.interrupt = {
      value: lineName(interrupt),
      evidence: 'keys are read just after its interrupt',
    };
  }

  const switches = [
    ...pinsOf(loose).map(bitOf),
    ...pinsOf(rows).flatMap((row) => pinsOf(columns).map((column) => maskOf([row, column]))),
  ];
  const unbound = new Set(switches);
  const bind = (button: Button, lines: number | undefined, evidence: string): void => {
    if (lines === undefined || found[button] || !unbound.delete(lines)) return;
    found[button] = { value: switchName(lines), evidence };
  };
  const bindArrow = (arrow: Button, lines: number): void =>
    bind(arrow, lines, 'pressing it moves the picture that way');
  for (const button of BUTTONS)
    bind(button, namedPins(button), named.roles.get(button)?.evidence ?? '');

  let { tone } = layout;
  if (hasScreen(wiring) && switches.length >= 2) {
    const keys = switches.map((lines) => ({ lines }));
    const trial = new TrialBoard(roms, { ...wiring, interrupt, keys, keysToVcc: toVcc });
    const keyNamed = (button: Button): number => switches.indexOf(namedPins(button));
    const starts = [keyNamed('start'), keyNamed('a')].filter((key) => key >= 0);
    const matrix = matrixOn(trial);
    if (matrix) {
      const steering = new SteeringFinder(new MatrixTrial(trial, matrix), switches, {
        starts,
        arrows: ARROWS.map(keyNamed).filter((key) => key >= 0),
      }).find();
      const arrows = new Map(ARROWS.map((arrow) => [arrow, keyNamed(arrow)]));
      const { evidence, ...view } = findView(steering, arrows, !!wiring.board?.values.matrix_rows);
      if (steering.keys.size > 0 || steering.gravity) {
        found.turn = { value: view.turn, evidence };
        found.mirror = { value: view.mirror, evidence };
      }
      for (const [way, key] of steering.keys) bindArrow(viewed(way, view), switches[key]);
      bind('start', switches[steering.start ?? -1], 'pressing it starts the game');
    } else if (!ARROWS.some((arrow) => found[arrow])) {
      trial.run(layout.readyMs);
      const onward = [starts.length > 0 ? Math.max(...starts) : switches.length - 1, 0];
      for (const [arrow, key] of findArrows(trial, [...switches.keys()], onward)) {
        bindArrow(arrow, switches[key]);
      }
    }
    tone ||= trial.tone;
  }
  const looseLeft = (): number[] => [...unbound].filter((lines) => (lines & ~loose) === 0);
  const polled = looseLeft().filter((lines) => !(lines & layout.interrupting));
  const missing = ARROWS.filter((arrow) => !found[arrow]);
  // Arrows are usually the only keys on their port.
  const onPorts = [0, 1, 2, 3].map((port) => polled.filter((lines) => lines & portMask(port)));
  const guesses =
    onPorts.find(({ length }) => length === missing.length) ??
    (polled.length >= missing.length ? polled : looseLeft());
  if (guesses.length >= missing.length) {
    for (const [i, arrow] of missing.entries()) bind(arrow, guesses[i], GUESS);
  }
  bind(
    'start',
    looseLeft().find((lines) => lines & layout.interrupting),
    GUESS,
  );
  for (const button of SPARE) bind(button, looseLeft()[0], GUESS);

  const names = pinsOf(loose)
    .filter((pin) => named.names.has(bitOf(pin)))
    .map((pin) => `${lineName(pin)}=${named.names.get(bitOf(pin))}`);
  if (names.length > 0) found.key_names = { value: names.join(','), evidence: 'from the source' };

  const buzzer = named.roles.get('buzzer');
  if (buzzer && !(maskOf(buzzer.pins) & partPins(wiring)))
    found.buzzer = { value: linesName(buzzer.pins), evidence: buzzer.evidence };
  else if (tone & ~rows & ~columns & ~loose) {
    found.buzzer = { value: switchName(tone), evidence: 'it carries a tone' };
  }
  return found;
}
