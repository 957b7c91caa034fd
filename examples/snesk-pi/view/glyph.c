#include "glyph.h"

#include "drivers/framebuffer.h"

static uint8_t row_of(Glyph glyph, int y) {
    return glyph >> (56 - GLYPH_SIZE * y);
}

void glyph_draw(Glyph glyph, int left, int top, uint8_t colour) {
    // Both loops shift out what they have drawn, and stop as soon as nothing is left.
    for (int y = top; glyph; y++, glyph <<= GLYPH_SIZE) {
        volatile uint8_t *pixel = framebuffer_pixel(left, y);
        for (uint8_t row = row_of(glyph, 0); row; pixel++, row <<= 1) {
            if (row & 0x80) *pixel = colour;
        }
    }
}

Glyph glyph_magnify(Glyph glyph, int quarter) {
    // Four pixels, each made two wide.
    static const uint8_t widened[16] = {0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F,
                                        0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF};
    int top = quarter < 2 ? 0 : 4;
    Glyph large = 0;
    for (int y = top; y < top + 4; y++) {
        uint8_t row = row_of(glyph, y);
        Glyph wide = widened[quarter % 2 ? row & 0xF : row >> 4];
        large = large << 16 | wide << 8 | wide;
    }
    return large;
}

// The rows are bytes, so this is the instruction that changes a number's byte order.
Glyph glyph_flip(Glyph glyph) {
    return __builtin_bswap64(glyph);
}

// Reversing all 64 bits turns the picture half round, which is a mirror and a flip together.
Glyph glyph_mirror(Glyph glyph) {
    __asm__("rbit %0, %0" : "+r"(glyph));
    return glyph_flip(glyph);
}

Glyph glyph_transpose(Glyph glyph) {
    Glyph turned = 0;
    for (int y = 0; y < GLYPH_SIZE; y++) {
        for (int x = 0; x < GLYPH_SIZE; x++) {
            if (glyph & GLYPH_BIT(x, y)) turned |= GLYPH_BIT(y, x);
        }
    }
    return turned;
}
