/* Five keys. The interrupt queues their presses, so none is lost while the main loop draws. */
#ifndef KEYS_H
#define KEYS_H

#include "board.h"

/* A direction and its opposite differ in bit 0 alone. */
enum { UP, DOWN, LEFT, RIGHT, START, NO_KEY };

/* Contacts bounce for a few milliseconds. */
#define SETTLE_TICKS TICKS(12)
#define QUEUE_SIZE 4u

/* For each key, the ticks that it must yet stay open before it can be pressed again. */
static uint8_t settling[NO_KEY];
static volatile __idata uint8_t presses[QUEUE_SIZE];
/* Only the interrupt writes the first and only the main loop the second, so they need no lock. */
static volatile uint8_t presses_in, presses_out;

/* A press counts at once. It is the release that has to settle. */
inline void key_is_down(uint8_t key) {
  if (!settling[key] && (uint8_t)(presses_in - presses_out) < QUEUE_SIZE) {
    presses[presses_in % QUEUE_SIZE] = key;
    presses_in++;
  }
  settling[key] = SETTLE_TICKS;
}

/* Inline, since a call would make the interrupt save every register. */
inline void keys_scan(void) {
  for (uint8_t key = 0; key < NO_KEY; key++) {
    if (settling[key]) settling[key]--;
  }
  if (!KEY_UP) key_is_down(UP);
  if (!KEY_DOWN) key_is_down(DOWN);
  if (!KEY_LEFT) key_is_down(LEFT);
  if (!KEY_RIGHT) key_is_down(RIGHT);
  if (!KEY_START) key_is_down(START);
}

/* The oldest press that has not been taken, or NO_KEY. */
static uint8_t keys_take(void) {
  uint8_t key;
  if (presses_out == presses_in) return NO_KEY;
  key = presses[presses_out % QUEUE_SIZE];
  presses_out++;
  return key;
}

#endif
