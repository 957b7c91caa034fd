/* The parts of a Pi that the benchmark's programs use. BASE is given on the command line. */
typedef unsigned u32;
#define REGISTER(offset) (*(volatile u32 *)(BASE + (offset)))
#define MICROSECONDS REGISTER(0x3004)

static void print(const char *text) {
  REGISTER(0x201030) = 0x301;
  while (*text) REGISTER(0x201000) = *text++;
}

static void print_hex(u32 value) {
  for (int shift = 28; shift >= 0; shift -= 4)
    REGISTER(0x201000) = "0123456789abcdef"[value >> shift & 15];
  print("\n");
}

static u32 *open_screen(u32 width, u32 height) {
  static volatile u32 request[24] __attribute__((aligned(16))) = {
      96, 0, 0x48003, 8, 0, 0, 0, 0x48004, 8, 0, 0, 0, 0x48005, 4, 0, 32, 0x40001, 8, 0, 16};
  request[5] = request[10] = width;
  request[6] = request[11] = height;
  REGISTER(0xb8a0) = (unsigned long)request | 8;
  while (REGISTER(0xb898) & 1 << 30) {}
  (void)REGISTER(0xb880);
  return (u32 *)(request[19] & 0x3ffffffful);
}

static u32 seed = 1;

static u32 random(void) {
  seed = seed * 1664525 + 1013904223;
  return seed >> 8;
}
