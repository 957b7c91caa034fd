// The power-ups on the field: at most one of each kind.
#pragma once
#include "field.h"

// BITE is the red one that players know as Ghost.
typedef enum { GROW, SHRINK, PORTAL, BITE, KINDS } Kind;

typedef struct {
    Cell cell;
    int ms_left; // 0 if there is none of this kind
} PowerUp;

extern PowerUp power_ups[KINDS];

// Adds a kind that is missing. In a hunt, the one that the player cannot do without comes first.
void power_ups_spawn(bool hunting);
// The kind in a cell that holds a POWER_UP.
Kind power_up_at(Cell cell);
// Whether one that is about to go is in the dark half of a blink.
bool power_up_is_dim(Kind kind);
// Forgets those whose cells have been cleared, or taken by the snake.
void power_ups_sweep(void);
// Lets time pass, and says whether any blinked or went.
bool power_ups_age(int ms);
