#include "panels.h"

#include "game/snake.h"
#include "playfield.h"

static const char *const causes[] = {
    [HIT_EDGE] = "YOU HIT THE EDGE",
    [HIT_ROCK] = "YOU HIT A ROCK",
    [HIT_BODY] = "YOU BIT YOURSELF",
    [HIT_GHOST] = "YOU RAN INTO A GHOST",
    [OUT_OF_TIME] = "YOU RAN OUT OF TIME!",
};

static const char *const power_up_uses[KINDS] = {
    [GROW] = "longer: more points",
    [SHRINK] = "shorter: more room",
    [PORTAL] = "cross one edge",
    [BITE] = "eat one ghost",
};

void compose_panel(int top, int width, int height) {
    int left = (COLUMNS - width) / 2;
    int right = left + width - 1;
    int bottom = top + height - 1;
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) put_paper(CELL_AT(column, row), PANEL);
        put_sprite(CELL_AT(left, row), SPRITE_BORDER + LEFT, INK_DIM);
        put_sprite(CELL_AT(right, row), SPRITE_BORDER + RIGHT, INK_DIM);
    }
    for (int column = left; column <= right; column++) {
        put_sprite(CELL_AT(column, top), SPRITE_BORDER + UP, INK_DIM);
        put_sprite(CELL_AT(column, bottom), SPRITE_BORDER + DOWN, INK_DIM);
    }
    for (int corner = 0; corner < 4; corner++) {
        Cell cell = CELL_AT(corner % 2 ? right : left, corner / 2 ? bottom : top);
        put_sprite(cell, SPRITE_CORNER + corner, INK_DIM);
    }
}

// A panel in the half of the field that the head is not in. Returns its top row.
static int compose_panel_aside(int width, int height) {
    int margin = (ROWS - 2 * height + 1) / 4;
    bool head_is_high = snake_head() / COLUMNS < ROWS / 2;
    int top = head_is_high ? ROWS - margin - height : margin;
    compose_panel(top, width, height);
    return top;
}

void compose_menu(Cell cell, const char *const items[MENU_ITEMS]) {
    for (int item = 0; item < MENU_ITEMS; item++, cell += 2 * COLUMNS) {
        if (item == session.item) put_sprite(cell - 2, SPRITE_CURSOR, INK_FLAG);
        put_text(cell, items[item], item == session.item ? INK_TEXT : INK_QUIET);
    }
}

void compose_legend(int top) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        Cell cell = CELL_AT(6, top + 2 * kind);
        put_power_up(cell, kind);
        put_text(cell + 2, power_up_names[kind], POWER_UP_INK(kind));
        put_text(cell + 9, power_up_uses[kind], INK_QUIET);
    }
}

void compose_prompt(int row, const char *text) {
    put_centred(row, text, session.beat ? INK_QUIET : INK_TEXT);
}

// Teaches a round's goal above the waiting snake, and the power-ups below it.
void compose_card(void) {
    compose_panel(0, 36, 8);
    if (game.round == COLLECT) {
        put_heading(1, "ROUND 1: COLLECT", INK_FLAG);
        put_centred(4, "Take every flag   in time.", INK_TEXT);
        put_goal(CELL_AT(23, 4), COLLECT);
    } else {
        put_heading(1, "ROUND 2: HUNT", INK_BITE);
        put_centred(4, "Eat every ghost: each needs a   ", INK_TEXT);
        put_power_up(CELL_AT(34, 4), BITE);
    }
    compose_prompt(6, "STEER TO SET OFF");
    compose_panel(12, 32, 9);
    compose_legend(13);
}

void compose_crash(void) {
    int top = compose_panel_aside(24, 5);
    put_centred(top + 1, causes[game.cause], INK_BITE);
    if (session.stage == STAGE_READY) compose_prompt(top + 3, "STEER TO SET OFF");
    else put_centred(top + 3, game.lives == 1 ? "ONE LIFE LEFT!" : "A LIFE IS LOST", INK_QUIET);
}

void compose_cleared(void) {
    int top = compose_panel_aside(24, 4);
    put_heading(top + 1, "ALL FLAGS!", INK_FLAG);
}

void compose_pause(void) {
    static const char *const items[MENU_ITEMS] = {"RESUME", "RESTART", "QUIT"};

    int top = compose_panel_aside(18, 10);
    put_heading(top + 1, "PAUSED", INK_PORTAL);
    compose_menu(CELL_AT(17, top + 4), items);
}

void compose_loss(void) {
    int top = compose_panel_aside(30, 10);
    put_heading(top + 1, "GAME OVER", INK_BITE);
    put_centred(top + 4, causes[game.cause], INK_TEXT);
    put_centred(top + 6, "Win to set a best score.", INK_QUIET);
    compose_prompt(top + 8, "START: TRY AGAIN  B: TITLE");
}

static void compose_figure(int row, const char *label, int value, Colour ink) {
    int digits = count_digits(value);
    put_text(CELL_AT(10, row), label, ink);
    put_number(CELL_AT(30 - digits, row), value, digits, ink);
}

// Shows how the score was reached, so that a player knows how to better it.
void compose_win(void) {
    compose_panel(1, 26, 19);
    put_heading(3, "YOU WIN!", INK_BODY);
    put_sprite(CELL_AT(10, 3 + session.beat), SPRITE_STAR, INK_FLAG);
    put_sprite(CELL_AT(29, 4 - session.beat), SPRITE_STAR, INK_FLAG);
    compose_figure(6, "Lives", game.lives, INK_QUIET);
    compose_figure(8, "Seconds left", rules_seconds_left(), INK_QUIET);
    compose_figure(10, "Length", snake.length, INK_QUIET);
    compose_figure(13, "SCORE (x 1.5)", rules_score(), INK_TEXT);
    if (session.is_record) compose_figure(15, "NEW BEST!", rules_score(), INK_FLAG);
    else compose_figure(15, "BEST", session.best[session.level], INK_QUIET);
    compose_prompt(18, "START: AGAIN  B: TITLE");
}
