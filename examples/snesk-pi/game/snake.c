#include "snake.h"

Snake snake;

const Segment *snake_segment(int index) {
    return &snake.ring[(snake.tail + index) % MAX_LENGTH];
}

Cell snake_head(void) {
    return snake.ring[snake.head].cell;
}

static void push_head(Segment segment) {
    snake.head = (snake.tail + snake.count) % MAX_LENGTH;
    snake.ring[snake.head] = segment;
    snake.count++;
    field[segment.cell] = BODY;
}

static void drop_tail(void) {
    field[snake.ring[snake.tail].cell] = EMPTY;
    snake.tail = (snake.tail + 1) % MAX_LENGTH;
    snake.count--;
}

void snake_restart(void) {
    while (snake.count > 0) drop_tail();
    int count = snake.length < START_LENGTH ? snake.length : START_LENGTH;
    for (int behind = count - 1; behind >= 0; behind--) {
        push_head((Segment){.cell = CENTRE - behind, .entered = RIGHT});
    }
    snake.heading = RIGHT;
    snake.turn_count = 0;
    snake.steps = 0;
    snake.has_portal = false;
    snake.has_bite = false;
}

void snake_resize(int change) {
    snake.length += change;
    if (snake.length < MIN_LENGTH) snake.length = MIN_LENGTH;
    if (snake.length > MAX_LENGTH) snake.length = MAX_LENGTH;
}

void snake_steer(Direction direction) {
    if (snake.turn_count == MAX_TURNS) return;
    Direction last = snake.turn_count > 0 ? snake.turns[snake.turn_count - 1] : snake.heading;
    if (direction == last || direction == OPPOSITE(last)) return;
    snake.turns[snake.turn_count++] = direction;
}

Direction snake_take_turn(void) {
    if (snake.turn_count > 0) {
        snake.heading = snake.turns[0];
        snake.turns[0] = snake.turns[1];
        snake.turn_count--;
    }
    return snake.heading;
}

bool snake_is_leaving(Cell cell) {
    return snake.count >= snake.length && cell == snake.ring[snake.tail].cell;
}

// The tail goes first, since the head may be taking its cell. Growing is not moving the tail.
void snake_advance(Cell cell, bool fed) {
    while (snake.count >= snake.length) drop_tail();
    push_head((Segment){.cell = cell, .entered = snake.heading, .fed = fed});
    snake.steps++;
}
