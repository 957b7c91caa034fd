/* Prints a line, runs the function that KERNEL names SCALE times, and prints a checksum. */
#include "board.h"

static u32 *screen;
static int pitch = 1024;

/* As course games draw: a call for each pixel. */
__attribute__((noinline)) void put_pixel(int x, int y, u32 colour) { screen[y * pitch + x] = colour; }

u32 sprites(void) {
  static u32 sprite[32 * 32];
  if (!screen) screen = open_screen(1024, 768);
  for (int i = 0; i < 32 * 32; i++) sprite[i] = random() % 4 ? random() : 0;
  for (int n = 0; n < 500; n++) {
    int left = random() % 992, top = random() % 736;
    for (int y = 0; y < 32; y++)
      for (int x = 0; x < 32; x++)
        if (sprite[32 * y + x]) put_pixel(left + x, top + y, sprite[32 * y + x]);
  }
  return screen[random() % (1024 * 768)];
}

u32 fill(void) {
  if (!screen) screen = open_screen(1024, 768);
  u32 colour = random();
  for (int y = 0; y < 768; y++)
    for (int x = 0; x < 1024; x++) screen[y * 1024 + x] = colour + y;
  return screen[random() % (1024 * 768)];
}

u32 sieve(void) {
  static unsigned char composite[500000];
  u32 count = 0;
  for (u32 i = 0; i < sizeof composite; i++) composite[i] = 0;
  for (u32 i = 2; i < sizeof composite; i++) {
    if (composite[i]) continue;
    count++;
    for (u32 j = 2 * i; j < sizeof composite; j += i) composite[j] = 1;
  }
  return count;
}

static void quicksort(u32 *values, int low, int high) {
  while (low < high) {
    u32 pivot = values[(low + high) / 2];
    int i = low, j = high;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      u32 held = values[i];
      values[i++] = values[j];
      values[j--] = held;
    }
    quicksort(values, low, j);
    low = i;
  }
}

u32 sort(void) {
  static u32 values[30000];
  for (int i = 0; i < 30000; i++) values[i] = random();
  quicksort(values, 0, 29999);
  return values[15000];
}

__attribute__((noinline)) u32 fibonacci(u32 n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

u32 calls(void) { return fibonacci(24 + random() % 2); }

#ifdef __aarch64__
u32 mandelbrot(void) {
  u32 total = 0;
  float shift = random() % 100 * 0.001f;
  for (int row = 0; row < 60; row++) {
    for (int column = 0; column < 80; column++) {
      float a = column / 30.f - 2 + shift, b = row / 30.f - 1, x = 0, y = 0;
      for (int i = 0; i < 100 && x * x + y * y < 4; i++, total++) {
        float next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
      }
    }
  }
  return total;
}
#endif

void main(void) {
  u32 checksum = 0;
  print("start\n");
  for (int i = 0; i < SCALE; i++) checksum = checksum * 31 + KERNEL();
  print_hex(checksum);
}
