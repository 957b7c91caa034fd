/* Draws Snake: the field on the left half, the score on the right. */
#ifndef VIEW_H
#define VIEW_H

#include "font.h"
#include "lcd.h"
#include "rules.h"

#define FIELD_DOTS 64
#define PANEL_X (FIELD_DOTS + 1)
#define PANEL_WIDTH (LCD_WIDTH - PANEL_X)
#define NOTICE_Y 41
#define OPTIONS_Y 38

/* A segment is a bead, joined to the next by a neck, so that a coiled snake can be followed. */
typedef struct {
  uint8_t dots, bead, neck_inset, neck;
  uint8_t food[8];
} Shape;

static const Shape SMALL = {4, 3, 0, 3, {0x02, 0x05, 0x02}};
static const Shape LARGE = {8, 6, 2, 2, {0x38, 0x44, 0x44, 0x42, 0x45, 0x45, 0x38}};
static const __code Shape *shape;

/* The title's snake, as x, y, width and height of each straight run. */
static const uint8_t TITLE_SNAKE[][4] = {
  {4, 29, 23, 3},  {24, 21, 3, 11}, {24, 21, 19, 3}, {40, 21, 3, 11}, {40, 29, 23, 3},
  {60, 21, 3, 11}, {60, 21, 19, 3}, {76, 21, 3, 11}, {76, 29, 27, 3}, {102, 27, 7, 6},
};

/* Where the next character goes, and the colour behind it. */
static uint8_t pen_x, pen_y, paper;

static void pen_at(uint8_t x, uint8_t y, uint8_t colour) {
  pen_x = x;
  pen_y = y;
  paper = colour;
}

/* Paints the paper too, so a new character replaces the old. */
static void draw_char(char c) {
  for (uint8_t i = 0; i < 8; i++) lcd_column(pen_x++, pen_y, 0xFF, FONT[c - FIRST_CHAR][i] ^ paper);
}

static void draw_text(const __code char *text) {
  while (*text) draw_char(*text++);
}

static void draw_number(uint8_t number) {
  draw_char('0' + number / 100u);
  draw_char('0' + number / 10u % 10u);
  draw_char('0' + number % 10u);
}

static void draw_sprite(uint8_t x, uint8_t y, const __code uint8_t *columns, uint8_t colour) {
  for (uint8_t i = 0; i < 8; i++) lcd_column(x + i, y, columns[i], colour);
}

static void draw_food(uint8_t colour) {
  draw_sprite(X_OF(food) * shape->dots, Y_OF(food) * shape->dots, shape->food, colour);
}

static void draw_bead(uint8_t cell, uint8_t colour) {
  uint8_t x = X_OF(cell) * shape->dots;
  uint8_t y = Y_OF(cell) * shape->dots;
  lcd_fill(x, y, shape->bead, shape->bead, colour);
}

static void draw_neck(uint8_t from, uint8_t to, uint8_t colour) {
  uint8_t first = from < to ? from : to;
  uint8_t x = X_OF(first) * shape->dots;
  uint8_t y = Y_OF(first) * shape->dots;
  uint8_t gap = shape->dots - shape->bead;
  if (Y_OF(from) == Y_OF(to)) {
    lcd_fill(x + shape->bead, y + shape->neck_inset, gap, shape->neck, colour);
  } else {
    lcd_fill(x + shape->neck_inset, y + shape->bead, shape->neck, gap, colour);
  }
}

static void draw_head(void) {
  draw_neck(neck, head, DARK);
  draw_bead(head, DARK);
}

static void erase_tail(void) {
  draw_bead(vacated, CLEAR);
  draw_neck(vacated, tail, CLEAR);
}

static void draw_score(void) {
  pen_at(PANEL_X + 38, 3, CLEAR);
  draw_number(score);
}

static void draw_best(uint8_t best) {
  pen_at(PANEL_X + 38, 15, CLEAR);
  draw_number(best);
}

static void draw_game(uint8_t level, uint8_t best) {
  shape = grid == 16 ? &SMALL : &LARGE;
  lcd_clear();
  pen_at(PANEL_X + 2, 3, CLEAR);
  draw_text("PTS");
  draw_score();
  pen_at(PANEL_X + 2, 15, CLEAR);
  draw_text("BEST");
  draw_best(best);
  pen_at(PANEL_X + 2, 27, CLEAR);
  draw_text("LEVEL");
  pen_at(PANEL_X + 54, 27, CLEAR);
  draw_char('0' + level);
  for (uint8_t cell = tail; cell != head; cell = follow(cell)) {
    draw_bead(cell, DARK);
    draw_neck(cell, follow(cell), DARK);
  }
  draw_bead(head, DARK);
  lcd_fill(FIELD_DOTS, 0, 1, FIELD_DOTS, DARK);
}

static void fill_notice(uint8_t colour) {
  lcd_fill(PANEL_X, NOTICE_Y, PANEL_WIDTH, LCD_HEIGHT - NOTICE_Y, colour);
}

static void draw_centred(uint8_t y, const __code char *text) {
  uint8_t margin = PANEL_WIDTH;
  for (uint8_t i = 0; text[i]; i++) margin -= 8;
  pen_at(PANEL_X + margin / 2u, y, DARK);
  draw_text(text);
}

/* Shows two short lines under the score, leaving the field in view. */
static void draw_notice(const __code char *first, const __code char *second) {
  fill_notice(DARK);
  draw_centred(NOTICE_Y + 3, first);
  draw_centred(NOTICE_Y + 13, second);
}

static void draw_options(uint8_t level) {
  pen_at(58, OPTIONS_Y, CLEAR);
  draw_char('0' + level);
  pen_at(86, OPTIONS_Y, CLEAR);
  draw_text(grid == 16 ? "16X16" : " 8X8 ");
}

static void draw_title(uint8_t level) {
  lcd_clear();
  lcd_fill(0, 0, LCD_WIDTH, 16, DARK);
  pen_at(28, 5, DARK);
  draw_text("S N A K E");
  for (uint8_t i = 0; i < sizeof TITLE_SNAKE / sizeof *TITLE_SNAKE; i++) {
    const __code uint8_t *run = TITLE_SNAKE[i];
    lcd_fill(run[0], run[1], run[2], run[3], DARK);
  }
  lcd_fill(106, 28, 1, 1, CLEAR); /* The eye */
  lcd_fill(107, 30, 2, 1, CLEAR); /* and the mouth. */
  draw_sprite(115, 26, LARGE.food, DARK);
  pen_at(3, OPTIONS_Y, CLEAR);
  draw_char(UP_AND_DOWN);
  pen_x += 2;
  draw_text("LEVEL");
  pen_x = 76;
  draw_char(LEFT_AND_RIGHT);
  draw_options(level);
  pen_at(20, 53, CLEAR);
  draw_text("PRESS START");
}

#endif
