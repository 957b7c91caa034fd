// Random numbers that follow from a seed.
#pragma once
#include <stdint.h>

void random_seed(uint32_t seed);

// From 0 up to, but not including, `limit`.
int random_below(int limit);
