/* The wiring and the build options. README.md has the pin-out. */
#ifndef BOARD_H
#define BOARD_H

#include <8052.h>
#include <stdbool.h>
#include <stdint.h>

/* In hertz, up to 24 MHz, with 12 clocks to the machine cycle. */
#ifndef CRYSTAL
#define CRYSTAL 12000000
#endif

/* The level on CS1 or CS2 that selects a half. Modules come both ways. */
#ifndef SELECTED
#define SELECTED 1
#endif

/* Port 0 is open drain: it needs pull-up resistors. */
#define LCD_DATA P0
#define LCD_RST P2_2
#define LCD_CS1 P2_3
#define LCD_CS2 P2_4
#define LCD_RW P2_5
#define LCD_RS P2_6
#define LCD_E P2_7

/* Timer 2 makes the tones, and this is the only pin that it can drive. */
#define BUZZER P1_0

/* Each key joins its pin to ground. */
#define KEY_UP P1_1
#define KEY_DOWN P1_2
#define KEY_LEFT P1_3
#define KEY_RIGHT P1_4
#define KEY_START P1_5

/* The timer interrupt comes once in this many machine cycles: about 2 ms at 12 MHz. */
#define TICK_CYCLES 2048
#define TICKS(ms) ((uint16_t)((CRYSTAL / 12000L * (ms) + TICK_CYCLES / 2) / TICK_CYCLES))

#endif
