// The kinds of loop that games are made of. It writes a checksum of each to standard output.
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long u64;

#define APART __attribute__((noinline))
#define EACH for (int i = 0; i < count; i++)
enum { COUNT = 203 };

char stack[1 << 14] __attribute__((aligned(16)));
asm(".section .init, \"ax\"\n.global _start\n_start: ldr x0, =stack + (1 << 14)\nmov sp, x0\nb main\n.text");

static u64 sums[32], seed = 88172645463325252;
static int used;
static u32 screen[COUNT], sprite[COUNT];
static u16 shorts[COUNT];
static u8 bytes[3 * COUNT];
static float xs[COUNT], speeds[COUNT];
static double depths[COUNT];

void *memset(void *to, int byte, u64 size) {
  while (size--) ((volatile u8 *)to)[size] = byte;
  return to;
}

void *memcpy(void *to, const void *from, u64 size) {
  while (size--) ((volatile u8 *)to)[size] = ((const u8 *)from)[size];
  return to;
}

static u32 random(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed >> 20;
}

APART static void record(const void *data, int count) {
  u64 sum = 0;
  EACH sum = (sum << 7 | sum >> 57) * 31 + ((const u8 *)data)[i];
  sums[used++] = sum;
}

APART void blit(u32 *restrict to, const u32 *restrict from, u32 key, int count) {
  EACH to[i] = (from[i] & 3) == key ? to[i] : from[i] | 0xff000000;
}

APART void blend(u8 *restrict to, const u8 *restrict from, u8 alpha, int count) {
  EACH to[i] = (to[i] * alpha + from[i] * (255 - alpha)) / 255;
}

APART void brighten(u8 *to, int by, int count) {
  EACH to[i] = to[i] + by > 255 ? 255 : to[i] + by;
}

APART void to565(u16 *restrict to, const u8 *restrict rgb, int count) {
  EACH to[i] = (rgb[3 * i] >> 3) << 11 | (rgb[3 * i + 1] >> 2) << 5 | rgb[3 * i + 2] >> 3;
}

APART void swapRedAndBlue(u8 *pixels, int count) {
  EACH {
    u8 red = pixels[4 * i];
    pixels[4 * i] = pixels[4 * i + 2], pixels[4 * i + 2] = red;
    pixels[4 * i + 1] /= 2, pixels[4 * i + 3] = 255;
  }
}

APART void drawGlyph(u32 *restrict to, u32 row, const u32 *restrict from, int count) {
  EACH to[i] = row >> (i & 31) & 1 ? from[count - 1 - i] : i * 0x010101;
}

APART long statistics(const short *values, const int *more, int count) {
  int most = -99999, distance = 0;
  long squares = 0;
  EACH {
    most = values[i] > most ? values[i] : most;
    distance += __builtin_abs(values[i] - (more[i] >> 20));
    squares += (long)more[i] / 7 * values[i];
  }
  return squares ^ most ^ (long)distance << 20;
}

APART void fall(float *restrict x, float *restrict speed, float step, int count) {
  EACH {
    speed[i] += 9.81f * step;
    x[i] += speed[i] * step;
    speed[i] = x[i] > 400 ? -0.8f * __builtin_fabsf(speed[i]) : speed[i];
  }
}

APART void project(u32 *restrict to, double *restrict depth, const float *restrict x, int count) {
  EACH {
    depth[i] = __builtin_sqrt(x[i] * (double)x[i] + i) / 3 - depth[i];
    to[i] = (int)(x[i] * 640 / (depth[i] + 0.5));
  }
}

APART int escapeTime(double re, double im) {
  double x = 0, y = 0;
  int turns = 0;
  while (turns < 40 && x * x + y * y <= 4) {
    double next = x * x - y * y + re;
    y = 2 * x * y + im, x = next, turns++;
  }
  return turns;
}

struct piece {
  signed x : 7, y : 9;
  unsigned kind : 3;
  u64 score;
  float turn[3];
};

APART struct piece move(struct piece piece, int key) {
  switch (key) {
    case 0: piece.x--; break;
    case 1: piece.x += piece.y % 5; break;
    case 2: piece.y -= 3; break;
    case 3: piece.kind++; break;
    case 4: piece.score = (unsigned __int128)(piece.score + seed) * seed >> 64; break;
    case 5: piece.score += __builtin_popcountl(seed) + __builtin_ctzl(seed) + __builtin_bswap32(seed); break;
    case 6: piece.turn[piece.kind % 3] -= piece.x > 0 && piece.y < 9 ? 0.25f : piece.score % 10; break;
    default: piece.score /= 10;
  }
  return piece;
}

APART long total(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  long sum = 0;
  EACH sum += i & 1 ? (long)__builtin_va_arg(list, double) : __builtin_va_arg(list, int);
  __builtin_va_end(list);
  return sum;
}

static int ascending(u32 a, u32 b) { return a < b; }

APART void sort(u32 *items, int count, int (*before)(u32, u32)) {
  if (count < 2) return;
  int low = 0;
  EACH if (i == count - 1 || before(items[i], items[count - 1])) {
    u32 item = items[i];
    items[i] = items[low], items[low++] = item;
  }
  sort(items, low - 1, before);
  sort(items + low, count - low, before);
}

int main(void) {
  int count = COUNT;
  EACH screen[i] = random(), sprite[i] = random(), xs[i] = (int)random() % 500, speeds[i] = i / 7.0f;
  for (int i = 0; i < 3 * count; i++) bytes[i] = random();

  blit(screen, sprite, 1, count), record(screen, sizeof screen);
  blend(bytes, (u8 *)screen + 1, 77, 3 * count), record(bytes, sizeof bytes);
  brighten(bytes + 3, 60, 2 * count), record(bytes, sizeof bytes);
  to565(shorts, bytes, count), record(shorts, sizeof shorts);
  swapRedAndBlue((u8 *)sprite, count), record(sprite, sizeof sprite);
  drawGlyph(screen, random(), sprite, count), record(screen, sizeof screen);
  sums[used++] = statistics((short *)shorts, (int *)sprite, count);
  for (int frame = 0; frame < 20; frame++) fall(xs, speeds, 0.1f, count);
  record(xs, sizeof xs), record(speeds, sizeof speeds);
  project(screen, depths, xs, count), record(depths, sizeof depths), record(screen, sizeof screen);
  EACH bytes[i] = escapeTime(i % 20 * 0.15 - 2, i / 20 * 0.11);
  record(bytes, count);
  struct piece piece = {0};
  EACH piece = move(piece, random() % 8);
  sums[used++] = piece.score + piece.x * piece.y + piece.kind, record(piece.turn, sizeof piece.turn);
  sums[used++] = total(6, 1, 2.5, -3, 1e12, 5, -7.75);
  sort(sprite, count, ascending), record(sprite, sizeof sprite);
  EACH __atomic_fetch_add(&sums[used], sprite[i], __ATOMIC_SEQ_CST);
  used++;

  // Linux's write and exit.
  register u64 x0 asm("x0") = 1, x1 asm("x1") = (u64)sums, x2 asm("x2") = 8 * used, x8 asm("x8") = 64;
  asm volatile("svc 0; mov x0, 0; mov x8, 93; svc 0" : : "r"(x0), "r"(x1), "r"(x2), "r"(x8) : "memory");
  return 0;
}
