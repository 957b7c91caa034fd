import type { Screen } from '../../../core/screen.ts';
import type { Painter } from './painter.ts';

export type ScreenPainter = Pick<Painter, 'paint'>;

/** How the page draws one kind of hardware. Its housing has the look's name as a CSS class. */
export interface Look {
  /** The housing's extra width and height, as shares of the picture's width. They match its CSS. */
  margin(screen: Pick<Screen, 'width' | 'height'>): readonly [number, number];
  /** Paints the glow canvas and the picture's canvas. Without it, `Painter` does. */
  painter?(small: HTMLCanvasElement, large: HTMLCanvasElement): ScreenPainter;
}

/** Those of the built-in games, in display.css. The rest are in board-looks.ts, which loads later. */
export const LOOKS = {
  lcd: { margin: () => [0.18, 0.26] },
  led: { margin: () => [0.09, 0.09] },
  oled: { margin: () => [0.12, 0.26] },
  pixels: { margin: () => [0.06, 0.1] },
} as const satisfies Record<string, Look>;

export interface Room {
  readonly width: number;
  readonly height: number;
}

/** The size of a display with its housing, in its own dots. */
export function housedSize(screen: Room, look: Look): Room {
  const [across, down] = look.margin(screen).map((share) => share * screen.width);
  return { width: screen.width + across, height: screen.height + down };
}

/** Device pixels a dot: a whole number, which is crisp, unless that wastes too much room. */
export function fit(size: Room, room: Room): number {
  const most = devicePixelRatio * Math.min(room.width / size.width, room.height / size.height);
  return Math.floor(most) >= most * 0.87 ? Math.floor(most) : most;
}
