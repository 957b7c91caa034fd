#include "random.h"

static uint64_t state;

void random_seed(uint32_t seed) {
    state = seed;
}

// A linear congruential generator, with Knuth's constants. Only its high bits are any good.
int random_below(int limit) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return ((state >> 32) * limit) >> 32;
}
