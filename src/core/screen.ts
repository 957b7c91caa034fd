/** What a host needs, besides the dots, to draw a display as its hardware looks. */
export interface Appearance {
  /** The kind of hardware, which a host may imitate. */
  readonly look:
    | 'lcd'
    | 'character-lcd'
    | 'nokia-lcd'
    | 'glass-lcd'
    | 'oled'
    | 'led'
    | 'matrix'
    | 'digits'
    | 'pixels';
  /** The names printed along a module's row of pins. */
  readonly pins?: string;
  /** The dots of one character or digit. Neighbours have a blank row or column between them. */
  readonly cell?: { readonly width: number; readonly height: number };
  /** How large its dots are beside those of another display, where an LCD's are 1. */
  readonly dotSize?: number;
}

/** One of several displays that make up a screen. Its size is in its own dots. */
export interface Panel extends Appearance, Dot {
  readonly width: number;
  readonly height: number;
  /** Each of its dots is a square of this many of the screen's a side. */
  readonly scale: number;
  /** Where its palette starts in the screen's, and its length. */
  readonly firstColour: number;
  readonly colours: number;
}

/** What a display shows now. Its pixels belong to the machine: copy them to keep them. */
export interface Screen extends Appearance {
  readonly width: number;
  readonly height: number;
  /** Row by row from the top left: palette indexes, or 0xRRGGBB where there is no palette. */
  readonly pixels: Uint8Array | Uint32Array;
  readonly palette: readonly number[] | null;
  /** The palette again, in colours that differ in brightness as well as hue. */
  readonly safePalette?: readonly number[];
  /**
   * A counter for each row, which moves on whenever the row's pixels may have changed, by a restore
   * too. A large display has it so that readers can skip the other rows. It is not machine state.
   */
  readonly rowVersions?: Uint32Array;
  /** A row's version moves on only when its pixels have changed, so readers need not compare them. */
  readonly hasExactVersions?: boolean;
  /** Present where the picture joins several displays. See panels.ts. */
  readonly panels?: readonly Panel[];
}

/** A place on a screen, counted from the top left. */
export interface Dot {
  readonly x: number;
  readonly y: number;
}

export interface IndexedScreen extends Screen {
  readonly palette: readonly number[];
}

export function appearanceOf({ look, pins, cell, dotSize }: Appearance): Appearance {
  return { look, ...(pins && { pins }), ...(cell && { cell }), ...(dotSize && { dotSize }) };
}

/** Gives a true-colour screen a palette, in the order that its colours appear. */
export function withPalette(screen: Screen): IndexedScreen {
  if (screen.palette) return { ...screen, palette: screen.palette };
  const indexes = new Map<number, number>();
  const pixels = Uint32Array.from(screen.pixels, (colour) => {
    if (!indexes.has(colour)) indexes.set(colour, indexes.size);
    return indexes.get(colour) as number;
  });
  return { ...screen, pixels, palette: [...indexes.keys()] };
}

export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}
