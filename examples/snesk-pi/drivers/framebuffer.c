#include "framebuffer.h"

#include "mailbox.h"

#define ALLOCATE_BUFFER 0x40001
#define GET_PITCH 0x40008
#define SET_PHYSICAL_SIZE 0x48003
#define SET_VIRTUAL_SIZE 0x48004
#define SET_DEPTH 0x48005
#define SET_PALETTE 0x4800B

#define DEPTH 8
#define MAX_COLOURS 256

// The firmware answers with an address as the GPU sees it. The processor's is the low 30 bits.
#define BUS_ADDRESS_MASK 0x3FFFFFFF

static volatile uint8_t *pixels;
// The bytes from one row to the next, which may be more than the width.
static uint32_t pitch;

static bool set_mode(void) {
    static _Alignas(16) struct {
        MessageHeader header;
        struct { Tag tag; uint32_t width, height; } physical, virtual;
        struct { Tag tag; uint32_t bits; } depth;
        struct { Tag tag; uint32_t address, size; } buffer;
        struct { Tag tag; uint32_t bytes; } pitch;
        uint32_t end;
    } message = {
        .header = {.size = sizeof message},
        .physical = {{.id = SET_PHYSICAL_SIZE, .size = 8}, SCREEN_WIDTH, SCREEN_HEIGHT},
        .virtual = {{.id = SET_VIRTUAL_SIZE, .size = 8}, SCREEN_WIDTH, SCREEN_HEIGHT},
        .depth = {{.id = SET_DEPTH, .size = 4}, DEPTH},
        // On the way in, the address's place holds the alignment that is wanted.
        .buffer = {{.id = ALLOCATE_BUFFER, .size = 8}, .address = 4096},
        .pitch = {{.id = GET_PITCH, .size = 4}},
    };
    if (!mailbox_call(&message.header)) return false;

    pixels = (volatile uint8_t *)(uintptr_t)(message.buffer.address & BUS_ADDRESS_MASK);
    pitch = message.pitch.bytes;
    return pixels && message.depth.bits == DEPTH;
}

// The firmware wants red in the low byte, and an opaque alpha in the high one.
static uint32_t palette_entry(uint32_t rgb) {
    return 0xFF000000 | (rgb & 0xFF) << 16 | (rgb & 0xFF00) | rgb >> 16;
}

static bool set_palette(const uint32_t *palette, int colours) {
    static _Alignas(16) struct {
        MessageHeader header;
        Tag tag;
        uint32_t first, count, entries[MAX_COLOURS];
        uint32_t end;
    } message;
    message.header = (MessageHeader){.size = sizeof message};
    message.tag = (Tag){.id = SET_PALETTE, .size = 8 + sizeof message.entries};
    message.first = 0;
    message.count = colours;
    for (int i = 0; i < colours; i++) message.entries[i] = palette_entry(palette[i]);
    return mailbox_call(&message.header);
}

bool framebuffer_init(const uint32_t *palette, int colours) {
    return set_mode() && set_palette(palette, colours);
}

volatile uint8_t *framebuffer_pixel(int x, int y) {
    return pixels + y * pitch + x;
}

void framebuffer_fill(int x, int y, int width, int height, uint8_t colour) {
    for (int row = y; row < y + height; row++) {
        volatile uint8_t *pixel = framebuffer_pixel(x, row);
        for (int i = 0; i < width; i++) pixel[i] = colour;
    }
}
