import { Glyphs, type Surface } from '../../kit/index.ts';
import { Colour, SHADES } from './palette.ts';

/** The marks of the art: an ink's dark, main and light shades, then white and black. */
const MARKS = '=#+ox';

type Picture = readonly string[];

const pictures: Picture[] = [];

/** Numbers the pictures of a band of art. `poses` gives each one several numbers in a row. */
function addSprites(art: string, poses = (picture: Picture): Picture[] => [picture]): number[] {
  const lines = art
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '));
  return lines[0].map((_, i) => {
    const first = pictures.length;
    pictures.push(...poses(lines.map((line) => line[i])));
    return first;
  });
}

function mirror(picture: Picture): Picture {
  return picture.map((row) => [...row].reverse().join(''));
}

function transpose(picture: Picture): Picture {
  return picture.map((_, x) => picture.map((row) => row[x]).join(''));
}

/** From a picture that faces right: add a direction to its number. */
function facings(picture: Picture): Picture[] {
  return [transpose(mirror(picture)), transpose(picture), mirror(picture), picture];
}

/** From a top left corner: add 1 to its number for the right, and 2 for the bottom. */
function corners(picture: Picture): Picture[] {
  return [picture, mirror(picture), picture.toReversed(), mirror(picture).toReversed()];
}

export const [HEAD, FANGS, DAZED, STRAIGHT, RINGED, TAIL, BORDER] = addSprites(
  `
  .=###=.. .=#####. .=x#x=.. ........ ........ ........ ......#.
  =#ooo##. =#oox### =##x###. ======== =++==++= .....=== ......#.
  ##oox##= ##oo#=o. ##x#x##= ###++### #++##++# ..==#### ......#.
  #+###### #+##=... #+###### ##++++## #++##++# =####++# ......#.
  #+###### #+##=... #+###### ##++++## #++##++# =####++# ......#.
  ##oox##= ##oo#=o. ##x#x##= ###++### #++##++# ..==#### ......#.
  =#ooo##. =#oox### =##x###. ======== =++==++= .....=== ......#.
  .=###=.. .=#####. .=x#x=.. ........ ........ ........ ......#.
`,
  facings,
);

export const [BEND, RINGED_BEND, BORDER_CORNER] = addSprites(
  `
  ........ ........ ........
  ....==== ....=++= ...#####
  ..==#### ..==#++# ..#.....
  ..=#++## ..=##++# .#......
  .=#+++## .=###++# .#......
  .=#++### .++++### .#......
  .=#####= .++++##= .#......
  .=####=. .=####=. .#......
`,
  corners,
);

/** These face left. Add 1 for right. */
export const [GHOST_SPRITE, SCARED] = addSprites(
  `
  ..++++.. ..++++..
  .++++++. .++++++.
  ++x+x++# +xx++xx#
  ++x+x++# ++x++x+#
  +++++++# +++++++#
  +++x+++# +++xx++#
  #+++++## #++xx+##
  #.#+.+#. .#+.+#.#
`,
  (picture) => [picture, mirror(picture)],
);

/** The power-ups are in the order of their kinds, and the flag has two frames. */
export const [POWER_UP_ICONS, , , , FLAG_SPRITE, , ROCK_SPRITE, BULGE] = addSprites(`
  ..+++... ........ ..++##.. ....=o.. .o++.... .o...++. ........ .=####=.
  ..+##... +++++++# .+####=. ...+#o#. .o##++#. .o+++### ..+++#.. =##++##=
  +++###+. +######= ++#..##= ..+####= .o###### .o#####= .++###=. ##++++##
  +##o###. .#oooo=. +#....#= ..+####= .o==###= .o###==. .+####=. #++++++#
  +######. .+####=. ##....+= .+####=. .o..==.. .o===... +###=##= #++++++#
  ..###... ..+##=.. ###..++= .+###=.. .o...... .o...... +#=####= ##++++##
  ..##=... ..+##=.. .=##++=. +##==... .o...... .o...... #####=== =##++##=
  ........ ...#=... ..====.. #==..... ooo..... ooo..... .======. .=####=.
`);

export const [HEART, CLOCK, STAR, CURSOR] = addSprites(`
  .##.##.. ..###... ...+.... .#......
  #+#####. .#.o.#.. ...+.... .+##....
  #+#####. #..o..#. +++####. .++###..
  ######=. #..oo.#. .+####.. .#######
  .####=.. #.....#. ..###... .###==..
  ..##=... .#...#.. .##=##.. .#==....
  ...=.... ..###... .#...#.. .=......
  ........ ........ ........ ........
`);

/** A sprite is one glyph for each mark, drawn one over another. */
const LAYERS = [...MARKS].map((mark) => {
  const art = pictures.flat().join('\n');
  return new Glyphs(art.replace(/\S/g, (each) => (each === mark ? '#' : '.')));
});

export function drawSprite(
  surface: Surface,
  sprite: number,
  x: number,
  y: number,
  ink: number,
): void {
  for (let layer = 0; layer < LAYERS.length; layer++) {
    const colour = layer < SHADES ? ink + layer : Colour.white + layer - SHADES;
    LAYERS[layer].draw(surface, sprite, x, y, colour);
  }
}
