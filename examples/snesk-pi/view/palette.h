// The colours, by their places in the framebuffer's palette.
#pragma once
#include <stdint.h>

// Each thing is painted in an ink, which is three colours in a row.
enum { DARK, MAIN, LIGHT, SHADES };

typedef enum {
    FLOOR,
    FLOOR_LIGHT,
    PANEL,
    STRIP,
    ALARM,
    ALARM_GLOW,
    DIVIDER,
    WHITE,
    BLACK,

    INK_BODY,
    INK_PORTAL_BODY = INK_BODY + SHADES,
    INK_BITE_BODY = INK_PORTAL_BODY + SHADES,
    INK_HEAD = INK_BITE_BODY + SHADES,
    INK_PORTAL_HEAD = INK_HEAD + SHADES,
    INK_BITE_HEAD = INK_PORTAL_HEAD + SHADES,
    INK_GHOST = INK_BITE_HEAD + SHADES,
    INK_ROCK = INK_GHOST + SHADES,
    INK_FLAG = INK_ROCK + SHADES,
    INK_GROW = INK_FLAG + SHADES,
    INK_SHRINK = INK_GROW + SHADES,
    INK_PORTAL = INK_SHRINK + SHADES,
    INK_BITE = INK_PORTAL + SHADES,
    INK_DIM = INK_BITE + SHADES,
    INK_TEXT = INK_DIM + SHADES,
    INK_QUIET = INK_TEXT + SHADES,

    COLOURS = INK_QUIET + SHADES,
} Colour;

#define POWER_UP_INK(kind) (INK_GROW + SHADES * (kind))

extern const uint32_t palette[COLOURS];
