#include "tiles.h"

#include "drivers/framebuffer.h"
#include "font.h"

#define TILES (CELLS + COLUMNS)
#define STRIP_MARGIN 3
// Shapes below this are ASCII.
#define FIRST_SPRITE 128

// All that a cell shows. It fits one word, so one comparison tells whether it has changed.
typedef union {
    struct {
        uint8_t shape;
        uint8_t ink;
        uint8_t paper;
        uint8_t quarter : 3; // 1 to 4 for part of a shape at twice the size, or else 0
        bool centred : 1;    // part of a centred line
    };
    uint32_t word;
} Tile;

static Tile background[TILES];
static Tile wanted[TILES];
// What the framebuffer has. No tile is all zeros, so the first picture is drawn whole.
static Tile shown[TILES];

void tiles_init(void) {
    for (Cell cell = 0; cell < TILES; cell++) {
        Colour chequer = (cell % COLUMNS + cell / COLUMNS) % 2 ? FLOOR_LIGHT : FLOOR;
        background[cell] = (Tile){.shape = ' ', .paper = cell < CELLS ? chequer : STRIP};
    }
    int strip_top = ROWS * GLYPH_SIZE;
    framebuffer_fill(0, strip_top, SCREEN_WIDTH, 1, DIVIDER);
    framebuffer_fill(0, strip_top + 1, SCREEN_WIDTH, SCREEN_HEIGHT - strip_top - 1, STRIP);
}

void tiles_begin(void) {
    for (Cell cell = 0; cell < TILES; cell++) wanted[cell] = background[cell];
}

static void draw_layer(Tile tile, Glyph glyph, int x, int y, Colour colour) {
    glyph_draw(tile.quarter ? glyph_magnify(glyph, tile.quarter - 1) : glyph, x, y, colour);
}

static void draw_tile(Cell cell, Tile tile) {
    int x = cell % COLUMNS * GLYPH_SIZE;
    int y = cell / COLUMNS * GLYPH_SIZE + (cell < CELLS ? 0 : STRIP_MARGIN);
    framebuffer_fill(x, y, GLYPH_SIZE, GLYPH_SIZE, tile.paper);

    if (tile.shape >= FIRST_SPRITE) {
        const Glyph *layers = sprites[tile.shape - FIRST_SPRITE].layers;
        for (int shade = 0; shade < SHADES; shade++) {
            draw_layer(tile, layers[shade], x, y, tile.ink + shade);
        }
        draw_layer(tile, layers[LAYER_WHITE], x, y, WHITE);
        draw_layer(tile, layers[LAYER_BLACK], x, y, BLACK);
    } else {
        Glyph letter = font_glyph(tile.shape);
        // A large letter has a shadow: the same glyph, one row down.
        if (tile.quarter) draw_layer(tile, letter >> GLYPH_SIZE, x, y, tile.ink + DARK);
        draw_layer(tile, letter, x, y, tile.ink + MAIN);
    }
}

void tiles_show(void) {
    for (Cell cell = 0; cell < TILES; cell++) {
        if (shown[cell].word == wanted[cell].word) continue;
        shown[cell] = wanted[cell];
        draw_tile(cell, shown[cell]);
    }
}

static void put(Cell cell, Tile tile) {
    tile.paper = wanted[cell].paper;
    wanted[cell] = tile;
}

static void put_large(Cell cell, Tile tile) {
    for (int quarter = 0; quarter < 4; quarter++) {
        tile.quarter = quarter + 1;
        put(cell + CELL_AT(quarter % 2, quarter / 2), tile);
    }
}

static int length_of(const char *text) {
    int length = 0;
    while (text[length]) length++;
    return length;
}

void put_paper(Cell cell, Colour paper) {
    wanted[cell] = (Tile){.shape = ' ', .paper = paper};
}

void put_sprite(Cell cell, SpriteId sprite, Colour ink) {
    put(cell, (Tile){.shape = FIRST_SPRITE + sprite, .ink = ink});
}

void put_large_sprite(Cell cell, SpriteId sprite, Colour ink) {
    put_large(cell, (Tile){.shape = FIRST_SPRITE + sprite, .ink = ink});
}

void put_text(Cell cell, const char *text, Colour ink) {
    while (*text) put(cell++, (Tile){.shape = *text++, .ink = ink});
}

void put_centred(int row, const char *text, Colour ink) {
    Cell cell = CELL_AT((COLUMNS - length_of(text)) / 2, row);
    while (*text) put(cell++, (Tile){.shape = *text++, .ink = ink, .centred = true});
}

void put_heading(int row, const char *text, Colour ink) {
    for (Cell cell = CELL_AT(COLUMNS / 2 - length_of(text), row); *text; cell += 2) {
        put_large(cell, (Tile){.shape = *text++, .ink = ink, .centred = true});
    }
}

void put_number(Cell cell, int value, int digits, Colour ink) {
    for (int place = digits - 1; place >= 0; place--, value /= 10) {
        put(cell + place, (Tile){.shape = '0' + value % 10, .ink = ink});
    }
}

int count_digits(int value) {
    return value < 10 ? 1 : 1 + count_digits(value / 10);
}
