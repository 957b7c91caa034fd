#include "gpio.h"

#include "board.h"

#define GPFSEL(n) REGISTER(0x200000 + 4 * (n))
#define GPSET0 REGISTER(0x20001C)
#define GPCLR0 REGISTER(0x200028)
#define GPLEV0 REGISTER(0x200034)

// Each GPFSEL register has three bits for each of ten pins. The other nine must keep theirs.
void gpio_select(int pin, GpioFunction function) {
    int shift = 3 * (pin % 10);
    uint32_t others = GPFSEL(pin / 10) & ~(7u << shift);
    GPFSEL(pin / 10) = others | function << shift;
}

// These two registers act on the bits that are 1 and ignore the rest, so nothing need be read.
void gpio_write(int pin, bool high) {
    if (high) GPSET0 = 1u << pin;
    else GPCLR0 = 1u << pin;
}

bool gpio_read(int pin) {
    return (GPLEV0 >> pin) & 1;
}
