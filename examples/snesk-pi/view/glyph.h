// An 8x8 picture in one colour, held as one 64-bit value. Letters and sprites are made of these.
//
// The highest byte is the top row, and a byte's highest bit is on the left. So in hex, each pair
// of digits is a row, from the top down: 0x6060606060603E00 is an L.
#pragma once
#include <stdint.h>

#define GLYPH_SIZE 8

typedef uint64_t Glyph;

#define GLYPH_BIT(x, y) ((Glyph)1 << (63 - GLYPH_SIZE * (y) - (x)))

// Paints the pixels whose bits are set, and leaves the rest.
void glyph_draw(Glyph glyph, int left, int top, uint8_t colour);

// One quarter of a glyph at twice the size. The quarters are 0 to 3 in reading order.
Glyph glyph_magnify(Glyph glyph, int quarter);

Glyph glyph_mirror(Glyph glyph);    // left for right
Glyph glyph_flip(Glyph glyph);      // top for bottom
Glyph glyph_transpose(Glyph glyph); // rows for columns
