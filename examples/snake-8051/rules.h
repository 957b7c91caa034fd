/*
 * The rules of Snake. A cell is one byte, y * 16 + x, whatever the size of the grid.
 *
 * The body is no list. Each of its cells keeps the direction in which the head left it, and the
 * tail follows that trail. So a snake of 256 cells takes 96 bytes.
 */
#ifndef RULES_H
#define RULES_H

#include "keys.h"

#define CELL(x, y) ((uint8_t)((y) << 4 | (x)))
#define X_OF(cell) ((uint8_t)((cell) & 15))
#define Y_OF(cell) ((uint8_t)((cell) >> 4))

#define START_LENGTH 3
/* Two turns make a U-turn. A longer queue feels like lag. */
#define MAX_TURNS 2

enum { MOVED, ATE, WON, HIT_WALL, HIT_BODY };

static const int8_t DX[] = {0, 0, -1, 1};
static const int8_t DY[] = {-1, 1, 0, 0};
static const uint8_t BIT[] = {1, 2, 4, 8, 16, 32, 64, 128};

/* Cells along each side: 16 or 8. */
static uint8_t grid = 16;
static uint8_t head, tail, food;
static bool has_food;
/* The cell behind the head, and the one that the tail left in the last step. */
static uint8_t neck, vacated;
static uint8_t score, free_cells;
static uint8_t heading, turns[MAX_TURNS], turn_count;
static uint16_t random = 1;

static __idata uint8_t body[256 / 8];
static __idata uint8_t trail[256 / 4];

static bool is_body(uint8_t cell) {
  return body[cell / 8u] & BIT[cell % 8u];
}

static uint8_t neighbour(uint8_t cell, uint8_t direction) {
  return cell + DX[direction] + DY[direction] * 16;
}

/* The next cell of the body towards the head. */
static uint8_t follow(uint8_t cell) {
  return neighbour(cell, trail[cell / 4u] >> (uint8_t)(cell % 4u * 2) & 3);
}

static void advance_head(void) {
  uint8_t shift = head % 4u * 2;
  trail[head / 4u] = trail[head / 4u] & ~(3 << shift) | heading << shift;
  neck = head;
  head = neighbour(head, heading);
  body[head / 8u] |= BIT[head % 8u];
}

static void rules_reset(void) {
  for (uint8_t i = 0; i < sizeof body; i++) body[i] = 0;
  heading = RIGHT;
  head = tail = CELL(grid / 2u - START_LENGTH, grid / 2u);
  body[head / 8u] = BIT[head % 8u];
  for (uint8_t i = 1; i < START_LENGTH; i++) advance_head();
  free_cells = grid * grid - START_LENGTH;
  score = turn_count = 0;
  has_food = false;
}

/* Queues a turn, unless it would go straight on or straight back. */
static void rules_turn(uint8_t direction) {
  uint8_t last = turn_count ? turns[turn_count - 1] : heading;
  if ((direction ^ last) > 1 && turn_count < MAX_TURNS) turns[turn_count++] = direction;
}

/* Xorshift, which visits each of 1 to 65535 once before it repeats. */
static void random_next(void) {
  random ^= random << 7;
  random ^= random >> 9;
  random ^= random << 8;
}

/* Picks one of the free cells, each as likely as the next. */
static void rules_place_food(void) {
  uint8_t skip;
  /* The few numbers past the last whole round would favour the first cells. */
  do random_next();
  while (random > 0xFFFFu - 0xFFFFu % free_cells);
  skip = random % free_cells;
  for (food = 0;; food++) {
    if (X_OF(food) < grid && !is_body(food) && skip-- == 0) break;
  }
  has_food = true;
}

/* Tests for a crash before moving, so that a dead snake is still whole. */
static uint8_t rules_move(void) {
  uint8_t x, y, next;
  if (turn_count) {
    heading = turns[0];
    turns[0] = turns[1];
    turn_count--;
  }
  x = X_OF(head) + DX[heading];
  y = Y_OF(head) + DY[heading];
  if (x >= grid || y >= grid) return HIT_WALL; /* -1 has wrapped to 255. */

  next = CELL(x, y);
  if (next == food) {
    has_food = false;
    advance_head();
    score++;
    return --free_cells ? ATE : WON;
  }
  /* The head may take the cell that the tail leaves. */
  if (is_body(next) && next != tail) return HIT_BODY;
  vacated = tail;
  tail = follow(tail);
  body[vacated / 8u] &= ~BIT[vacated % 8u];
  advance_head();
  return MOVED;
}

#endif
