import type { JSX } from 'preact';
import { cssColour } from '../../../core/screen.ts';
import { RGB, type Span, type TextStyle } from '../../playback/text-style.ts';

/** The 16 colours of a terminal, made light enough to read on the console's dark background. */
const COLOURS = [
  0x4d5a5e, 0xe5534b, 0x3fb950, 0xd2a822, 0x4c8df5, 0xc678dd, 0x39c5cf, 0xd0d7d9, 0x7d8b8f,
  0xff7b72, 0x6fe383, 0xf5dc5b, 0x85b6ff, 0xe6a3ff, 0x7ae8ef, 0xffffff,
];
const PAPER = 0x061214;

export function AnsiText({ spans }: { spans: readonly Span[] }): JSX.Element {
  return (
    <>
      {spans.map(({ text, style }, index) => (
        <span key={index} style={cssOf(style)}>
          {text}
        </span>
      ))}
    </>
  );
}

function cssOf({
  colour,
  background,
  bold,
  underline,
  reverse,
}: TextStyle): Record<string, string> {
  const [ink, paper] = reverse ? [background ?? 0, colour ?? 7] : [colour, background];
  // Black is lightened only where it would vanish.
  const css = (value: number): string =>
    cssColour(
      value >= RGB ? value - RGB : value === 0 && paper !== undefined ? PAPER : COLOURS[value],
    );
  return {
    ...(ink !== undefined && { color: css(ink) }),
    ...(paper !== undefined && { background: css(paper) }),
    ...(bold && { fontWeight: 'bold' }),
    ...(underline && { textDecoration: 'underline' }),
  };
}
