/* A title, and then a dot that crawls as a snake's head does: it cannot turn back. */
#include <8052.h>

static void send(__bit isData, unsigned char byte) {
  P2_0 = isData;
  P2_1 = 0;
  P0 = byte;
  P2_2 = 1;
  P2_2 = 0;
}

static void plot(unsigned char x, unsigned char y, unsigned char dots) {
  P2_3 = x < 64;
  P2_4 = x >= 64;
  send(0, 0xb8 | y / 8);
  send(0, 0x40 | x % 64);
  send(1, dots);
}

static void fill(unsigned char dots) {
  for (unsigned char x = 0; x < 128; x++) plot(x, 24, dots);
}

void main(void) {
  unsigned char x = 40, y = 32;
  signed char dx = 1, dy = 0;
  send(0, 0x3f);
  send(0, 0xc0);
  fill(0x55);
  while (P3_7) {}
  fill(0);
  for (;;) {
    plot(x, y, 1 << y % 8);
    signed char nextX = dx, nextY = dy;
    for (unsigned int wait = 0; wait < 4000; wait++) {
      if (!P3_5 && dx) nextX = 0, nextY = -1;
      if (!P1_0 && dx) nextX = 0, nextY = 1;
      if (!P1_6 && dy) nextX = -1, nextY = 0;
      if (!P1_3 && dy) nextX = 1, nextY = 0;
    }
    plot(x, y, 0);
    dx = nextX;
    dy = nextY;
    x = (x + dx) & 127;
    y = (y + dy) & 63;
  }
}
