import type { Control } from '../core/input.ts';
import type { Standing } from '../core/machine.ts';
import type { Bot, Program } from '../core/program.ts';
import { resolveSettings, type Setting, type SettingValues } from '../core/settings.ts';
import type { Board } from './boards/board.ts';
import { CartridgeMachine, type Game } from './cartridge-machine.ts';

/** A game in TypeScript. */
export interface Cartridge<B extends Board> {
  readonly title: string;
  /** Besides these, every cartridge has `best`: the score to beat, which the host hands in. */
  readonly settings?: readonly Setting[];
  /** What the game does with its board's controls, by name. */
  readonly controls: Readonly<Record<string, Pick<Control, 'label' | 'repeat'>>>;
  board(seed: number, settings: SettingValues): B;
  /** Powers on: sets the game up and draws its first picture. */
  start(board: B, settings: SettingValues): Game;
  bot?(settings: SettingValues): Bot;
}

/** A game's own record of how it stands. */
export type Scoreboard = { -readonly [Field in keyof Standing]: Standing[Field] };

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

export function defineCartridge<B extends Board>(cartridge: Cartridge<B>): Program {
  const declared = [...(cartridge.settings ?? []), BEST];
  return {
    title: cartridge.title,
    bot: cartridge.bot,
    settings: (choices) => resolveSettings(declared, choices),
    start(settings, seed) {
      const board = cartridge.board(seed, settings);
      const controls = board.controls.map((each) => ({
        ...each,
        ...cartridge.controls[each.name],
      }));
      return new CartridgeMachine(board, cartridge.start(board, settings), controls);
    },
  };
}
