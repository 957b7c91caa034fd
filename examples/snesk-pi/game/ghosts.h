// The ghosts, which fill the first `ghost_count` places of a fixed array.
#pragma once
#include "field.h"

#define MAX_GHOSTS 12

typedef struct {
    Cell cell;
    Direction facing;
} Ghost;

extern Ghost ghosts[MAX_GHOSTS];
extern int ghost_count;

// Adds one well away from the head, and says whether there was room.
bool ghosts_spawn(void);
// Forgets the one on a cell that the snake is taking.
void ghosts_remove(Cell cell);
// Sends elsewhere those that a restarted snake lies on, or would run into.
void ghosts_scatter(void);
// Moves each one a cell.
void ghosts_wander(void);
