// The hardware's random number generator. It is slow, so it suits a seed.
#pragma once
#include <stdint.h>

void rng_init(void);

// Never waits. Until the generator has warmed up, the time stands in for it.
uint32_t rng_seed(void);
