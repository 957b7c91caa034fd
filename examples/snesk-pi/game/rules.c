#include "rules.h"

#include "ghosts.h"
#include "power_ups.h"
#include "snake.h"

#define LIVES 7
#define ROCKS 8
#define FLAGS 12
#define COLLECT_GHOSTS 2
#define HUNT_GHOSTS 8
#define NEW_GHOST_MS 4000
#define NEW_POWER_UP_MS 2000
#define RESIZE 3

const Difficulty difficulties[LEVELS] = {
    [EASY] = {.name = "EASY", .step_ms = 140, .ghost_ms = 320, .seconds = {90, 135}},
    [NORMAL] = {.name = "NORMAL", .step_ms = 100, .ghost_ms = 230, .seconds = {60, 90}},
    [HARD] = {.name = "HARD", .step_ms = 70, .ghost_ms = 150, .seconds = {40, 60}},
};

Game game;

int rules_seconds_left(void) {
    return game.difficulty->seconds[game.round] - game.elapsed_ms / 1000;
}

int rules_score(void) {
    return (game.lives + rules_seconds_left() + snake.length) * 3 / 2;
}

void rules_new_game(Level level) {
    game.difficulty = &difficulties[level];
    game.lives = LIVES;
    snake.length = START_LENGTH;
    rules_start_round(COLLECT);
}

static void spread_out(Thing thing, int count) {
    for (int i = 0; i < count; i++) placement_avoid(placement_put(thing), 2);
}

void rules_start_round(Round round) {
    game.round = round;
    game.goal = round == COLLECT ? FLAGS : HUNT_GHOSTS;
    game.taken = 0;
    game.elapsed_ms = 0;
    ghost_count = 0;
    for (Cell cell = 0; cell < CELLS; cell++) field[cell] = EMPTY;
    rules_restart();

    // Rocks keep off the cells that the snake restarts on, whatever its length by then.
    placement_begin();
    placement_avoid_path(CENTRE, RIGHT);
    for (int behind = 0; behind < START_LENGTH; behind++) placement_avoid(CENTRE - behind, 1);
    spread_out(ROCK, ROCKS);

    // Flags do so too, since this is the same search.
    if (round == COLLECT) spread_out(FLAG, FLAGS);

    int first_ghosts = round == COLLECT ? COLLECT_GHOSTS : HUNT_GHOSTS;
    for (int i = 0; i < first_ghosts; i++) ghosts_spawn();
    power_ups_spawn(round == HUNT);
}

void rules_restart(void) {
    snake_restart();
    ghosts_scatter();
    power_ups_sweep();
    game.crash_cell = NO_CELL;
    game.since_step_ms = 0;
}

static Events crash(Cause cause, Cell cell) {
    game.cause = cause;
    game.crash_cell = cell;
    game.lives--;
    snake.has_portal = false;
    snake.has_bite = false;
    return EVENT_CRASH;
}

static Events take_power_up(Kind kind) {
    if (kind == GROW) snake_resize(RESIZE);
    else if (kind == SHRINK) snake_resize(-RESIZE);
    else if (kind == PORTAL) snake.has_portal = true;
    else snake.has_bite = true;
    return EVENT_POWER_UP << kind;
}

static Events eat(Cell cell) {
    switch (field[cell]) {
    case FLAG:
        game.taken++;
        return EVENT_FLAG;
    case GHOST:
        snake.has_bite = false;
        ghosts_remove(cell);
        if (game.round == HUNT) game.taken++;
        return EVENT_GHOST_EATEN;
    case POWER_UP:
        return take_power_up(power_up_at(cell));
    default:
        return 0;
    }
}

// The tests for a crash come before the move, so that a crashed snake is still whole.
static Events step(void) {
    Direction heading = snake_take_turn();
    bool warps = cell_beside(snake_head(), heading) == NO_CELL;
    if (warps && !snake.has_portal) return crash(HIT_EDGE, snake_head());

    Cell next = cell_ahead(snake_head(), heading, 1);
    if (field[next] == ROCK) return crash(HIT_ROCK, next);
    if (field[next] == BODY && !snake_is_leaving(next)) return crash(HIT_BODY, next);
    if (field[next] == GHOST && !snake.has_bite) return crash(HIT_GHOST, next);

    if (warps) snake.has_portal = false;
    Events eaten = eat(next);
    snake_advance(next, eaten != 0);
    power_ups_sweep();
    return eaten | (warps ? EVENT_WARP : EVENT_CHANGE);
}

static bool every(int ms) {
    return game.elapsed_ms % ms == 0;
}

// All that happens by itself as the round's clock runs.
static Events pass_time(void) {
    game.elapsed_ms += FRAME_MS;
    if (rules_seconds_left() == 0) {
        game.cause = OUT_OF_TIME;
        return EVENT_TIME_UP;
    }

    Events events = every(1000) ? EVENT_SECOND : 0;
    if (power_ups_age(FRAME_MS)) events |= EVENT_CHANGE;
    if (every(game.difficulty->ghost_ms)) {
        ghosts_wander();
        events |= EVENT_CHANGE;
    }
    if (every(NEW_POWER_UP_MS)) {
        power_ups_spawn(game.round == HUNT);
        events |= EVENT_CHANGE;
    }
    if (game.round == COLLECT && every(NEW_GHOST_MS) && ghosts_spawn()) events |= EVENT_GHOST_ADDED;
    return events;
}

// The snake moves before the ghosts do.
Events rules_play_frame(void) {
    Events events = 0;
    game.since_step_ms += FRAME_MS;
    if (game.since_step_ms >= game.difficulty->step_ms) {
        game.since_step_ms = 0;
        events = step();
        if (events & EVENT_CRASH) return events;
        if (game.taken == game.goal) return events | EVENT_CLEARED;
    }
    return events | pass_time();
}
