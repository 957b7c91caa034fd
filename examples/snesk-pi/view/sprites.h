// The pictures of things. A sprite is five glyphs of different colours, drawn one over another.
#pragma once
#include "glyph.h"
#include "palette.h"

// The first three layers are the shades of whichever ink the sprite is drawn in.
enum { LAYER_WHITE = SHADES, LAYER_BLACK, LAYERS };

typedef struct {
    Glyph layers[LAYERS];
} Sprite;

typedef enum {
    // Add a Direction to these.
    SPRITE_HEAD = 0,
    SPRITE_FANGS = SPRITE_HEAD + 4,
    SPRITE_DAZED = SPRITE_FANGS + 4,
    SPRITE_STRAIGHT = SPRITE_DAZED + 4,
    SPRITE_RINGED = SPRITE_STRAIGHT + 4,
    SPRITE_TAIL = SPRITE_RINGED + 4,
    SPRITE_BORDER = SPRITE_TAIL + 4,
    // These are top left corners. Add 1 for the right, and 2 for the bottom.
    SPRITE_BEND = SPRITE_BORDER + 4,
    SPRITE_RINGED_BEND = SPRITE_BEND + 4,
    SPRITE_CORNER = SPRITE_RINGED_BEND + 4,
    // These look left. Add 1 for right.
    SPRITE_GHOST = SPRITE_CORNER + 4,
    SPRITE_SCARED = SPRITE_GHOST + 2,
    // Add a Kind.
    SPRITE_POWER_UP = SPRITE_SCARED + 2,
    // Add 1 for the other half of its wave.
    SPRITE_FLAG = SPRITE_POWER_UP + 4,
    SPRITE_ROCK = SPRITE_FLAG + 2,
    SPRITE_BULGE,
    SPRITE_HEART,
    SPRITE_CLOCK,
    SPRITE_STAR,
    SPRITE_CURSOR,
    SPRITES,
} SpriteId;

extern Sprite sprites[SPRITES];

void sprites_init(void);
