#include "ghosts.h"

#include "random.h"
#include "snake.h"

// A ghost never steps in this close ahead of the snake, where nobody could react.
#define MIN_CLEARANCE 3
// A ghost with a clear way picks a direction afresh on one move in this many.
#define TURN_ODDS 3

Ghost ghosts[MAX_GHOSTS];
int ghost_count;

bool ghosts_spawn(void) {
    if (ghost_count == MAX_GHOSTS) return false;
    placement_begin();
    placement_avoid_path(snake_head(), snake.heading);
    Cell cell = placement_put(GHOST);
    if (cell == NO_CELL) return false;
    ghosts[ghost_count++] = (Ghost){.cell = cell, .facing = random_below(DIRECTIONS)};
    return true;
}

// Their order does not matter, so the last one fills the gap.
void ghosts_remove(Cell cell) {
    for (int i = 0; i < ghost_count; i++) {
        if (ghosts[i].cell == cell) ghosts[i] = ghosts[--ghost_count];
    }
}

void ghosts_scatter(void) {
    for (int i = ghost_count - 1; i >= 0; i--) {
        Cell cell = ghosts[i].cell;
        if (field[cell] == GHOST) {
            if (!is_in_path(cell, snake_head(), snake.heading)) continue;
            field[cell] = EMPTY;
        }
        ghosts_remove(cell);
        ghosts_spawn();
    }
}

// A ghost enters only empty cells, so it can never swap places with the head.
static bool can_move(Cell from, Direction direction) {
    Cell to = cell_beside(from, direction);
    if (to == NO_CELL || field[to] != EMPTY) return false;

    Cell head = snake_head();
    for (Direction side = 0; side < DIRECTIONS; side++) {
        if (to == cell_ahead(head, side, 1)) return false;
    }
    // A snake that has just set off keeps the clear run that it was given.
    int clearance = SAFE_AHEAD - snake.steps;
    if (clearance < MIN_CLEARANCE) clearance = MIN_CLEARANCE;
    return !is_ahead(to, head, snake.heading, clearance);
}

// Faces a ghost along one of its open ways, and says whether it has any.
static bool turn(Ghost *ghost) {
    Direction open[DIRECTIONS];
    int count = 0;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        if (can_move(ghost->cell, direction)) open[count++] = direction;
    }
    if (count > 0) ghost->facing = open[random_below(count)];
    return count > 0;
}

void ghosts_wander(void) {
    for (int i = 0; i < ghost_count; i++) {
        Ghost *ghost = &ghosts[i];
        bool goes_on = random_below(TURN_ODDS) != 0 && can_move(ghost->cell, ghost->facing);
        if (!goes_on && !turn(ghost)) continue;

        field[ghost->cell] = EMPTY;
        ghost->cell = cell_beside(ghost->cell, ghost->facing);
        field[ghost->cell] = GHOST;
    }
}
