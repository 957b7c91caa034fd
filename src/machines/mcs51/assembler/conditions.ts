import { fail, type SourcePlace } from './assembly.ts';

/** `IF`, `$IF` and `#if` are alike. */
const DIRECTIVE = /^\s*[$#.]?\s*(?:(ELSE_?IF|ELIF|IF)(N|N?DEF|N?B)?|(ELSE|ENDIF))\b(?!\s*:)(.*)/i;

interface OpenCondition {
  readonly place: SourcePlace;
  /** `waiting` for a branch that holds, `active` in it, and `done` after it. */
  state: 'waiting' | 'active' | 'done';
}

/** Conditional assembly. A macro may open a condition that its caller closes. */
export class Conditions {
  readonly #open: OpenCondition[] = [];

  get isSkipping(): boolean {
    return (this.#open.at(-1)?.state ?? 'active') !== 'active';
  }

  /** The line of an `IF` that has had no `ENDIF`. */
  get unclosed(): SourcePlace | undefined {
    return this.#open[0]?.place;
  }

  /** Closes those that were opened by the macro that this line used. */
  closeWithin(caller: SourcePlace): void {
    while (this.#open.at(-1)?.place.caller === caller) this.#open.pop();
  }

  /** Follows a line if it is one of these directives, and says whether it was. */
  follow(
    text: string,
    place: SourcePlace,
    isTrue: (text: string) => boolean,
    isDefined: (name: string) => boolean,
  ): boolean {
    const match = DIRECTIVE.exec(text);
    if (!match) return false;
    const [testing, variant = '', word = testing] = match
      .slice(1, 4)
      .map((each) => each?.toUpperCase());
    if (word === 'IF') this.#open.push({ place, state: this.isSkipping ? 'done' : 'waiting' });
    const condition = this.#open.at(-1) ?? fail(`This ${word} has no IF before it.`);
    if (word === 'ENDIF') this.#open.pop();
    else if (condition.state !== 'waiting') condition.state = 'done';
    else {
      const written = match[4].trim();
      const holds = (): boolean => {
        if (variant.endsWith('DEF')) return isDefined(written.replace(/^\((.*)\)$/, '$1'));
        return variant.endsWith('B') ? /^(?:<\s*>)?$/.test(written) : isTrue(written);
      };
      if (!testing || holds() !== variant.startsWith('N')) condition.state = 'active';
    }
    return true;
  }
}
