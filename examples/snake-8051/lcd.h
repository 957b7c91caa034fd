/*
 * A 128x64 LCD with two KS0108 chips, one for each half.
 *
 * The chips take only whole strips: 8 dots of one column, bit 0 on top. To change fewer, the driver
 * reads the strip, masks it and writes it back. With LCD_WRITE_ONLY it reads a copy in xdata.
 */
#ifndef LCD_H
#define LCD_H

#include "board.h"

#define LCD_WIDTH 128
#define LCD_HEIGHT 64
#define LCD_PAGES (LCD_HEIGHT / 8)
#define HALF_WIDTH 64u

/* Strips of one colour. */
#define CLEAR 0x00
#define DARK 0xFF

/* The levels of RS. */
#define CONTROL 0
#define DOTS 1

#define DISPLAY_ON 0x3F
#define SET_COLUMN 0x40
#define SET_PAGE 0xB8
#define SET_START_LINE 0xC0

#define STATUS_BUSY 0x80
#define STATUS_RESET 0x10

/* Waits at least this long, up to 250 microseconds. */
#define WAIT_US(us)                                          \
  do {                                                       \
    volatile uint8_t turns = CRYSTAL / 24000L * (us) / 1000; \
    while (--turns) {}                                       \
  } while (0)

#ifdef LCD_WRITE_ONLY

/* It takes every byte of an STC89C58RD+, and the linker would leave out the first. */
static __xdata __at(0) uint8_t shadow[LCD_PAGES][LCD_WIDTH];

/* There is no busy flag to ask. A chip is busy for three of its own clocks, about 15 us. */
static void lcd_wait(void) {
  WAIT_US(20);
}

#else

/* One machine cycle is longer than any set-up time or pulse width that the chips ask for. */
static uint8_t lcd_fetch(void) {
  uint8_t byte;
  LCD_DATA = 0xFF; /* Lets go of the bus. */
  LCD_RW = 1;
  LCD_E = 1;
  __asm__("nop");
  byte = LCD_DATA; /* It is valid only while E is high. */
  LCD_E = 0;
  return byte;
}

static void lcd_wait(void) {
  LCD_RS = CONTROL;
  while (lcd_fetch() & (STATUS_BUSY | STATUS_RESET)) {}
}

static uint8_t lcd_read(void) {
  lcd_wait();
  LCD_RS = DOTS;
  return lcd_fetch();
}

#endif

static void lcd_send(uint8_t byte) {
  LCD_RW = 0;
  LCD_DATA = byte;
  LCD_E = 1;
  LCD_E = 0;
}

static void lcd_command(uint8_t command) {
  lcd_wait();
  LCD_RS = CONTROL;
  lcd_send(command);
}

static void lcd_write(uint8_t dots) {
  lcd_wait();
  LCD_RS = DOTS;
  lcd_send(dots);
}

/* Only ever one half: two would fight over the bus in a read. */
static void lcd_select(uint8_t x) {
  LCD_CS1 = !SELECTED;
  LCD_CS2 = !SELECTED;
  if (x < HALF_WIDTH) LCD_CS1 = SELECTED;
  else LCD_CS2 = SELECTED;
}

static void lcd_seek(uint8_t x, uint8_t page) {
  lcd_select(x);
  lcd_command(SET_PAGE | page);
  lcd_command(SET_COLUMN | x % HALF_WIDTH);
}

/* Changes the dots of one strip that are set in `mask`. */
static void lcd_strip(uint8_t x, uint8_t page, uint8_t mask, uint8_t dots) {
  if (!mask) return;
  dots &= mask;
  lcd_seek(x, page);
#ifdef LCD_WRITE_ONLY
  dots |= shadow[page][x] & ~mask;
  shadow[page][x] = dots;
#else
  if (mask != 0xFF) {
    /* A read gives what the read before it fetched, so the first is a dummy. */
    lcd_read();
    dots |= lcd_read() & ~mask;
    /* Each read has moved the column on. */
    lcd_command(SET_COLUMN | x % HALF_WIDTH);
  }
#endif
  lcd_write(dots);
}

/* The same for 8 dots down from any row, which may lie across two strips. */
static void lcd_column(uint8_t x, uint8_t y, uint8_t mask, uint8_t dots) {
  uint8_t down = y % 8u;
  uint8_t up = 8 - down;
  lcd_strip(x, y / 8u, mask << down, dots << down);
  if (down) lcd_strip(x, y / 8u + 1, mask >> up, dots >> up);
}

static void lcd_fill(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t colour) {
  while (height) {
    uint8_t rows = 8 - y % 8u;
    uint8_t mask;
    if (rows > height) rows = height;
    mask = (uint8_t)(0xFF >> (uint8_t)(8 - rows)) << (y % 8u);
    for (uint8_t i = 0; i < width; i++) lcd_strip(x + i, y / 8u, mask, colour);
    y += rows;
    height -= rows;
  }
}

/* Quicker than a fill, since the column moves on by itself. */
static void lcd_clear(void) {
  for (uint8_t page = 0; page < LCD_PAGES; page++) {
    for (uint8_t x = 0; x < LCD_WIDTH; x++) {
      if (x % HALF_WIDTH == 0) lcd_seek(x, page);
      lcd_write(CLEAR);
#ifdef LCD_WRITE_ONLY
      shadow[page][x] = CLEAR;
#endif
    }
  }
}

static void lcd_start(void) {
  /* Every pin is high after reset, which is a read from both halves. End it while RST is low. */
  LCD_RST = 0;
  LCD_E = 0;
  LCD_RW = 0;
  /* 10 ms for the module's supply to settle, and 1 ms for it to come out of reset. */
  for (uint8_t i = 0; i < 55; i++) {
    if (i == 50) LCD_RST = 1;
    WAIT_US(200);
  }
  /* Its RAM is random at power-up, so clear that before showing it. */
  lcd_clear();
  for (uint8_t x = 0; x < LCD_WIDTH; x += HALF_WIDTH) {
    lcd_select(x);
    lcd_command(SET_START_LINE);
    lcd_command(DISPLAY_ON);
  }
}

#endif
