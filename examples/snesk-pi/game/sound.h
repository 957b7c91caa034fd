// Short tunes, played a note at a time while the game goes on. A new one cuts off the last.
#pragma once
#include "rules.h"

typedef enum {
    // The power-ups' tunes are in the order of their kinds.
    TUNE_GROW,
    TUNE_SHRINK,
    TUNE_PORTAL,
    TUNE_BITE,
    TUNE_FLAG,
    TUNE_WARP,
    TUNE_GULP,
    TUNE_GHOST,
    TUNE_TICK,
    TUNE_CRASH,
    TUNE_CURSOR,
    TUNE_ROUND,
    TUNE_GO,
    TUNE_PAUSE,
    TUNE_CLEARED,
    TUNE_WON,
    TUNE_LOST,
} Tune;

void sound_play(Tune tune);
// Plays the tune for the most important of a frame's events.
void sound_play_events(Events events);
// Call this once a frame.
void sound_update(void);
