/* Snake on the Puzhong board's 8x8 matrix. It scans with short delays, so its pins are never still. */
#include <8052.h>

#define LENGTH 3
#define SCANS_A_STEP 150

static unsigned char xs[LENGTH] = {3, 2, 1};
static unsigned char ys[LENGTH] = {3, 3, 3};
static unsigned char rows[8];
static signed char dx = 1, dy = 0;

static void send(unsigned char byte) {
  for (unsigned char bit = 0x80; bit; bit >>= 1) {
    P3_4 = byte & bit;
    P3_6 = 1;
    P3_6 = 0;
  }
  P3_5 = 1;
  P3_5 = 0;
}

static void scan(void) {
  for (unsigned char y = 0; y < 8; y++) {
    send(0x80 >> y);
    P0 = ~rows[y];
    for (volatile unsigned char wait = 40; wait; wait--) {}
    P0 = 0xff;
  }
}

/* Counts from 1 at the top left of the 4x4 keypad, or gives 0. */
static unsigned char key(void) {
  for (unsigned char row = 0; row < 4; row++) {
    P1 = ~(0x80 >> row);
    for (unsigned char column = 0; column < 4; column++) {
      if (!(P1 & (8 >> column))) return 4 * row + column + 1;
    }
  }
  return 0;
}

static void steer(void) {
  switch (key()) {
    case 10: if (!dy) dx = 0, dy = -1; break;
    case 13: if (!dx) dx = -1, dy = 0; break;
    case 14: if (!dy) dx = 0, dy = 1; break;
    case 15: if (!dx) dx = 1, dy = 0; break;
  }
}

static void step(void) {
  for (unsigned char i = LENGTH - 1; i; i--) xs[i] = xs[i - 1], ys[i] = ys[i - 1];
  xs[0] = (xs[0] + dx) & 7;
  ys[0] = (ys[0] + dy) & 7;
  for (unsigned char y = 0; y < 8; y++) rows[y] = 0;
  for (unsigned char i = 0; i < LENGTH; i++) rows[ys[i]] |= 0x80 >> xs[i];
}

void main(void) {
  P3_5 = P3_6 = 0;
  for (;;) {
    step();
    for (unsigned char scans = SCANS_A_STEP; scans; scans--) {
      scan();
      steer();
    }
  }
}
