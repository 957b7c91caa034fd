#include "title.h"

#include "drivers/board.h"
#include "panels.h"
#include "playfield.h"

// The name is spelt by snakes at twice the size. Each is a tail, and the moves up to its head.
typedef struct {
    Cell tail;
    const char *moves;
    Colour ink;
} Stroke;

static const Stroke logo[] = {
    {CELL_AT(1, 10), "RRUULLUURR", INK_BODY},
    {CELL_AT(9, 10), "UUUURDDDDRUUUU", INK_PORTAL_BODY},
    {CELL_AT(21, 10), "LLUUUURR", INK_BITE_BODY},
    {CELL_AT(19, 6), "R", INK_BITE_BODY},
    {CELL_AT(25, 10), "RRUULLUURR", INK_GROW},
    {CELL_AT(33, 10), "UUUU", INK_SHRINK},
    {CELL_AT(37, 10), "ULUURU", INK_SHRINK},
};

static Direction direction_of(char move) {
    return move == 'U' ? UP : move == 'D' ? DOWN : move == 'L' ? LEFT : RIGHT;
}

static void compose_stroke(const Stroke *stroke) {
    Cell cell = stroke->tail;
    put_large_sprite(cell, SPRITE_TAIL + direction_of(stroke->moves[0]), stroke->ink);
    for (const char *move = stroke->moves; *move; move++) {
        Direction entered = direction_of(move[0]);
        cell = cell_ahead(cell, entered, 2);
        SpriteId sprite = SPRITE_HEAD + entered;
        if (move[1]) sprite = body_sprite(entered, direction_of(move[1]), false);
        put_large_sprite(cell, sprite, stroke->ink);
    }
}

static void compose_footer(void) {
    int best = session.best[session.level];
    int digits = count_digits(best);
    put_text(CELL_AT(1, STRIP_ROW), board.model == PI_4 ? "PI 4" : "PI 3", INK_QUIET);
    compose_prompt(STRIP_ROW, "PRESS START");
    put_text(CELL_AT(34 - digits, STRIP_ROW), "BEST", INK_QUIET);
    put_number(CELL_AT(39 - digits, STRIP_ROW), best, digits, INK_TEXT);
}

void compose_title(void) {
    for (unsigned i = 0; i < sizeof logo / sizeof *logo; i++) compose_stroke(&logo[i]);

    const char *const items[MENU_ITEMS] = {"PLAY", difficulties[session.level].name, "HOW TO PLAY"};
    compose_panel(13, 18, 7);
    compose_menu(CELL_AT(15, 14), items);
    put_text(CELL_AT(23, 16), "< >", INK_DIM);

    put_large_sprite(CELL_AT(2, 16), SPRITE_ROCK, INK_ROCK);
    put_large_sprite(CELL_AT(6, 15), SPRITE_FLAG + session.beat, INK_FLAG);
    put_large_sprite(CELL_AT(32, 15 + session.beat), SPRITE_GHOST, INK_GHOST);
    put_large_sprite(CELL_AT(36, 16 - session.beat), SPRITE_GHOST, INK_GHOST);
    compose_footer();
}

void compose_help(void) {
    compose_panel(0, 36, ROWS);
    put_heading(2, "HOW TO PLAY", INK_BODY);
    put_goal(CELL_AT(6, 5), COLLECT);
    put_text(CELL_AT(8, 5), "Round 1: take every flag.", INK_TEXT);
    put_goal(CELL_AT(6, 7), HUNT);
    put_text(CELL_AT(8, 7), "Round 2: eat every ghost.", INK_TEXT);
    put_sprite(CELL_AT(6, 9), SPRITE_ROCK, INK_ROCK);
    put_text(CELL_AT(8, 9), "Any crash costs a life.", INK_TEXT);
    compose_legend(12);
    compose_footer();
}
