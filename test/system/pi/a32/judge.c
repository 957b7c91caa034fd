// Runs pairs of instructions on Linux, under QEMU. It reads cases from standard input and writes each
// back as the instructions left it.
//
// An undefined instruction follows the pair, and nothing else is mapped, so a signal follows wherever
// the pair leads. The handler saves the registers from the signal's context, and returns into the next case.
typedef unsigned u32;

#define CODE ((volatile u32 *)0x23450000)
#define WINDOW (CODE + 0x400)
#define WINDOW_WORDS 48
#define UDF 0xe7f000f0

static struct {
  u32 r[16], cpsr, signal, words[2], memory[WINDOW_WORDS];
} state;

// The kernel's ucontext.
struct context {
  u32 header[8], r[16], cpsr;
};

static long call(long number, long a, long b, long c, long d, long e) {
  register long r7 asm("r7") = number, r0 asm("r0") = a, r1 asm("r1") = b, r2 asm("r2") = c,
                r3 asm("r3") = d, r4 asm("r4") = e, r5 asm("r5") = 0;
  asm volatile("svc 0" : "+r"(r0) : "r"(r7), "r"(r1), "r"(r2), "r"(r3), "r"(r4), "r"(r5) : "memory");
  return r0;
}

enum { EXIT = 1, READ = 3, WRITE = 4, MUNMAP = 91, SIGACTION = 174, SIGALTSTACK = 186, MMAP = 192 };

static void transfer(long number, int file) {
  for (u32 done = 0; done < sizeof state;) {
    long count = call(number, file, (long)&state + done, sizeof state - done, 0, 0);
    if (count <= 0) call(EXIT, 0, 0, 0, 0, 0);
    done += count;
  }
}

static void copy(volatile u32 *to, const volatile u32 *from, int count) {
  while (count--) *to++ = *from++;
}

static void handle(int signal, void *info, struct context *context) {
  if (state.cpsr) {
    copy(state.r, context->r, 16);
    copy(state.memory, WINDOW, WINDOW_WORDS);
    state.cpsr = context->cpsr;
    state.signal = signal;
    transfer(WRITE, 1);
  }
  transfer(READ, 0);
  copy(context->r, state.r, 16);
  copy(WINDOW, state.memory, WINDOW_WORDS);
  context->cpsr = state.cpsr;
  if (CODE[0] != state.words[0] || CODE[1] != state.words[1]) copy(CODE, state.words, 2);
}

void _start(void) {
  static char stack[1 << 16];
  static u32 alternate[] = {(u32)stack, 0, sizeof stack};
  static u32 action[] = {(u32)handle, 0x08000004 /* SA_ONSTACK | SA_SIGINFO */, 0, 0, 0};
  call(MMAP, (long)CODE, 0x10000, 7, 0x32 /* fixed, private, anonymous */, -1);
  // A jump into Linux's page of helpers would abort QEMU.
  call(MUNMAP, 0xffff0000, 0x1000, 0, 0, 0);
  CODE[2] = UDF;
  call(SIGALTSTACK, (long)alternate, 0, 0, 0, 0);
  for (int signal = 4; signal <= 11; signal++) call(SIGACTION, signal, (long)action, 0, 8, 0);
  asm volatile("udf 0");
}
