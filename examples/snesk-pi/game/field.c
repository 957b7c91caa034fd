#include "field.h"

#include "random.h"

static const int DX[DIRECTIONS] = {[LEFT] = -1, [RIGHT] = 1};
static const int DY[DIRECTIONS] = {[UP] = -1, [DOWN] = 1};

uint8_t field[CELLS];

// The cells that are still in the search for a place.
static bool allowed[CELLS];

static Cell wrap(int column, int row) {
    return CELL_AT((column + COLUMNS) % COLUMNS, (row + ROWS) % ROWS);
}

static int distance(int a, int b) {
    return a > b ? a - b : b - a;
}

Cell cell_beside(Cell cell, Direction direction) {
    int column = cell % COLUMNS + DX[direction];
    int row = cell / COLUMNS + DY[direction];
    if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS) return NO_CELL;
    return CELL_AT(column, row);
}

Cell cell_ahead(Cell cell, Direction direction, int steps) {
    return wrap(cell % COLUMNS + steps * DX[direction], cell / COLUMNS + steps * DY[direction]);
}

bool is_ahead(Cell cell, Cell head, Direction heading, int reach) {
    for (int steps = 1; steps <= reach; steps++) {
        if (cell == cell_ahead(head, heading, steps)) return true;
    }
    return false;
}

bool is_in_path(Cell cell, Cell head, Direction heading) {
    bool is_near = distance(cell % COLUMNS, head % COLUMNS) <= SAFE_RADIUS &&
                   distance(cell / COLUMNS, head / COLUMNS) <= SAFE_RADIUS;
    return is_near || is_ahead(cell, head, heading, SAFE_AHEAD);
}

// The rim and all that touches a rock are left out. So rocks never form a wall or a pocket, and
// the snake can run through whatever is placed, from any side.
void placement_begin(void) {
    for (int row = 1; row < ROWS - 1; row++) {
        for (Cell cell = CELL_AT(1, row); cell < CELL_AT(COLUMNS - 1, row); cell++) {
            allowed[cell] = field[cell] == EMPTY;
        }
    }
    for (Cell cell = 0; cell < CELLS; cell++) {
        if (field[cell] == ROCK) placement_avoid(cell, 1);
    }
}

void placement_avoid(Cell centre, int radius) {
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            allowed[wrap(centre % COLUMNS + dx, centre / COLUMNS + dy)] = false;
        }
    }
}

void placement_avoid_path(Cell head, Direction heading) {
    placement_avoid(head, SAFE_RADIUS);
    for (int steps = 1; steps <= SAFE_AHEAD; steps++) {
        allowed[cell_ahead(head, heading, steps)] = false;
    }
}

// Counting the free cells takes a known time. Trying cells at random until one is free does not.
Cell placement_put(Thing thing) {
    int count = 0;
    for (Cell cell = 0; cell < CELLS; cell++) count += allowed[cell];
    if (count == 0) return NO_CELL;

    int skip = random_below(count);
    Cell cell = 0;
    while (!allowed[cell] || skip-- > 0) cell++;
    allowed[cell] = false;
    field[cell] = thing;
    return cell;
}
