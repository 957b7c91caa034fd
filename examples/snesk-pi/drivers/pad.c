// The pad is a 16-bit shift register. The latch loads the buttons into it, with B already on the
// data line, and each rising edge of the clock brings the next bit. A pressed button reads low.
//
//   latch  __/^^^^\________________________
//   clock  ^^^^^^^^^^\__/^^\__/^^\__/^^\__/   16 times
//   data   --<    B     ><  Y  >< Sel >< St
#include "pad.h"

#include "gpio.h"
#include "timer.h"

#define LATCH_PIN 9
#define DATA_PIN 10
#define CLOCK_PIN 11

#define LATCH_MICROSECONDS 12
#define HALF_CLOCK_MICROSECONDS 6

// A standard pad sends its last four bits high, as if they were buttons that nobody presses.
#define DEVICE_ID_BITS 0xF000

void pad_init(void) {
    // The levels come first, so that neither pin glitches as it becomes an output.
    gpio_write(LATCH_PIN, false);
    gpio_write(CLOCK_PIN, true);
    gpio_select(LATCH_PIN, GPIO_OUTPUT);
    gpio_select(CLOCK_PIN, GPIO_OUTPUT);
    gpio_select(DATA_PIN, GPIO_INPUT);
}

static uint16_t shift_in(void) {
    gpio_write(LATCH_PIN, true);
    timer_delay(LATCH_MICROSECONDS);
    gpio_write(LATCH_PIN, false);

    uint16_t low_bits = 0;
    for (int bit = 0; bit < 16; bit++) {
        timer_delay(HALF_CLOCK_MICROSECONDS);
        gpio_write(CLOCK_PIN, false);
        if (!gpio_read(DATA_PIN)) low_bits |= 1 << bit;
        timer_delay(HALF_CLOCK_MICROSECONDS);
        gpio_write(CLOCK_PIN, true);
    }
    return low_bits;
}

Pad pad_read(void) {
    static uint16_t last_held;

    uint16_t held = shift_in();
    // With no pad, the pin's pull-down resistor makes every bit read as pressed.
    if (held & DEVICE_ID_BITS) held = 0;

    Pad pad = {.held = held, .pressed = held & ~last_held};
    last_held = held;
    return pad;
}
