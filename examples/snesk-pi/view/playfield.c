#include "playfield.h"

#include "game/controller.h"
#include "game/ghosts.h"
#include "game/snake.h"

const char *const power_up_names[KINDS] = {"GROW", "SHRINK", "PORTAL", "GHOST"};

SpriteId body_sprite(Direction entered, Direction left, bool ringed) {
    if (entered == left) return (ringed ? SPRITE_RINGED : SPRITE_STRAIGHT) + entered;

    // A bend joins two sides of its cell. One that joins the left side is a right-hand corner.
    Direction came_from = OPPOSITE(entered);
    bool joins_left = came_from == LEFT || left == LEFT;
    bool joins_top = came_from == UP || left == UP;
    return (ringed ? SPRITE_RINGED_BEND : SPRITE_BEND) + joins_left + 2 * joins_top;
}

void put_power_up(Cell cell, Kind kind) {
    put_sprite(cell, SPRITE_POWER_UP + kind, POWER_UP_INK(kind));
}

void put_goal(Cell cell, Round round) {
    if (round == COLLECT) put_sprite(cell, SPRITE_FLAG, INK_FLAG);
    else put_sprite(cell, SPRITE_GHOST, INK_GHOST);
}

// Lights the place of a crash, and the cells around it.
static void compose_alarm(Cell cell) {
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        Cell next = cell_beside(cell, direction);
        if (next != NO_CELL) put_paper(next, ALARM_GLOW);
    }
    put_paper(cell, ALARM);
}

// A portal shows as rings and a bite as fangs, so that neither is told by its colour alone.
static void compose_snake(void) {
    Colour ink = snake.has_portal ? INK_PORTAL_BODY : snake.has_bite ? INK_BITE_BODY : INK_BODY;
    put_sprite(snake_segment(0)->cell, SPRITE_TAIL + snake_segment(1)->entered, ink);
    for (int i = 1; i < snake.count - 1; i++) {
        const Segment *segment = snake_segment(i);
        Direction left = snake_segment(i + 1)->entered;
        SpriteId sprite = body_sprite(segment->entered, left, snake.has_portal);
        put_sprite(segment->cell, segment->fed ? SPRITE_BULGE : sprite, ink);
    }

    const Segment *head = &snake.ring[snake.head];
    SpriteId face = snake.has_bite ? SPRITE_FANGS : SPRITE_HEAD;
    if (game.crash_cell != NO_CELL) face = SPRITE_DAZED;
    ink = snake.has_bite ? INK_BITE_HEAD : snake.has_portal ? INK_PORTAL_HEAD : INK_HEAD;
    put_sprite(head->cell, face + head->entered, ink);
}

void compose_field(void) {
    if (game.crash_cell != NO_CELL) compose_alarm(game.crash_cell);

    bool wave = session.stage == STAGE_PLAYING && session.beat;
    for (Cell cell = 0; cell < CELLS; cell++) {
        if (field[cell] == ROCK) put_sprite(cell, SPRITE_ROCK, INK_ROCK);
        else if (field[cell] == FLAG) put_sprite(cell, SPRITE_FLAG + wave, INK_FLAG);
    }
    for (Kind kind = 0; kind < KINDS; kind++) {
        if (power_ups[kind].ms_left == 0) continue;
        Colour ink = power_up_is_dim(kind) ? INK_DIM : POWER_UP_INK(kind);
        put_sprite(power_ups[kind].cell, SPRITE_POWER_UP + kind, ink);
    }
    SpriteId face = snake.has_bite ? SPRITE_SCARED : SPRITE_GHOST;
    for (int i = 0; i < ghost_count; i++) {
        put_sprite(ghosts[i].cell, face + ghosts[i].facing % 2, INK_GHOST);
    }
    compose_snake();
}

static void compose_clock(Cell cell) {
    int seconds = rules_seconds_left();
    bool is_low = seconds <= LOW_SECONDS;
    Colour ink = is_low ? INK_BITE : INK_TEXT;
    put_sprite(cell, SPRITE_CLOCK, is_low ? INK_BITE : INK_QUIET);
    put_number(cell + 1, seconds / 60, 1, ink);
    put_text(cell + 2, ":", ink);
    put_number(cell + 3, seconds % 60, 2, ink);
}

static void compose_progress(Cell cell) {
    int digits = count_digits(game.goal);
    put_goal(cell, game.round);
    put_number(cell + 2, game.taken, digits, INK_TEXT);
    put_text(cell + 2 + digits, "/", INK_QUIET);
    put_number(cell + 3 + digits, game.goal, digits, INK_QUIET);
}

static void compose_charge(Cell cell, Kind kind, bool is_held) {
    if (is_held) put_power_up(cell, kind);
    put_text(cell + 1, power_up_names[kind], is_held ? POWER_UP_INK(kind) : INK_DIM);
}

void compose_strip(void) {
    put_sprite(CELL_AT(1, STRIP_ROW), SPRITE_HEART, INK_BITE);
    put_number(CELL_AT(2, STRIP_ROW), game.lives, 1, INK_TEXT);
    compose_clock(CELL_AT(4, STRIP_ROW));
    compose_progress(CELL_AT(11, STRIP_ROW));
    compose_charge(CELL_AT(19, STRIP_ROW), PORTAL, snake.has_portal);
    compose_charge(CELL_AT(27, STRIP_ROW), BITE, snake.has_bite);
    put_sprite(CELL_AT(35, STRIP_ROW), SPRITE_STAR, INK_FLAG);
    put_number(CELL_AT(36, STRIP_ROW), rules_score(), 3, INK_TEXT);
}
