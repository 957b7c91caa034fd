// A SNES pad, with its latch on GPIO 9, its data on GPIO 10 and its clock on GPIO 11.
#pragma once
#include <stdint.h>

// One bit for each button, in the order that the pad sends them.
enum {
    PAD_B = 1 << 0,
    PAD_Y = 1 << 1,
    PAD_SELECT = 1 << 2,
    PAD_START = 1 << 3,
    PAD_UP = 1 << 4,
    PAD_DOWN = 1 << 5,
    PAD_LEFT = 1 << 6,
    PAD_RIGHT = 1 << 7,
    PAD_A = 1 << 8,
    PAD_X = 1 << 9,
    PAD_L = 1 << 10,
    PAD_R = 1 << 11,
};

typedef struct {
    uint16_t held;
    uint16_t pressed; // those that have gone down since the last read
} Pad;

void pad_init(void);

// Takes about 200 microseconds.
Pad pad_read(void);
