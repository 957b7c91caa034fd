// Which Raspberry Pi this is, and the way to its peripherals' registers.
#pragma once
#include <stdint.h>

typedef enum { PI_3, PI_4 } Model;

typedef struct {
    Model model;
    uintptr_t peripheral_base;
    uint32_t crystal_hz;
} Board;

extern Board board;

// Call this before any other driver.
void board_init(void);

// The register at an offset from the peripheral base. It is volatile because each read and write
// does something, so the compiler must neither drop nor reorder one.
#define REGISTER(offset) (*(volatile uint32_t *)(board.peripheral_base + (offset)))

// Finishes all earlier reads and writes before any later one starts.
#define MEMORY_BARRIER() __asm__ volatile("dsb sy" ::: "memory")
