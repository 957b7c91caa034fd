// The art is text, so that it can be changed by eye. It is packed into glyphs once, at start-up.
#include "sprites.h"

#include "game/field.h"

// The mark for each layer: an ink's dark, main and light shades, then white and black.
static const char marks[LAYERS] = {'=', '#', '+', 'o', 'x'};

// A row of pictures, with a space between each and the next.
typedef const char *Band[GLYPH_SIZE];
#define PICTURE_PITCH (GLYPH_SIZE + 1)

// Head, fangs, dazed head, body, ringed body, tail and a panel's border.
static const Band facing_right = {
    ".=###=.. .=#####. .=x#x=.. ........ ........ ........ ......#.",
    "=#ooo##. =#oox### =##x###. ======== =++==++= .....=== ......#.",
    "##oox##= ##oo#=o. ##x#x##= ###++### #++##++# ..==#### ......#.",
    "#+###### #+##=... #+###### ##++++## #++##++# =####++# ......#.",
    "#+###### #+##=... #+###### ##++++## #++##++# =####++# ......#.",
    "##oox##= ##oo#=o. ##x#x##= ###++### #++##++# ..==#### ......#.",
    "=#ooo##. =#oox### =##x###. ======== =++==++= .....=== ......#.",
    ".=###=.. .=#####. .=x#x=.. ........ ........ ........ ......#.",
};

// Bend, ringed bend and a panel's corner.
static const Band top_left_corners = {
    "........ ........ ........",
    "....==== ....=++= ...#####",
    "..==#### ..==#++# ..#.....",
    "..=#++## ..=##++# .#......",
    ".=#+++## .=###++# .#......",
    ".=#++### .++++### .#......",
    ".=#####= .++++##= .#......",
    ".=####=. .=####=. .#......",
};

// Ghost and scared ghost.
static const Band looking_left = {
    "..++++.. ..++++..",
    ".++++++. .++++++.",
    "++x+x++# +xx++xx#",
    "++x+x++# ++x++x+#",
    "+++++++# +++++++#",
    "+++x+++# +++xx++#",
    "#+++++## #++xx+##",
    "#.#+.+#. .#+.+#.#",
};

// Grow, shrink, portal, bite, two flags, rock and a fed segment.
static const Band things = {
    "..+++... ........ ..++##.. ....=o.. .o++.... .o...++. ........ .=####=.",
    "..+##... +++++++# .+####=. ...+#o#. .o##++#. .o+++### ..+++#.. =##++##=",
    "+++###+. +######= ++#..##= ..+####= .o###### .o#####= .++###=. ##++++##",
    "+##o###. .#oooo=. +#....#= ..+####= .o==###= .o###==. .+####=. #++++++#",
    "+######. .+####=. ##....+= .+####=. .o..==.. .o===... +###=##= #++++++#",
    "..###... ..+##=.. ###..++= .+###=.. .o...... .o...... +#=####= ##++++##",
    "..##=... ..+##=.. .=##++=. +##==... .o...... .o...... #####=== =##++##=",
    "........ ...#=... ..====.. #==..... ooo..... ooo..... .======. .=####=.",
};

// Heart, clock, star and cursor.
static const Band icons = {
    ".##.##.. ..###... ...+.... .#......",
    "#+#####. .#.o.#.. ...+.... .+##....",
    "#+#####. #..o..#. +++####. .++###..",
    "######=. #..oo.#. .+####.. .#######",
    ".####=.. #.....#. ..###... .###==..",
    "..##=... .#...#.. .##=##.. .#==....",
    "...=.... ..###... .#...#.. .=......",
    "........ ........ ........ ........",
};

Sprite sprites[SPRITES];

static Sprite pack(const Band band, int index) {
    Sprite sprite = {0};
    for (int y = 0; y < GLYPH_SIZE; y++) {
        for (int x = 0; x < GLYPH_SIZE; x++) {
            char mark = band[y][index * PICTURE_PITCH + x];
            for (int layer = 0; layer < LAYERS; layer++) {
                if (mark == marks[layer]) sprite.layers[layer] |= GLYPH_BIT(x, y);
            }
        }
    }
    return sprite;
}

static Sprite transform(Sprite sprite, Glyph (*change)(Glyph)) {
    for (int i = 0; i < LAYERS; i++) sprite.layers[i] = change(sprite.layers[i]);
    return sprite;
}

// The bands are in the order of SpriteId.
void sprites_init(void) {
    Sprite *next = sprites;
    for (int i = 0; next < &sprites[SPRITE_BEND]; i++, next += DIRECTIONS) {
        next[RIGHT] = pack(facing_right, i);
        next[LEFT] = transform(next[RIGHT], glyph_mirror);
        next[DOWN] = transform(next[RIGHT], glyph_transpose);
        next[UP] = transform(next[DOWN], glyph_flip);
    }
    for (int i = 0; next < &sprites[SPRITE_GHOST]; i++, next += 4) {
        next[0] = pack(top_left_corners, i);
        next[1] = transform(next[0], glyph_mirror);
        next[2] = transform(next[0], glyph_flip);
        next[3] = transform(next[1], glyph_flip);
    }
    for (int i = 0; next < &sprites[SPRITE_POWER_UP]; i++, next += 2) {
        next[0] = pack(looking_left, i);
        next[1] = transform(next[0], glyph_mirror);
    }
    for (int i = 0; next < &sprites[SPRITE_HEART]; i++) *next++ = pack(things, i);
    for (int i = 0; next < &sprites[SPRITES]; i++) *next++ = pack(icons, i);
}
