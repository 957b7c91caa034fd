// A pen that the pad steers. A changes its colour, and Start wipes the screen.
#include "drivers/board.h"
#include "drivers/framebuffer.h"
#include "drivers/pad.h"
#include "drivers/timer.h"

#define FRAME_MICROSECONDS 20000
#define PEN_SIZE 4

enum { PAPER, PEN, FIRST_INK, COLOURS = FIRST_INK + 4 };
static const uint32_t palette[COLOURS] = {
    0x12152A, 0xFFFFFF, 0x36D161, 0xFFE03D, 0xF2384A, 0x2FA4FF,
};

static int x = SCREEN_WIDTH / 2;
static int y = SCREEN_HEIGHT / 2;
static uint8_t ink = FIRST_INK;

static void wipe(void) {
    framebuffer_fill(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, PAPER);
}

static void draw_pen(uint8_t colour) {
    framebuffer_fill(x, y, PEN_SIZE, PEN_SIZE, colour);
}

// Nothing clips what is drawn, so the pen must stop at the edges.
static void move_pen(uint16_t held) {
    if ((held & PAD_LEFT) && x > 0) x--;
    if ((held & PAD_RIGHT) && x < SCREEN_WIDTH - PEN_SIZE) x++;
    if ((held & PAD_UP) && y > 0) y--;
    if ((held & PAD_DOWN) && y < SCREEN_HEIGHT - PEN_SIZE) y++;
}

static void update(Pad pad) {
    if (pad.pressed & PAD_A) ink = ink + 1 < COLOURS ? ink + 1 : FIRST_INK;
    draw_pen(ink);
    if (pad.pressed & PAD_START) wipe();
    move_pen(pad.held);
    draw_pen(PEN);
}

int main(void) {
    board_init();
    if (!framebuffer_init(palette, COLOURS)) return 1;
    pad_init();
    wipe();
    draw_pen(PEN);

    uint32_t frame_start = timer_now();
    for (;;) {
        Pad pad = pad_read();
        if (pad.held) update(pad);
        frame_start = timer_finish_period(frame_start, FRAME_MICROSECONDS);
    }
}
