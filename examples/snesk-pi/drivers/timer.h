// The system timer, which counts microseconds whatever the processor's speed.
#pragma once
#include <stdint.h>

// The count wraps round every 71 minutes. Subtract two readings, and never compare them.
uint32_t timer_now(void);

void timer_delay(uint32_t microseconds);

// Waits out what is left of a period that began at `start`, and returns the next one's start.
uint32_t timer_finish_period(uint32_t start, uint32_t microseconds);
