export interface TextStyle {
  /** 0 to 15 for the terminal's own colours, or `RGB` plus 0xRRGGBB. */
  readonly colour?: number;
  readonly background?: number;
  readonly bold?: boolean;
  readonly underline?: boolean;
  readonly reverse?: boolean;
}

export interface Span {
  readonly text: string;
  readonly style: TextStyle;
}

export const RGB = 2 ** 24;
