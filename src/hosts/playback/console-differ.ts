import type { Timeline } from '../../core/timeline.ts';

/** A console shows no more than this many of the last characters. */
export const CONSOLE_CHARACTERS = 100_000;

interface Echo {
  /** Its place in the input log. */
  readonly index: number;
  /** How much had been printed when it was typed. */
  readonly offset: number;
  readonly text: string;
}

/** Finds what a console has gained since it was last asked: output, with any typed text in its place. */
export class ConsoleDiffer {
  readonly #timeline: Timeline;
  /** In the order of the log, with those of the future that a rewind has left. */
  #echoes: Echo[] = [];
  #printed = 0;
  #echoed = 0;

  /** `shouldEcho` is asked as the machine is about to take typed text. */
  constructor(timeline: Timeline, shouldEcho: () => boolean) {
    this.#timeline = timeline;
    timeline.onInput = (input, index) => {
      const isTyped = input.type === 'text' && shouldEcho();
      if (!isTyped && (this.#echoes.at(-1)?.index ?? -1) < index) return;
      // After a branch, another input has this place.
      this.#echoes = this.#echoes.filter((each) => each.index !== index);
      if (!isTyped) return;
      this.#echoes.push({ index, offset: timeline.machine.output.length, text: input.text });
      this.#echoes.sort((a, b) => a.index - b.index);
    };
  }

  changes(): { output: string; outputAnew: boolean } {
    const { machine, inputsTaken } = this.#timeline;
    const { output } = machine;
    const echoes = this.#echoes.filter(({ index }) => index < inputsTaken);
    const added = output.length - this.#printed;
    const outputAnew = added < 0 || added > CONSOLE_CHARACTERS || echoes.length < this.#echoed;
    const count = outputAnew ? Math.min(output.length, CONSOLE_CHARACTERS) : added;
    const start = output.length - count;
    // Slicing the machine's own string would flatten it, and keyframes could no longer share it.
    let text = count > 0 ? ` ${output}`.slice(-count) : '';
    for (const { offset, text: typed } of echoes.slice(outputAnew ? 0 : this.#echoed).reverse()) {
      const at = offset - start;
      if (at >= 0) text = text.slice(0, at) + typed + text.slice(at);
    }
    [this.#printed, this.#echoed] = [output.length, echoes.length];
    return { output: text, outputAnew };
  }
}
