import type { Diagnostic } from '../../core/diagnostic.ts';
import { RGB, type TextStyle } from '../playback/text-style.ts';
import type { ColourEncoder } from './colours.ts';

/**
 * The SGR parameters for Dotcade's own text. They use the theme's colours, so they suit any theme.
 */
export class Styles {
  readonly banner = '1;7';
  readonly strong = '1';
  readonly quiet = '2';
  readonly caret = '7';
  readonly key: string;
  readonly severities: Readonly<Record<Diagnostic['severity'], string>>;
  readonly #colours: ColourEncoder;

  constructor(colours: ColourEncoder) {
    const coloured = colours.depth > 1;
    this.#colours = colours;
    this.key = coloured ? '1;36' : '1';
    this.severities = coloured
      ? { error: '91', warning: '33', info: '' }
      : { error: '1', warning: '', info: '' };
  }

  /** The parameters for text that a program has coloured. */
  of({ colour, background, bold, underline, reverse }: TextStyle): string {
    const paint = (value: number | undefined, base: 30 | 40): string | false => {
      if (value === undefined || this.#colours.depth === 1) return false;
      if (value >= RGB) return this.#colours.parameter(value - RGB, base);
      return String(value < 8 ? base + value : base + 52 + value);
    };
    const parts = [
      bold && 1,
      underline && 4,
      reverse && 7,
      paint(colour, 30),
      paint(background, 40),
    ];
    return parts.filter(Boolean).join(';');
  }
}
