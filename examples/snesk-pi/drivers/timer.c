#include "timer.h"

#include "board.h"

#define TIMER_CLO REGISTER(0x3004)

uint32_t timer_now(void) {
    return TIMER_CLO;
}

// Unsigned subtraction gives the time that has passed even if the count wraps on the way.
static void wait_since(uint32_t start, uint32_t microseconds) {
    while (TIMER_CLO - start < microseconds) {}
}

void timer_delay(uint32_t microseconds) {
    wait_since(timer_now(), microseconds);
}

uint32_t timer_finish_period(uint32_t start, uint32_t microseconds) {
    // Time lost to a long period is not made up, since a burst of short ones would be unfair.
    uint32_t used = timer_now() - start;
    if (used >= microseconds) return start + used;

    wait_since(start, microseconds);
    return start + microseconds;
}
