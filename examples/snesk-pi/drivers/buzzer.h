// A passive buzzer on GPIO 18. The PWM peripheral makes its square wave, so a tone costs no time.
#pragma once
#include <stdint.h>

void buzzer_init(void);

// Sounds until the next call. 0 is silence.
void buzzer_tone(uint32_t hz);
