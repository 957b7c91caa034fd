import type { Diagnostic } from '../../core/diagnostic.ts';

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

  constructor(coloured: boolean) {
    this.key = coloured ? '1;36' : '1';
    this.severities = coloured
      ? { error: '91', warning: '33', info: '' }
      : { error: '1', warning: '', info: '' };
  }
}
