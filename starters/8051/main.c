/*
 * A pen for an 8052 with a 128x64 KS0108 LCD. The arrows steer it, and Start wipes the picture.
 *
 * One timer interrupt reads the keys and counts time. One loop does all the rest.
 */
#include "board.h"
#include "keys.h"
#include "lcd.h"

#define STEP_TICKS TICKS(40)

/* For UP, DOWN, LEFT and RIGHT. */
static const int8_t DX[] = {0, 0, -1, 1};
static const int8_t DY[] = {-1, 1, 0, 0};

static volatile uint8_t ticks;
static uint8_t x, y, heading;

void tick(void) __interrupt(TF0_VECTOR) {
  TH0 = (uint8_t)(256 - TICK_CYCLES / 256);
  ticks++;
  keys_scan();
}

static void draw_pen(void) {
  lcd_fill(x, y, 2, 2, DARK);
}

static void wipe(void) {
  lcd_clear();
  x = LCD_WIDTH / 2;
  y = LCD_HEIGHT / 2;
  heading = NO_KEY;
  draw_pen();
}

/* The pen leaves by one edge and comes back at the other. */
static void step(void) {
  if (heading == NO_KEY) return;
  x = (x + 2 * DX[heading]) & (LCD_WIDTH - 1);
  y = (y + 2 * DY[heading]) & (LCD_HEIGHT - 1);
  draw_pen();
}

void main(void) {
  uint8_t stepped_at = 0;
  lcd_start();
  wipe();
  TMOD = T0_M0; /* Timer 0 counts 16 bits. */
  TF0 = 1;      /* The first tick comes at once, and sets the count for the next. */
  TR0 = ET0 = EA = 1;

  for (;;) {
    uint8_t key = keys_take();
    if (key == START) {
      wipe();
    } else if (key != NO_KEY) {
      heading = key;
    } else if ((uint8_t)(ticks - stepped_at) >= STEP_TICKS) {
      stepped_at += STEP_TICKS;
      step();
    } else {
      PCON |= IDL; /* Sleeps until the next tick. */
    }
  }
}
