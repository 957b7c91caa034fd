// The snake: its body in a ring buffer, the turns that wait for it, and its charges.
#pragma once
#include "field.h"

#define MIN_LENGTH 2
#define START_LENGTH 10
#define MAX_LENGTH 100
// Two turns make a U-turn. A longer queue feels like lag.
#define MAX_TURNS 2

typedef struct {
    Cell cell;
    Direction entered; // the way that the head was going when it came here
    bool fed;          // whether it ate here
} Segment;

typedef struct {
    // A step writes one segment at the head and drops one at the tail. No other ever moves: the
    // two indexes go round the array instead.
    Segment ring[MAX_LENGTH];
    int tail;  // the oldest segment
    int head;  // the newest
    int count; // the segments from one to the other

    int length; // the count that it has, or is growing to
    int steps;  // since it last set off from the centre
    Direction heading;
    Direction turns[MAX_TURNS];
    int turn_count;
    bool has_portal;
    bool has_bite;
} Snake;

extern Snake snake;

// Counts from 0 at the tail.
const Segment *snake_segment(int index);
Cell snake_head(void);

// Moves it to the centre, heading right, with no charges. A long one grows back as it goes.
void snake_restart(void);
void snake_resize(int change);

// Queues a turn, unless that would go straight on or straight back.
void snake_steer(Direction direction);
// Takes one turn from the queue, if there is any, and returns the heading.
Direction snake_take_turn(void);

// Whether the head may enter a cell of the body, because the tail leaves it in the same step.
bool snake_is_leaving(Cell cell);
void snake_advance(Cell cell, bool fed);
