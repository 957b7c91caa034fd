// The grid that the game is played on, and the choice of fair places for new things.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define COLUMNS 40
#define ROWS 21
#define CELLS (COLUMNS * ROWS)

// Cells are numbered in reading order, from 0 at the top left.
typedef int Cell;
#define CELL_AT(column, row) ((row) * COLUMNS + (column))
#define CENTRE CELL_AT(20, 10)
#define NO_CELL (-1)

// These are in the order of the pad's buttons, and opposites differ in the lowest bit alone.
typedef enum { UP, DOWN, LEFT, RIGHT, DIRECTIONS } Direction;
#define OPPOSITE(direction) ((direction) ^ 1)

typedef enum { EMPTY, BODY, ROCK, FLAG, GHOST, POWER_UP } Thing;

// No hazard appears this close to the head, or this far ahead of it.
#define SAFE_RADIUS 5
#define SAFE_AHEAD 8

// The Thing in each cell.
extern uint8_t field[CELLS];

// The next cell, or NO_CELL past the edge.
Cell cell_beside(Cell cell, Direction direction);
// The cell some steps on, leaving by one edge and returning at the other.
Cell cell_ahead(Cell cell, Direction direction, int steps);

bool is_ahead(Cell cell, Cell head, Direction heading, int reach);
// Whether a hazard here would give the snake no time to turn.
bool is_in_path(Cell cell, Cell head, Direction heading);

// To place things: begin a search, rule out what will not do, and then place as many as wanted.
void placement_begin(void);
void placement_avoid(Cell centre, int radius);
void placement_avoid_path(Cell head, Direction heading);
// Returns NO_CELL if no cell is left.
Cell placement_put(Thing thing);
