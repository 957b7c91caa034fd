#define REGISTER(offset) (*(volatile unsigned *)(0x3f000000ul + (offset)))
enum { WIDTH = 16, HEIGHT = 8 };

/* Tests change these before the program starts. */
volatile int depth = 32;
volatile int pages = 1;

static volatile unsigned char *pixels;
static volatile unsigned request[24] __attribute__((aligned(16)));

static void ask(const unsigned *tags, int count) {
  request[0] = sizeof request;
  request[1] = 0;
  for (int i = 0; i < count; i++) request[2 + i] = tags[i];
  request[2 + count] = 0;
  REGISTER(0xb8a0) = (unsigned long)request | 8;
  (void)REGISTER(0xb880);
}

static void open_screen(void) {
  static unsigned tags[] = {0x48003, 8, 0, WIDTH, HEIGHT, 0x48004, 8, 0, WIDTH, 0,
                            0x48005, 4, 0, 0,     0x40001, 8,      0, 16, 0};
  tags[9] = HEIGHT * pages;
  tags[13] = depth;
  ask(tags, 19);
  pixels = (unsigned char *)(request[19] & 0x3ffffffful);
}

static void show_page(int page) {
  static unsigned tags[] = {0x48009, 8, 0, 0, 0};
  tags[4] = HEIGHT * page;
  ask(tags, 5);
}

static inline void put_pixel(int x, int y, unsigned colour) {
  int size = depth / 8;
  volatile unsigned char *pixel = pixels + (y * WIDTH + x) * size;
  for (int i = 0; i < size; i++)
    pixel[i] = colour >> 8 * i;
}
