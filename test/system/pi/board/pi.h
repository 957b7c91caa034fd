/* What the test programs share. BASE is given on the command line. */
typedef unsigned int u32;
typedef unsigned long u64;
#define AT(address) (*(volatile u32 *)(u64)(address))
#define REG(offset) AT(BASE + (offset))
#define GPIO(offset) REG(0x200000 + (offset))
#define CLO REG(0x3004)
#define MSR(name, value) asm volatile("msr " #name ", %0" ::"r"((u64)(value)))
#define MRS(name) ({ u64 value; asm volatile("mrs %0, " #name : "=r"(value)); value; })

static void put(char c) {
  while (REG(0x201018) & 0x20) {}
  REG(0x201000) = c;
}

static void show(u32 value) {
  for (int shift = 28; shift >= 0; shift -= 4) {
    if (value >> shift || !shift) put("0123456789abcdef"[value >> shift & 15]);
  }
  put(' ');
}

static void wait(u32 microseconds) {
  for (u32 start = CLO; CLO - start < microseconds;) {}
}

static u32 send(volatile u32 *message, u32 channel) {
  REG(0xb8a0) = (u64)message | channel;
  while (REG(0xb898) & 0x40000000) {}
  return REG(0xb880);
}

#define MESSAGE(name, ...) \
  static volatile u32 name[] __attribute__((aligned(16))) = {0, 0, __VA_ARGS__, 0}; \
  name[0] = sizeof name

/* A screen of 8 by 4 pixels, with a second page below it. */
static void *screen(u32 depth) {
  MESSAGE(m, 0x40001, 8, 0, 16, 0, 0x48005, 4, 0, 0, 0x48003, 8, 0, 8, 4, 0x48004, 8, 0, 8, 8);
  m[10] = depth;
  send(m, 8);
  return (void *)(u64)m[5];
}

static u32 read_pad(int latch, int data, int clock) {
  u32 held = 0;
  GPIO(0x1c) = 1 << clock;
  GPIO(0x1c) = 1 << latch;
  wait(12);
  GPIO(0x28) = 1 << latch;
  for (int bit = 0; bit < 16; bit++) {
    GPIO(0x28) = 1 << clock;
    wait(6);
    held |= (~GPIO(0x34) >> data & 1) << bit;
    GPIO(0x1c) = 1 << clock;
  }
  return held;
}

static void make_output(int pin) { GPIO(pin / 10 * 4) |= 1 << pin % 10 * 3; }

#ifdef __arm__
void enable_interrupts(void);
#else
extern char vectors[];
static void enable_interrupts(void) {
  MSR(vbar_el2, vectors);
  MSR(hcr_el2, 0x10);
  asm volatile("msr daifclr, 2");
}
#endif
