import type { Scoreboard, Surface } from '../../kit/index.ts';
import * as panels from './panels.ts';
import type { Rules } from './rules.ts';
import { composeField, composeStrip } from './scene.ts';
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
export interface Subject {
  readonly stage: Stage;
  readonly rules: Rules;
  readonly standing: Scoreboard;
  readonly menu: { readonly chosen: number };
  /** Flips between 0 and 1, for things that wave and pulse. */
  readonly beat: number;
  /** Whether the last win beat the best score. */
  readonly record: boolean;
}

export class View {
  readonly tiles: Tiles;
  readonly #difficulty: string;

  constructor(surface: Surface, difficulty: string) {
    this.tiles = new Tiles(surface);
    this.#difficulty = difficulty;
  }

  render(subject: Subject): void {
    const { tiles } = this;
    const { stage, rules, menu, beat } = subject;
    tiles.begin();
    if (stage === 'title' || stage === 'help') {
      if (stage === 'title') composeTitle(tiles, menu.chosen, beat);
      else composeHelp(tiles);
      composeFooter(tiles, this.#difficulty, subject.standing.best);
    } else {
      composeField(tiles, rules, stage === 'playing' ? beat : 0);
      composeStrip(tiles, rules);
      this.#overlay(subject);
    }
    tiles.show();
  }

  #overlay({ stage, rules, standing, menu, beat, record }: Subject): void {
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
