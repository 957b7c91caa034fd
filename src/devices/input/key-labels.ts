/** Gives a label and a pad button to the keys that a program was found to use. */
import type { Button, Control } from '../../core/input.ts';
import type { Key } from './keyboard.ts';

/** A key that a program compares against. */
export interface KeyUse {
  readonly code: number;
  /** Labels and comments: those of the comparison, and then of the code that a match runs. */
  readonly phrases: readonly string[];
}

type Direction = 'up' | 'left' | 'down' | 'right';

interface Role {
  readonly label: string;
  readonly words: RegExp;
  /** In order of preference. */
  readonly buttons: readonly Button[];
}

const DIRECTIONS: readonly Direction[] = ['up', 'left', 'down', 'right'];
const FACE: readonly Button[] = ['a', 'b', 'x', 'y', 'l', 'r'];
const MENU: readonly Button[] = ['start', 'select'];

function role(label: string, words: string, buttons: readonly Button[]): Role {
  return { label, words: new RegExp(`\\b(?:${words})\\b`), buttons };
}

const MOVES: Readonly<Record<Direction, Role>> = {
  up: role('Up', '(move|go)?up|north|arriba|cima|haut|boven', ['up']),
  left: role('Left', '(move|go)?left|west|izq\\w*|esq\\w*|gauche|links', ['left']),
  down: role('Down', '(move|go)?down|south|abajo|baixo|bas|beneden', ['down']),
  right: role('Right', '(move|go)?right|east|derecha|direita|droite|rechts', ['right']),
};

const PLAYS: readonly Role[] = [
  role('Fire', 'fire|shoot\\w*|shot|bullet|dispar\\w*|atira\\w*|tiro', FACE),
  role('Jump', 'jump(?! to| back)', FACE),
  role('Rotate', 'rotat\\w*', FACE),
  role('Drop', 'drop', FACE),
];

const BREAKS: readonly Role[] = [
  role('Pause', '(un)?paus\\w*', MENU),
  role('Restart', 'restart|reset game|game reset|retry|replay|reiniciar', MENU),
  // No button: a slip of the thumb would end the game.
  role('Quit', 'quit|exit|salir|sair|quitar', []),
];

const ROLES = [...PLAYS, ...Object.values(MOVES), ...BREAKS, role('Start', 'start|begin', MENU)];

/** For a key whose job is not known. */
const USUAL_BUTTONS: Readonly<Record<string, readonly Button[]>> = {
  enter: MENU,
  p: MENU,
  r: MENU,
  q: [],
  escape: [],
  backspace: [],
};

/** Usual keys for up, left, down and right. A dot is no key. */
const CLUSTERS = [
  'wasd',
  'zqsd',
  'ijkl',
  'khjl',
  '8426',
  '8456',
  'wa.d',
  '.asd',
  '.a.d',
  '.j.k',
  '.j.l',
  '.h.l',
  'w.s.',
];

/** For the keypad, whose buttons are fixed. Where no use was found, any key may be one. */
export function labelKeypad(keys: readonly Key[], uses: readonly KeyUse[]): readonly Control[] {
  const used = keys.filter((key) => uses.some(({ code }) => code === key.code));
  const controls = keys.map((key) => {
    const { code, ...control } = key;
    if (used.length > 0 && !used.includes(key)) return control;
    const move = DIRECTIONS.find((direction) => direction === key.name);
    return { ...control, label: roleOf(wordsOf(code, uses), move)?.label ?? plainLabel(key) };
  });
  return Object.freeze(controls);
}

export function labelKeyboard(
  keys: readonly Key[],
  uses: readonly KeyUse[],
  repeats: boolean,
): readonly Control[] {
  const found = [...new Set(uses.flatMap(({ code }) => keys.filter((key) => key.code === code)))];
  // Where both cases of a letter work, the small one is listed.
  const used = found.filter(({ name }) => !found.some((other) => isSmallOf(other.name, name)));
  const moves = findMoves(used.length > 0 ? used : keys, uses);
  const taken = new Set<Button>(moves.values());

  const label = (key: Key): Control => {
    const { code, ...control } = key;
    const move = moves.get(key);
    const role = roleOf(wordsOf(code, uses), move);
    const isUsed = used.includes(key);
    const wanted = role?.buttons ?? USUAL_BUTTONS[key.name] ?? FACE;
    const button = move ?? (isUsed ? wanted.find((each) => !taken.has(each)) : undefined);
    if (button) taken.add(button);
    // Holding Pause must not toggle it twenty times a second.
    const steady = repeats && (move !== undefined || wanted !== MENU);
    return {
      ...control,
      ...(move && move !== key.name && { aliases: [move] }),
      ...(isUsed && { label: role?.label ?? plainLabel(key) }),
      ...(button && { button }),
      ...(steady && { repeat: move ? axisOf(move) : 'keyboard' }),
    };
  };
  // Space, and keys with a known job, choose their buttons first.
  const rank = (key: Key): number => {
    if (moves.has(key)) return DIRECTIONS.indexOf(moves.get(key) as Direction);
    if (!used.includes(key)) return 7;
    return key.name === 'space' ? 4 : roleIn(wordsOf(key.code, uses), ROLES) ? 5 : 6;
  };
  // An arrow that the program ignores gives its name to the letter that does its work.
  const offered = [...new Set([...used, ...keys])].filter(
    (key) => moves.has(key) || !taken.has(key.name as Button) || !isArrow(key),
  );
  return Object.freeze(offered.toSorted((a, b) => rank(a) - rank(b)).map(label));
}

/** Whether a key seems to pause, restart or end the game. */
export function leavesGame(use: KeyUse): boolean {
  return BREAKS.includes(roleIn(wordsOf(use.code, [use]), ROLES) as Role);
}

/** Arrow keys count first, then the source's own words, and then the usual clusters. */
function findMoves(keys: readonly Key[], uses: readonly KeyUse[]): Map<Key, Direction> {
  const moves = new Map<Key, Direction>();
  const give = (key: Key | undefined, direction: Direction): void => {
    if (key && !moves.has(key) && ![...moves.values()].includes(direction)) {
      moves.set(key, direction);
    }
  };
  const named = (name: string): Key | undefined =>
    keys.find((key) => key.name === name) ?? keys.find((key) => key.name.toLowerCase() === name);

  for (const direction of DIRECTIONS) give(named(direction), direction);
  const clusters = CLUSTERS.filter((each) =>
    [...each].every((name) => name === '.' || named(name)),
  );
  const place = (cluster: string): void => {
    DIRECTIONS.forEach((direction, i) => {
      if (cluster[i] !== '.') give(named(cluster[i]), direction);
    });
  };
  // All four keys of a cluster are surer than a word in a comment.
  if (clusters[0] && !clusters[0].includes('.')) place(clusters[0]);
  for (const key of keys) {
    const role = roleIn(wordsOf(key.code, uses), Object.values(MOVES));
    if (role) give(key, role.buttons[0] as Direction);
  }
  clusters.forEach(place);
  return moves;
}

function wordsOf(code: number, uses: readonly KeyUse[]): string[] {
  const own = uses.filter((use) => use.code === code);
  return [...own.map(({ phrases }) => phrases[0]), ...own.flatMap(({ phrases }) => phrases)]
    .map((phrase) => phrase.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase())
    .map((phrase) => phrase.replace(/[_\d]/g, ' '));
}

/** A key in a direction's place may still fire or jump, if its comparison says so. */
function roleOf(phrases: readonly string[], move: Direction | undefined): Role | undefined {
  return move ? (roleIn(phrases.slice(0, 1), PLAYS) ?? MOVES[move]) : roleIn(phrases, ROLES);
}

/** The first phrase that names a role decides. */
function roleIn(phrases: readonly string[], roles: readonly Role[]): Role | undefined {
  return phrases.flatMap((phrase) => roles.filter(({ words }) => words.test(phrase)))[0];
}

/** For a key whose job is not known. Hosts join keys that share a label, so it has its own. */
function plainLabel({ name }: Key): string {
  return `Key ${name.length === 1 ? name.toUpperCase() : name}`;
}

function isSmallOf(small: string, capital: string): boolean {
  return small !== capital && small === capital.toLowerCase();
}

function isArrow(key: Key): boolean {
  return key.key?.startsWith('Arrow') ?? false;
}

function axisOf(direction: Direction): string {
  return direction === 'up' || direction === 'down' ? 'vertical' : 'horizontal';
}
