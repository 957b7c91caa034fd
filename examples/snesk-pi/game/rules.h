// The rules of SNESK. They know nothing of the screen, the pad or the board.
#pragma once
#include "field.h"

// The game's clock. Every other time is a whole number of frames.
#define FRAME_MS 10
// The clock turns red and ticks from here down.
#define LOW_SECONDS 10

typedef enum { COLLECT, HUNT, ROUNDS } Round;
typedef enum { EASY, NORMAL, HARD, LEVELS } Level;
typedef enum { HIT_EDGE, HIT_ROCK, HIT_BODY, HIT_GHOST, OUT_OF_TIME } Cause;

typedef struct {
    const char *name;
    int step_ms;
    int ghost_ms;
    int seconds[ROUNDS];
} Difficulty;

extern const Difficulty difficulties[LEVELS];

// What can happen in a frame, one bit each.
typedef enum {
    EVENT_CHANGE = 1 << 0, // something has moved or blinked
    EVENT_SECOND = 1 << 1,
    EVENT_FLAG = 1 << 2,
    EVENT_GHOST_EATEN = 1 << 3,
    EVENT_GHOST_ADDED = 1 << 4,
    EVENT_WARP = 1 << 5,
    EVENT_CRASH = 1 << 6,
    EVENT_CLEARED = 1 << 7,
    EVENT_TIME_UP = 1 << 8,
    EVENT_POWER_UP = 1 << 9, // shifted left by its Kind
} Events;

typedef struct {
    const Difficulty *difficulty;
    Round round;
    int lives;
    int goal;       // the flags or ghosts to take in this round
    int taken;
    int elapsed_ms; // of this round; waiting for a press does not count
    int since_step_ms;
    Cause cause;     // why the last life, or the game, was lost
    Cell crash_cell; // NO_CELL unless the snake has crashed and not yet restarted
} Game;

extern Game game;

void rules_new_game(Level level);
void rules_start_round(Round round);
// Puts the snake back at the centre, with a clear run ahead.
void rules_restart(void);
Events rules_play_frame(void);

int rules_seconds_left(void);
int rules_score(void);
