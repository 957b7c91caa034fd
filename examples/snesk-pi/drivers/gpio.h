// The header's pins, by their GPIO numbers from 0 to 27.
#pragma once
#include <stdbool.h>

typedef enum { GPIO_INPUT = 0, GPIO_OUTPUT = 1, GPIO_ALT5 = 2 } GpioFunction;

void gpio_select(int pin, GpioFunction function);
void gpio_write(int pin, bool high);
bool gpio_read(int pin);
