import type { Scoreboard, Surface } from '../../kit/index.ts';
import { composeField, composeStatusBar } from './field-tiles.ts';
import * as panels from './panels.ts';
import type { Rules } from './rules.ts';
import { Tiles } from './tiles.ts';
import { composeFooter, composeHelp, composeTitle } from './title.ts';

/** `card` comes before a round, and `ready` after a crash. Both wait for a press. */
export type Stage =
  | 'title'
  | 'help'
  | 'card'
  | 'playing'
  | 'crashed'
  | 'ready'
  | 'cleared'
  | 'paused'
  | 'won'
  | 'lost';

/** All that the picture depends on. */
export interface SneskViewState {
  readonly stage: Stage;
  readonly rules: Rules;
  readonly standing: Scoreboard;
  readonly menu: { readonly chosen: number };
  /** Flips between 0 and 1, for things that wave and pulse. */
  readonly beat: number;
  /** Whether the last win beat the best score. */
  readonly record: boolean;
}

export class SneskView {
  readonly tiles: Tiles;
  readonly #difficulty: string;

  constructor(surface: Surface, difficulty: string) {
    this.tiles = new Tiles(surface);
    this.#difficulty = difficulty;
  }

  render(state: SneskViewState): void {
    const { tiles } = this;
    const { stage, rules, menu, beat } = state;
    tiles.begin();
    if (stage === 'title' || stage === 'help') {
      if (stage === 'title') composeTitle(tiles, menu.chosen, beat);
      else composeHelp(tiles);
      composeFooter(tiles, this.#difficulty, state.standing.best);
    } else {
      composeField(tiles, rules, stage === 'playing' ? beat : 0);
      composeStatusBar(tiles, rules);
      this.#overlay(state);
    }
    tiles.show();
  }

  #overlay({ stage, rules, standing, menu, beat, record }: SneskViewState): void {
    const { tiles } = this;
    if (stage === 'card') panels.composeCard(tiles, rules, beat);
    else if (stage === 'crashed') panels.composeCrash(tiles, rules, false, beat);
    else if (stage === 'ready') panels.composeCrash(tiles, rules, true, beat);
    else if (stage === 'cleared') panels.composeCleared(tiles, rules);
    else if (stage === 'paused') panels.composePause(tiles, rules, menu.chosen);
    else if (stage === 'won') panels.composeWin(tiles, rules, standing, record, beat);
    else if (stage === 'lost') panels.composeLoss(tiles, rules, beat);
  }
}
