/*
 * Sprites that bounce over a textured field of WIDTH by HEIGHT, 60 times a second or as often as the
 * CPU can. With REDRAW it draws the whole field for each frame, and otherwise only what moved.
 * With PAD it has few sprites, and reads a SNES pad over and over while it waits, as course games do.
 */
#include "board.h"

enum { SIDE = 32, SPRITES = PAD ? 2 : 16, BORDER = 8 };
enum { LATCH = 9, DATA = 10, CLOCK = 11 };
enum { GPFSEL = 0x200000, GPSET = 0x20001c, GPCLR = 0x200028, GPLEV = 0x200034 };

static u32 *screen;
static volatile u32 buttons;
static u32 tile[SIDE * SIDE];
static struct { int x, y, across, down; } sprites[SPRITES];

static void draw_field(int left, int top, int width, int height) {
  for (int y = top; y < top + height; y++)
    for (int x = left; x < left + width; x++)
      screen[y * WIDTH + x] = tile[y % SIDE * SIDE + x % SIDE];
}

static void draw_box(int left, int top, int width, int height, u32 colour) {
  for (int y = top; y < top + height; y++)
    for (int x = left; x < left + width; x++) screen[y * WIDTH + x] = colour;
}

static int bounce(int place, int speed, int side) {
  return place + speed < BORDER || place + speed + SIDE > side - BORDER ? -speed : speed;
}

static void wait(u32 microseconds) {
  for (u32 start = MICROSECONDS; MICROSECONDS - start < microseconds;) {}
}

static void pulse(int pin, u32 microseconds) {
  REGISTER(GPSET) = 1 << pin;
  wait(microseconds);
  REGISTER(GPCLR) = 1 << pin;
}

static void read_pad(void) {
  pulse(LATCH, 12);
  for (int bit = 0; bit < 16; bit++) {
    wait(6);
    buttons = buttons << 1 | (REGISTER(GPLEV) >> DATA & 1);
    pulse(CLOCK, 6);
  }
}

void main(void) {
  if (PAD) REGISTER(GPFSEL) = 1 << 3 * LATCH, REGISTER(GPFSEL + 4) = 1 << 3 * (CLOCK - 10);
  screen = open_screen(WIDTH, HEIGHT);
  for (int i = 0; i < SIDE * SIDE; i++) tile[i] = random() & 0x1f3f1f;
  for (int i = 0; i < SPRITES; i++) {
    sprites[i].x = BORDER + random() % (WIDTH / 2);
    sprites[i].y = BORDER + random() % (HEIGHT - 2 * SIDE);
    sprites[i].across = 1 + random() % 5;
    sprites[i].down = 1 + random() % 5;
  }
  draw_box(0, 0, WIDTH, HEIGHT, 0x808080);
  for (u32 frame = 0;; frame++) {
    u32 start = MICROSECONDS;
    if (REDRAW || frame == 0) draw_field(BORDER, BORDER, WIDTH - 2 * BORDER, HEIGHT - 2 * BORDER);
    for (int i = 0; i < SPRITES; i++) {
      if (!REDRAW) draw_field(sprites[i].x, sprites[i].y, SIDE, SIDE);
      sprites[i].x += sprites[i].across = bounce(sprites[i].x, sprites[i].across, WIDTH);
      sprites[i].y += sprites[i].down = bounce(sprites[i].y, sprites[i].down, HEIGHT);
    }
    for (int i = 0; i < SPRITES; i++)
      draw_box(sprites[i].x, sprites[i].y, SIDE, SIDE, 0xff8000 + 16 * i);
    while (MICROSECONDS - start < 16666)
      if (PAD) read_pad();
  }
}
