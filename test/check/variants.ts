/** Other ways to write Centipede, right and wrong, each made by small edits of the example. */
import example from '../../examples/centipede.asm?raw';

export interface Variant {
  readonly name: string;
  readonly source: string;
  /** The checks that it should fail, in the rubric's order. A correct one has none. */
  readonly loses: readonly string[];
}

/** In a statement to find, and in its replacement, `;` stands for a line's end. */
type Edit = readonly [from: string, to: string] | ((source: string) => string);

export function edited(...edits: Edit[]): string {
  return edits.reduce((source: string, edit) => {
    if (typeof edit === 'function') return edit(source);
    const [from, to] = edit;
    const escaped = from.replace(/[$()*+.?[\]]/g, '\\$&');
    const pattern = escaped.replace(/; */g, '(?:\\s|#.*\\n)+').replace(/ +/g, '\\s+');
    const found = source.match(new RegExp(pattern, 'g')) ?? [];
    if (found.length !== 1) throw new Error(`"${from}" is in the example ${found.length} times.`);
    return source.replace(new RegExp(pattern), (whole) =>
      to.replace(/; */g, '\n').replace('&', () => whole),
    );
  }, example);
}

const set =
  (name: string, value: number): Edit =>
  (source) =>
    source.replace(new RegExp(`(\\.eqv ${name}\\s+)\\S+`), `$1${value}`);
const code = (text: string): Edit => ['_clearLEDs:', `${text}; &`];
const data = (text: string): Edit => ['deadline:', `${text}; &`];
const sleep = (ms: number): string => `li $a0, ${ms}; li $v0, 32; syscall`;

const NO_WAIT = 'wait_for_tick:';
const plainSleep: Edit = [NO_WAIT, `&; ${sleep(20)}; jr $ra`];
const pollClock: Edit = [
  'bgez $t1, wait_for_tick_late',
  '&; poll: li $v0, 30; syscall; subu $t1, $a0, $t0; bltz $t1, poll; jr $ra',
];
const countLoops = (count: number): Edit => [
  NO_WAIT,
  `&; li $t0, ${count}; delay: addiu $t0, $t0, -1; bnez $t0, delay; jr $ra`,
];

/** Wipes the panel, asks for a key, dawdles, and only then draws it all again. */
const repaint = (dawdle: number): Edit[] => [
  data('copy: .word 0 : 256'),
  ['jal update_centipedes', '&; jal repaint'],
  code(`repaint: li $t0, 0; li $t2, LED_START
    wipe: addu $t3, $t2, $t0; lw $t1, 0($t3); sw $t1, copy($t0); sw $zero, 0($t3)
    addiu $t0, $t0, 4; bne $t0, 1024, wipe
    lw $t1, KEY_STATUS; li $t1, ${dawdle}; dawdle: addiu $t1, $t1, -1; bnez $t1, dawdle
    paint: addiu $t0, $t0, -4; lw $t1, copy($t0); addu $t3, $t2, $t0; sw $t1, 0($t3)
    bnez $t0, paint; jr $ra`),
];

const bytePanel: Edit[] = [
  set('SHOT', 3),
  set('PLAYER', 3),
  set('MUSHROOM', 4),
  ['.eqv LED_END 0xFFFF0408', '.eqv LED_END 0xFFFF1008'],
  (source) =>
    source.replace(
      /^_setLED:[\s\S]*?(?=^# _clearLEDs)/m,
      `_setLED: sll $t0, $a1, 6; addu $t0, $t0, $a0; sb $a2, LED_START($t0); jr $ra
       _getLED: sll $t0, $a1, 6; addu $t0, $t0, $a0; lbu $v0, LED_START($t0); jr $ra;`.replaceAll(
        ';',
        '\n',
      ),
    ),
];

/** A frame shows when it is stored to the first word, and the second holds the keys that are down. */
const framedPanel: Edit[] = [
  ...bytePanel,
  data('held: .word 0; codes: .byte 0, 0xE0, 0, 0, 0xE2, 0, 0, 0, 0xE3'),
  ['main_tick: jal', 'main_tick: sw $zero, KEY_STATUS; jal'],
  [
    '_getKeyPress:',
    `&; lw $t0, KEY_CODE; andi $t0, $t0, 13; lw $t1, held; sw $t0, held
     not $t1, $t1; and $t0, $t0, $t1; negu $t1, $t0; and $t0, $t0, $t1; lbu $v0, codes($t0); jr $ra`,
  ],
  ['lw $t0, KEY_STATUS', ''],
  ['la $a0, lost_sound', 'sw $zero, KEY_STATUS; &'],
];

/** Keeps the map in memory, so that one kind of thing can be shown in another's colour. */
const shownAs = (kind: number, colour: number): Edit[] => [
  data('map: .byte 0 : 4096'),
  ['_getLED:', '&; sll $t0, $a1, 6; addu $t0, $t0, $a0; lbu $v0, map($t0); jr $ra'],
  [
    '_setLED:',
    `&; sll $t0, $a1, 6; addu $t0, $t0, $a0; sb $a2, map($t0)
     bne $a2, ${kind}, shown; li $a2, ${colour}; shown:`,
  ],
];

const pittDialect: Edit[] = [
  (source) => source.replace(/(SYS_TIME|SYS_RANDOM_BELOW)\s+syscall.*/g, '$&\nmove $a0, $v0'),
  (source) => source.replaceAll('$', '').replace(/\b_(?=[a-z]+[A-Z])/g, ''),
];

/** Makes a call on one step in twenty. */
const seldom = (call: string): Edit[] => [
  data('skips: .word 0'),
  [
    `jal ${call}`,
    `lw $t0, skips; addiu $t0, $t0, 1; rem $t0, $t0, 20; sw $t0, skips; bnez $t0, skipped; &; skipped:`,
  ],
];
const stepEvery = (ms: number): Edit[] => [
  set('TICK_MS', Math.min(20, ms / 10)),
  set('FIRST_STEP_MS', ms),
  set('SPEED_UP_MS', ms / 10),
  set('FASTEST_STEP_MS', ms / 10),
];

const HIT = 'hit_segment_found: li $t1, NO_CELL; sw $t1, 0($t0)';
const RANDOM = 'li $v0, SYS_RANDOM_BELOW; syscall';
const DIGITS = 'move $a0, $t0; li $v0, SYS_PRINT_STRING; syscall';
const WORDS = 'la $a0, game_over_text; li $v0, SYS_PRINT_STRING; syscall';
const PRINT_NUMBER = 'lw $a0, score; li $v0, 1; syscall';

// biome-ignore format: a table reads best with a row to a few lines
const CORRECT: Record<string, Edit[]> = {
  'the example': [],
  'other random numbers': [
    ['jal random_empty_cell', `again: li $a0, 7; li $a1, 3840; li $v0, 42; syscall; move $s2, $a0
      jal get_cell; bnez $v0, again; move $v0, $s2`],
    ['jal _clearLEDs', 'move $a1, $a0; li $a0, 7; li $v0, 40; syscall; &'],
  ],
  'a mushroom just ahead at the start': [
    set('FIRST_MUSHROOMS', 9),
    ['jal start_round; main_tick:', 'jal start_round; li $a0, 12; li $a1, MUSHROOM; jal set_cell; main_tick:'],
  ],
  'another start for the player': [set('PLAYER_START_X', 9)],
  'a centipede that enters from off screen': [
    ['sw $s2, 0($s1)', 'sw $zero, 0($s1)'],
    ['move $a0, $s2; li $a1, SEGMENT', 'li $a0, 0; li $a1, SEGMENT'],
  ],
  'centipedes that move before shots': [
    ['jal update_shots; jal update_centipedes', 'jal update_centipedes; jal update_shots'],
  ],
  'a sleep between shots and centipedes': [['jal update_shots', `&; ${sleep(10)}`]],
  'keys read once a step': [
    ['jal update_player; jal step_is_due; beqz $v0, main_tick', 'jal step_is_due; beqz $v0, main_tick; jal update_player'],
  ],
  'a head that drops onto a segment': [['beq $s2, SEGMENT, move_centipede_done', '']],
  'another floor to the speed': [set('FASTEST_STEP_MS', 100)],
  'a win after round 10': [
    ['blt $t0, FASTEST_STEP_MS, win_round_done', 'bgtz $t0, goes_on; lw $a0, score; jal print_score; li $v0, 10; syscall; goes_on:'],
  ],
  'the score as a number after other words': [
    ['"Game over. Score: "', '"You lost after 1 life, with "'], [DIGITS, PRINT_NUMBER],
  ],
  'the score before other words': [
    ['"Game over. Score: "', '" points. Press 1 to retry"'], [WORDS, `${PRINT_NUMBER}; &`], [DIGITS, ''],
  ],
  'the score at every hit': [['sw $t0, score', `&; ${PRINT_NUMBER}; li $a0, 10; li $v0, 11; syscall`]],
  'a title that waits for a key': [
    ['main: li', `main: li $t0, LED_START; li $t1, 0x5a5a5a5a; sw $t1, 324($t0); sw $t1, 356($t0)
      title: jal _getKeyPress; bne $v0, KEY_CENTRE, title; li`],
  ],
  'a pause between rounds, and a closing screen that stays': [
    ['jal win_round', `&; ${sleep(2000)}`],
    ['la $a0, lost_sound', 'jal _clearLEDs; li $t0, LED_START; li $t1, 0x55555555; sw $t1, 500($t0); &'],
    ['jal print_score; li $v0, SYS_EXIT', `jal print_score; over: ${sleep(50)}; j over; li $v0, SYS_EXIT`],
  ],
  'everything erased and redrawn': repaint(6000),
  'sleeps that drift with drawing': [plainSleep, ...repaint(30_000)],
  'polling the clock': [pollClock],
  'a tuned busy loop': [countLoops(19_900)],
  'a byte for each LED': bytePanel,
  'a panel of whole frames, with held keys': framedPanel,
  'the Pitt dialect': pittDialect,
};

const CENTIPEDE_SPEED = 'The centipede moves every 200 ms';
const SHOT_SPEED = 'Shots move every 200 ms';

// biome-ignore format: a table reads best with a row to a few lines
const FAULTY: [loses: string | string[], Record<string, Edit[]>][] = [
  ['A centipede of ten starts in the top left corner', {
    'nine segments': [set('SEGMENT_COUNT', 9)],
    'a start in the middle of the row': [
      ['sw $s2, 0($s1)', 'addiu $t0, $s2, 20; sw $t0, 0($s1)'],
      ['move $a0, $s2; li $a1, SEGMENT', 'addiu $a0, $s2, 20; li $a1, SEGMENT'],
    ],
  }],
  ['Ten mushrooms are placed off the centipede', {
    'twelve mushrooms': [set('FIRST_MUSHROOMS', 12)],
    'a mushroom on the centipede': [
      set('FIRST_MUSHROOMS', 9),
      ['jal start_round; main_tick:', 'jal start_round; li $a0, 5; li $a1, MUSHROOM; jal set_cell; main_tick:'],
    ],
  }],
  ['Mushrooms are placed at random', {
    'fixed mushrooms': [
      data('turn: .word 0'),
      [RANDOM, 'lw $a0, turn; addiu $a0, $a0, 1237; sw $a0, turn; rem $a0, $a0, $a1'],
    ],
  }],
  ['The centipede crawls', {
    'a tail that is never cleared': [['move_centipede_draw: li $a1, EMPTY', 'move_centipede_draw: li $a1, SEGMENT']],
    'a centipede that stands still': [['jal update_centipedes', '']],
    'a drop for no reason': [['move $a0, $s1; jal get_cell; beq $v0, MUSHROOM', 'andi $t0, $s1, 255; beq $t0, 160, wanted_cell_drop; &']],
  }],
  ['It drops and reverses at an edge', {
    'a turn short of the edge': [['bne $t1, $t0, wanted_cell_drop', '&; andi $t1, $s1, 63; beq $t1, 63, wanted_cell_drop']],
    'a wrap at the edge': [['bne $t1, $t0, wanted_cell_drop', 'beq $t1, $t0, inside; addiu $s0, $s0, 64; xori $s0, $s0, 63; j wanted_cell_drop; inside:']],
  }],
  ['It drops and reverses at a mushroom', {
    'a head that eats mushrooms': [['beq $v0, MUSHROOM, wanted_cell_drop', '']],
  }],
  ['The player is a triangle', {
    'a square for a player': [
      ['draw_player:', `&; addiu $sp, $sp, -8; sw $ra, 0($sp); sw $a0, 4($sp); addiu $a0, $a0, -1
        li $a1, TIP_ROW; li $a2, PLAYER; jal _setLED; addiu $a0, $a0, 2; jal _setLED
        lw $a0, 4($sp); lw $ra, 0($sp); addiu $sp, $sp, 8`],
      ['move $s1, $a1; li $a1, TIP_ROW', 'move $s1, $a1; subu $a0, $s0, $s1; li $a1, TIP_ROW'],
    ],
  }],
  ['Each press moves the player one cell', {
    'two cells a press': [
      ['li $a0, -1; jal move_player', '&; li $a0, -1; jal move_player'],
      ['li $a0, 1; jal move_player', '&; li $a0, 1; jal move_player'],
    ],
    'left and right swapped': [set('KEY_LEFT', 0xe3), set('KEY_RIGHT', 0xe2)],
  }],
  ['The player stops at the walls', {
    'no wall on the right': [set('PLAYER_MAX_X', 99)],
    'no wall on the left': [set('PLAYER_MIN_X', -9)],
    'a stop short of the wall': [set('PLAYER_MAX_X', 60)],
  }],
  ["Up fires one LED from the player's centre", {
    'shots off centre': [['addu $s0, $t0, $t1; move $a0, $s0', 'addu $s0, $t0, $t1; addiu $s0, $s0, 1; move $a0, $s0']],
    'no shots': [['beq $v0, KEY_UP, update_player_fire', '']],
  }],
  ['A shot destroys a mushroom', {
    'mushrooms that stop shots': [['jal hit_mushroom', '']],
  }],
  ['A shot turns a segment into a mushroom', {
    'segments that vanish': [[`${HIT}; li $a1, MUSHROOM`, `${HIT}; li $a1, EMPTY`]],
    'segments that stop shots': [['update_shots_segment: jal hit_segment', 'update_shots_segment:'], ['beq $s2, SHOT, move_centipede_hit', '']],
    'a crash at a hit': [[HIT, '&; lw $t1, 1($t0)']],
  }],
  ['A hit at either end shortens the centipede', {
    'a tail that takes its neighbour': [
      [HIT, `&; lw $t2, 4($t0); bne $t2, NO_CELL, spared; la $t2, segments; beq $t0, $t2, spared
        lw $t2, -4($t0); beq $t2, NO_CELL, spared; sw $t1, -4($t0); addiu $sp, $sp, -4; sw $a0, 0($sp)
        move $a0, $t2; li $a1, EMPTY; jal set_cell; lw $a0, 0($sp); addiu $sp, $sp, 4; spared:`],
    ],
  }],
  ['A hit in the middle makes two centipedes', {
    'a hit that always takes the tail': [
      ['hit_segment_found:', `&; back: lw $t2, 4($t0); beq $t2, NO_CELL, last; addiu $t0, $t0, 4; j back
        last: lw $t2, 0($t0); addiu $sp, $sp, -8; sw $a0, 0($sp); sw $t0, 4($sp); move $a0, $t2; li $a1, EMPTY
        jal set_cell; lw $a0, 0($sp); lw $t0, 4($sp); addiu $sp, $sp, 8`],
    ],
    'a round that ends with either half': [
      data('pieces: .word 0; before: .word 0'),
      ['move $a0, $s0; jal move_centipede', 'lw $t0, pieces; addiu $t0, $t0, 1; sw $t0, pieces; &'],
      ['jal lowest_segment', `lw $t0, pieces; lw $t1, before; sw $t0, before; sw $zero, pieces
        blt $t0, $t1, main_round_won; &`],
    ],
    'a rear half that freezes': [
      data('fronts: .word 0'),
      ['la $s0, segments; li $s1, NO_CELL', '&; sw $zero, fronts'],
      ['move $a0, $s0; jal move_centipede', 'lw $t0, fronts; bnez $t0, update_centipedes_next; sw $s0, fronts; &'],
    ],
  }],
  ['At most two shots are on screen', { 'three shots': [set('MAX_SHOTS', 3)] }],
  ['Everything has its colour', {
    'red and green swapped': [set('SEGMENT', 3), set('MUSHROOM', 1)],
    'yellow and green swapped': [set('SHOT', 3), set('PLAYER', 3), set('MUSHROOM', 2)],
    'a centipede as yellow as the shots': shownAs(1, 2),
    'shots as green as the mushrooms': shownAs(2, 3),
    'mushrooms as red as the centipede': shownAs(3, 1),
    'a red player': [set('PLAYER', 1)],
    'blue shots': [...bytePanel, set('SHOT', 5)],
  }],
  [CENTIPEDE_SPEED, {
    'a centipede 20 times too slow': seldom('update_centipedes'),
    'a centipede 20 times too fast': [...stepEvery(10), ...seldom('update_shots')],
  }],
  [SHOT_SPEED, {
    'shots 20 times too slow': seldom('update_shots'),
    'shots 20 times too fast': [set('TICK_MS', 10), ['jal update_shots', ''], ['jal update_player', '&; jal update_shots']],
  }],
  [[CENTIPEDE_SPEED, SHOT_SPEED], {
    'a game 20 times too slow': stepEvery(4000),
    'a game 20 times too fast': stepEvery(10),
    'a step of 180 ms': [set('FIRST_STEP_MS', 180)],
  }],
  ['Destroying the centipede starts a new round', {
    'no second round': [['li $a0, MORE_MUSHROOMS; jal start_round', `idle: ${sleep(100)}; j idle`]],
    'an end after one round': [['li $a0, MORE_MUSHROOMS; jal start_round', 'lw $a0, score; jal print_score; li $v0, 10; syscall']],
  }],
  ['A round keeps the mushrooms and adds five', {
    'ten more mushrooms': [set('MORE_MUSHROOMS', 10)],
    'old mushrooms cleared': [['jal win_round', '&; jal _clearLEDs; lw $a0, player_x; jal draw_player']],
  }],
  ['Each round is 20 ms faster', {
    'no speeding up': [set('SPEED_UP_MS', 0)],
    'speeding up only once': [set('FASTEST_STEP_MS', 180)],
    'speeding up by 40 ms': [set('SPEED_UP_MS', 40)],
  }],
  ['A centipede on row 60 ends the game', {
    'an end on row 58': [['blt $t0, LOSING_ROW, main_tick', 'blt $t0, 58, main_tick']],
    'an end on row 61': [['blt $t0, LOSING_ROW, main_tick', 'blt $t0, 61, main_tick']],
  }],
  ['The score is printed', { 'no score': [[DIGITS, '']] }],
  ['The score is printed with the print-string call', {
    'a bare number': [[WORDS, ''], [DIGITS, PRINT_NUMBER]],
  }],
  ['A mushroom scores 1', { '2 for a mushroom': [set('MUSHROOM_POINTS', 2)] }],
  ['A segment scores 5', { '10 for a segment': [set('SEGMENT_POINTS', 10)] }],
  ['A whole centipede scores 100', { 'nothing for a centipede': [set('ROUND_POINTS', 0)] }],
  ['Functions keep the calling convention', {
    'a saved register lost at every step': [['step_is_due:', '&; addiu $s7, $s7, 1']],
    'a saved register lost at a hit': [[HIT, '&; li $s7, 5']],
    'a saved register lost at the end': [['print_score:', '&; li $s7, 5']],
  }],
];

function variants(table: Record<string, Edit[]>, loses: readonly string[]): Variant[] {
  return Object.entries(table).map(([name, edits]) => ({ name, source: edited(...edits), loses }));
}

export const VARIANTS: readonly Variant[] = [
  ...variants(CORRECT, []),
  ...FAULTY.flatMap(([loses, table]) => variants(table, [loses].flat())),
];
