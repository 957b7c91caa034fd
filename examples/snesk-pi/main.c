// SNESK for the Raspberry Pi 3 and 4, with no operating system. drivers/boot.S calls main.
#include "drivers/board.h"
#include "drivers/buzzer.h"
#include "drivers/framebuffer.h"
#include "drivers/pad.h"
#include "drivers/rng.h"
#include "drivers/timer.h"
#include "game/controller.h"
#include "game/sound.h"
#include "view/palette.h"
#include "view/view.h"

int main(void) {
    board_init();
    if (!framebuffer_init(palette, COLOURS)) return 1;
    pad_init();
    buzzer_init();
    rng_init();
    view_init();
    view_render();

    // The one event loop. Each turn takes FRAME_MS, however much of that the work has used.
    uint32_t frame_start = timer_now();
    for (;;) {
        Pad pad = pad_read();
        bool changed = controller_update(pad);
        if (changed) view_render();
        sound_update();
        frame_start = timer_finish_period(frame_start, FRAME_MS * 1000);
    }
}
