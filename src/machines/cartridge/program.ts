import { type Diagnostic, oneOf, quote } from '../../core/diagnostic.ts';
import type { Control } from '../../core/input.ts';
import type { Bot, Program } from '../../core/program.ts';
import {
  type Choices,
  parseSetting,
  resolveSettings,
  type Setting,
  type SettingInForce,
  type SettingValues,
} from '../../core/settings.ts';
import type { Debuggable } from '../../debug/target.ts';
import { Board } from './board/board.ts';
import { cartridgeTargets } from './debug.ts';
import { CartridgeMachine, type Game } from './machine.ts';

type ValueOf<S extends Setting> = S extends { choices: readonly (infer Choice)[] }
  ? Choice
  : S['type'] extends 'switch'
    ? boolean
    : S['type'] extends 'text'
      ? string
      : number;

/** The settings in force, each with the type that its declaration gives it. */
type Values<S extends readonly Setting[]> = {
  readonly [Each in S[number] as Each['name']]: ValueOf<Each>;
} & { readonly best: number };

/** A game in TypeScript. */
export interface Cartridge<B extends Board = Board, S extends readonly Setting[] = []> {
  readonly title: string;
  /** Besides these, every cartridge has `best`: the score to beat, which the host hands in. */
  readonly settings?: S;
  /** What the game does with its board's controls, by name. */
  readonly controls?: Readonly<Record<string, Pick<Control, 'label' | 'repeat'>>>;
  board(seed: number, settings: Values<S>): B;
  /** Powers on: sets the game up and draws its first picture. */
  start(board: B, settings: Values<S>): Game;
  bot?(settings: Values<S>): Bot;
}

/** Lets the script loader and the debugger take part in a cartridge's start. */
export interface StartHooks {
  /** Is given the board before the game starts on it. */
  connect(board: Board): void;
  explain(error: unknown): Diagnostic;
}

const BEST: Setting = {
  name: 'best',
  label: 'Best score',
  help: 'The score to beat.',
  type: 'integer',
  min: 0,
  max: 999_999_999,
  default: 0,
  hidden: true,
};

export function defineCartridge<B extends Board, const S extends readonly Setting[] = []>(
  cartridge: Cartridge<B, S>,
): Program {
  return new CartridgeProgram(cartridge);
}

/** It checks what types would, since a user's cartridge is run without them. */
export class CartridgeProgram<B extends Board, S extends readonly Setting[]>
  implements Program, Debuggable
{
  readonly title: string;
  readonly bot?: (settings: SettingValues) => Bot;
  readonly #cartridge: Cartridge<B, S>;
  readonly #declared: readonly Setting[];

  constructor(cartridge: Cartridge<B, S>) {
    const { title, board, start, bot, settings = [] } = cartridge;
    if (typeof title !== 'string' || typeof board !== 'function' || typeof start !== 'function') {
      throw new Error('A cartridge needs a title, and the functions board and start.');
    }
    this.title = title;
    this.bot = bot && ((values) => bot(values as Values<S>));
    this.#cartridge = cartridge;
    this.#declared = [...settings.map(checked), BEST];
  }

  settings(choices: Choices): SettingInForce[] {
    return resolveSettings(this.#declared, choices);
  }

  start(settings: SettingValues, seed: number, hooks?: StartHooks): CartridgeMachine {
    // The game gets a copy, so that it cannot change what a replay records.
    const values = { ...settings } as Values<S>;
    const board = this.#cartridge.board(seed, values);
    if (!(board instanceof Board)) {
      throw new Error('board() must return a new LcdBoard, LedBoard or PiBoard.');
    }
    hooks?.connect(board);
    const controls = this.#controls(board);
    const game = this.#cartridge.start(board, values);
    if (typeof game?.loop !== 'function') {
      throw new Error('start() must return the game: an object with a loop() method.');
    }
    return new CartridgeMachine(board, game, controls, hooks && ((error) => hooks.explain(error)));
  }

  debugTargets(settings: SettingValues, seed: number): ReturnType<Debuggable['debugTargets']> {
    return cartridgeTargets(this, settings, seed);
  }

  #controls(board: Board): Control[] {
    const { controls = {} } = this.#cartridge;
    const names = board.controls.map(({ name }) => name);
    const unknown = Object.keys(controls).find((name) => !names.includes(name));
    if (unknown !== undefined) {
      throw new Error(`The board has no control ${quote(unknown)}. Use ${oneOf(names)}.`);
    }
    return board.controls.map((each) => ({ ...each, ...controls[each.name] }));
  }
}

function checked(setting: Setting): Setting {
  const { name, label, type } = setting;
  const types = ['integer', 'number', 'choice', 'switch', 'text'];
  if (typeof name !== 'string' || typeof label !== 'string' || !types.includes(type)) {
    throw new Error(`A setting needs a name, a label, a default and a type: ${oneOf(types)}.`);
  }
  if (/^(best|seed)$/i.test(name)) throw new Error(`The setting ${name} is Dotcade's own.`);
  return { ...setting, default: parseSetting(setting, setting.default) };
}
