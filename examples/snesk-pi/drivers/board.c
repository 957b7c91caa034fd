#include "board.h"

#define CORTEX_A72 0xD08

Board board;

// The peripherals cannot be asked, since their address is the question. The processor can:
// a Pi 4 has a Cortex-A72 and a Pi 3 has a Cortex-A53.
void board_init(void) {
    uint64_t id;
    __asm__("mrs %0, midr_el1" : "=r"(id));
    uint32_t part = (id >> 4) & 0xFFF;

    if (part == CORTEX_A72) {
        board = (Board){.model = PI_4, .peripheral_base = 0xFE000000, .crystal_hz = 54000000};
    } else {
        board = (Board){.model = PI_3, .peripheral_base = 0x3F000000, .crystal_hz = 19200000};
    }
}
