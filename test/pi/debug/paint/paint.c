/* Draws a bar that grows by a pixel every 5 ms, and a dot whose colour a serial key sets. */
#include "screen.h"

enum heading { LEFT = -1, STILL, RIGHT };
typedef struct bar {
  short row, length;
  enum heading heading;
  unsigned lit : 1;
  int lean : 5;
  union {
    unsigned colour;
    unsigned char channels[4];
  };
  const char *name;
  struct bar *next;
} bar_t;

bar_t bar = {2, 0, LEFT, 1, -3, {0x123456}, "first", &bar};
int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
char title[8] = "paint";
double ratio = 0.25;
long frames;

void tally(void);

static __attribute__((noinline)) void draw_bar(bar_t *shape, int top) {
  for (int x = 0; x < shape->length; x++)
    put_pixel(x, top + shape->row, shape->colour);
  tally();
}

static __attribute__((noinline)) void wait(unsigned microseconds) {
  unsigned start = REGISTER(0x3004);
  while (REGISTER(0x3004) - start < microseconds) {}
}

int main(void) {
  open_screen();
  for (int page = 0;; page = (page + 1) % pages) {
    frames++;
    if (bar.length < WIDTH) bar.length++;
    draw_bar(&bar, page * HEIGHT);
    if (!(REGISTER(0x201018) & 0x10))
      put_pixel(0, page * HEIGHT, REGISTER(0x201000));
    if (pages > 1) show_page(page);
    wait(5000);
  }
}
