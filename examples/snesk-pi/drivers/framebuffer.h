// The picture, as memory. Each pixel is one byte, which picks a colour from a palette.
// The GPU scales it up to fill the monitor.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define SCREEN_WIDTH 320
#define SCREEN_HEIGHT 180

// The palette has up to 256 colours, each 0xRRGGBB. Returns false if the firmware refuses.
bool framebuffer_init(const uint32_t *palette, int colours);

// Neither of these clips: the caller keeps to the screen.
volatile uint8_t *framebuffer_pixel(int x, int y);
void framebuffer_fill(int x, int y, int width, int height, uint8_t colour);
