#include "power_ups.h"

#include "random.h"

#define LIFE_MS 8000
#define WARNING_MS 2000
#define BLINK_MS 200

PowerUp power_ups[KINDS];

void power_ups_spawn(bool hunting) {
    Kind missing[KINDS];
    int count = 0;
    for (Kind kind = 0; kind < KINDS; kind++) {
        if (power_ups[kind].ms_left == 0) missing[count++] = kind;
    }
    if (count == 0) return;

    bool needs_bite = hunting && power_ups[BITE].ms_left == 0;
    Kind kind = needs_bite ? BITE : missing[random_below(count)];
    placement_begin();
    Cell cell = placement_put(POWER_UP);
    if (cell != NO_CELL) power_ups[kind] = (PowerUp){.cell = cell, .ms_left = LIFE_MS};
}

Kind power_up_at(Cell cell) {
    Kind kind = 0;
    while (power_ups[kind].ms_left == 0 || power_ups[kind].cell != cell) kind++;
    return kind;
}

bool power_up_is_dim(Kind kind) {
    int ms_left = power_ups[kind].ms_left;
    return ms_left <= WARNING_MS && (ms_left - 1) % (2 * BLINK_MS) >= BLINK_MS;
}

void power_ups_sweep(void) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        if (field[power_ups[kind].cell] != POWER_UP) power_ups[kind].ms_left = 0;
    }
}

bool power_ups_age(int ms) {
    bool changed = false;
    for (Kind kind = 0; kind < KINDS; kind++) {
        PowerUp *power_up = &power_ups[kind];
        if (power_up->ms_left == 0) continue;

        bool was_dim = power_up_is_dim(kind);
        power_up->ms_left = power_up->ms_left > ms ? power_up->ms_left - ms : 0;
        if (power_up->ms_left == 0) field[power_up->cell] = EMPTY;
        changed |= power_up->ms_left == 0 || power_up_is_dim(kind) != was_dim;
    }
    return changed;
}
