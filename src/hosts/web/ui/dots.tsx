import type { JSX } from 'preact';
import { FONT } from '../../../kit/font.ts';
import { Glyphs } from '../../../kit/glyphs.ts';

const ICON_NAMES =
  'back pause play retry sound mute full up down left right rewind share code more'.split(' ');
const ICONS = new Glyphs(`
  ...#.... .##..##. .##..... ..####.# ...#..#. ...#.... ###..###
  ..##.... .##..##. .###.... .#....## ..##...# ..##.... #......#
  .###.... .##..##. .####... #....### ####.#.# ####.#.# #......#
  ######## .##..##. .######. #....... ####.#.# ####..#. ........
  ######## .##..##. .######. #....... ####.#.# ####.#.# ........
  .###.... .##..##. .####... #......# ####.#.# ####.... #......#
  ..##.... .##..##. .###.... .#....#. ..##...# ..##.... #......#
  ...#.... .##..##. .##..... ..####.. ...#..#. ...#.... ###..###

  ........ ........ .....#.. ..#..... ...#...# ...##... ........ ........
  ........ ........ ....##.. ..##.... ..##..## ..####.. ..#..#.. ........
  ...##... ######## ...###.. ..###... .###.### .######. .#....#. ........
  ..####.. .######. ..####.. ..####.. ######## ...##... #......# ##.##.##
  .######. ..####.. ..####.. ..####.. ######## ...##... #......# ##.##.##
  ######## ...##... ...###.. ..###... .###.### #..##..# .#....#. ........
  ........ ........ ....##.. ..##.... ..##..## #......# ..#..#.. ........
  ........ ........ .....#.. ..#..... ...#...# ######## ........ ........
`);

/** A path with a zero-length stroke on each dot, which the line cap turns into its shape. */
function dotPath(glyphs: readonly bigint[], advance: number): string {
  return glyphs
    .flatMap((glyph, i) =>
      Array.from({ length: 64 }, (_, bit) =>
        (glyph >> BigInt(bit)) & 1n ? `M${i * advance + (bit >> 3)} ${bit & 7}h0` : '',
      ),
    )
    .join('');
}

/** Text in the kit's own font, as round dots. Text that the font lacks is shown as it is. */
export function DotText({ text }: { text: string }): JSX.Element {
  if (!/^[ -~]{1,24}$/.test(text)) return <span>{text}</span>;
  const glyphs = [...text].map((character) => FONT.values[character.charCodeAt(0) - 32]);
  // M and W reach one dot further left than the other letters.
  const advance = /[MWmw]/.test(text) ? 8 : 7;
  return (
    <>
      <span class="unseen">{text}</span>
      <svg
        class="dot-text"
        viewBox={`${7.5 - advance} -0.5 ${glyphs.length * advance - 1} 8`}
        aria-hidden="true"
      >
        <path d={dotPath(glyphs, advance)} stroke-width="0.94" />
      </svg>
    </>
  );
}

export function Icon({ name }: { name: string }): JSX.Element {
  return <GlyphIcon glyph={ICONS.values[ICON_NAMES.indexOf(name)]} />;
}

export function GlyphIcon({ glyph }: { glyph: bigint }): JSX.Element {
  return (
    <svg class="icon" viewBox="-0.5 -0.5 8 8" aria-hidden="true" shape-rendering="crispEdges">
      <path d={dotPath([glyph], 0)} />
    </svg>
  );
}
