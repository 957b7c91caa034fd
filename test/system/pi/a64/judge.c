// Runs single instructions on Linux, under QEMU or on an ARM host. It reads cases from standard input
// and writes each back as the instruction left it.
//
// The instruction stands alone among zeros, so a signal follows it wherever it leads. The handler
// saves the registers from the signal's context, and returns into the next case.
typedef unsigned long u64;
typedef unsigned u32;

#define CODE 0x20000000ul
#define WINDOW (CODE + 0x1000)
#define WINDOW_WORDS 24

static struct {
  u64 x[32], pc;
  u32 word, signal, nzcv, fpcr;
  u64 v[64], memory[WINDOW_WORDS];
} state;

// The kernel's ucontext.
struct context {
  u64 header[22], fault, x[32], pc, pstate, padding;
  u32 magic, size, fpsr, fpcr;
  u64 v[64];
};

static long call(long number, long a, long b, long c, long d, long e) {
  register long x8 asm("x8") = number, x0 asm("x0") = a, x1 asm("x1") = b, x2 asm("x2") = c,
                x3 asm("x3") = d, x4 asm("x4") = e, x5 asm("x5") = 0;
  asm volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
}

enum { READ = 63, WRITE = 64, EXIT = 93, SIGALTSTACK = 132, SIGACTION = 134, MMAP = 222 };

static void transfer(long number, int file) {
  for (u64 done = 0; done < sizeof state;) {
    long count = call(number, file, (long)&state + done, sizeof state - done, 0, 0);
    if (count <= 0) call(EXIT, 0, 0, 0, 0, 0);
    done += count;
  }
}

static void copy(volatile u64 *to, const u64 *from, int count) {
  while (count--) *to++ = *from++;
}

static void handle(int signal, void *info, struct context *context) {
  if (state.pc) {
    copy(state.x, context->x, 32);
    copy(state.v, context->v, 64);
    copy(state.memory, (u64 *)WINDOW, WINDOW_WORDS);
    state.pc = context->pc;
    state.nzcv = context->pstate & 0xf0000000;
    state.signal = signal;
    transfer(WRITE, 1);
  }
  transfer(READ, 0);
  copy(context->x, state.x, 32);
  copy(context->v, state.v, 64);
  copy((u64 *)WINDOW, state.memory, WINDOW_WORDS);
  context->pc = state.pc;
  context->pstate = state.nzcv;
  context->fpcr = state.fpcr;
  if (*(u32 *)CODE == state.word) return;
  *(u32 *)CODE = state.word;
  asm volatile("dc cvau, %0; dsb ish; ic ivau, %0; dsb ish; isb" : : "r"(CODE) : "memory");
}

void _start(void) {
  static char stack[1 << 17];
  u64 alternate[] = {(u64)stack, 0, sizeof stack};
  u64 action[] = {(u64)handle, 0x08000004 /* SA_ONSTACK | SA_SIGINFO */, 0, 0};
  call(MMAP, CODE, 0x10000, 7, 0x32 /* fixed, private, anonymous */, -1);
  call(SIGALTSTACK, (long)alternate, 0, 0, 0, 0);
  for (int signal = 4; signal <= 11; signal++) call(SIGACTION, signal, (long)action, 0, 8, 0);
  asm volatile("udf 0");
}
