#include "rng.h"

#include "board.h"
#include "timer.h"

// The two boards have different generators at the same address.
#define RNG_CTRL REGISTER(0x104000)
#define PI_3_STATUS REGISTER(0x104004)
#define PI_3_DATA REGISTER(0x104008)
#define PI_4_DATA REGISTER(0x104020)
#define PI_4_COUNT REGISTER(0x104024)

#define ENABLE 1
// The first bits that the Pi 3's generator makes are poor, so it is told to drop this many.
#define WARM_UP_BITS 0x40000

void rng_init(void) {
    if (board.model == PI_3) PI_3_STATUS = WARM_UP_BITS;
    RNG_CTRL |= ENABLE;
}

uint32_t rng_seed(void) {
    if (board.model == PI_3 && PI_3_STATUS >> 24) return PI_3_DATA;
    if (board.model == PI_4 && (PI_4_COUNT & 0xFF)) return PI_4_DATA;
    return timer_now();
}
