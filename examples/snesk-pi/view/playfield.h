// The field with all that is on it, and the strip below.
#pragma once
#include "game/power_ups.h"
#include "game/rules.h"
#include "tiles.h"

extern const char *const power_up_names[KINDS];

void compose_field(void);
void compose_strip(void);

// The sprite for a segment that is entered in one direction and left in another.
SpriteId body_sprite(Direction entered, Direction left, bool ringed);
void put_power_up(Cell cell, Kind kind);
// What a round is about: a flag or a ghost.
void put_goal(Cell cell, Round round);
