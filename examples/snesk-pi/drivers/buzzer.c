#include "buzzer.h"

#include "board.h"
#include "gpio.h"
#include "timer.h"

#define BUZZER_PIN 18

// The clock manager ignores any write that lacks its password.
#define CM_PWMCTL REGISTER(0x1010A0)
#define CM_PWMDIV REGISTER(0x1010A4)
#define CM_PASSWORD 0x5A000000
#define CM_FROM_CRYSTAL 1
#define CM_ENABLE (1 << 4)
#define CM_BUSY (1 << 7)
#define CM_DIVISOR_SHIFT 12

#define PWM_CTL REGISTER(0x20C000)
#define PWM_RNG1 REGISTER(0x20C010)
#define PWM_DAT1 REGISTER(0x20C014)
#define PWM_ENABLE1 (1 << 0)
#define PWM_MARK_SPACE1 (1 << 7)

// Both boards' crystals divide evenly into this.
#define PWM_CLOCK_HZ 600000
// The PWM runs on that slow clock, and can miss a write that comes too soon after another.
#define SETTLE_MICROSECONDS 10

void buzzer_init(void) {
    // A clock's divisor may be changed only while it is stopped.
    CM_PWMCTL = CM_PASSWORD | CM_FROM_CRYSTAL;
    while (CM_PWMCTL & CM_BUSY) {}
    CM_PWMDIV = CM_PASSWORD | (board.crystal_hz / PWM_CLOCK_HZ) << CM_DIVISOR_SHIFT;
    CM_PWMCTL = CM_PASSWORD | CM_FROM_CRYSTAL | CM_ENABLE;

    gpio_select(BUZZER_PIN, GPIO_ALT5);
}

// In mark-space mode the pin is high for DAT1 clocks out of every RNG1.
void buzzer_tone(uint32_t hz) {
    PWM_CTL = 0;
    if (hz == 0) return;

    uint32_t period = PWM_CLOCK_HZ / hz;
    timer_delay(SETTLE_MICROSECONDS);
    PWM_RNG1 = period;
    timer_delay(SETTLE_MICROSECONDS);
    PWM_DAT1 = period / 2;
    timer_delay(SETTLE_MICROSECONDS);
    PWM_CTL = PWM_ENABLE1 | PWM_MARK_SPACE1;
}
