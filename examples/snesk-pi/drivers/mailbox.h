// Requests to the firmware, which runs on the GPU and owns the display.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// A message is a header, any number of tags, and a zero. It must be aligned to 16 bytes.
typedef struct {
    uint32_t size; // of the whole message, in bytes
    uint32_t status;
} MessageHeader;

// A tag is followed by its values. The firmware writes its answer over them.
typedef struct {
    uint32_t id;
    uint32_t size; // of the values, in bytes
    uint32_t status;
} Tag;

// Sends a message, waits for the answer, and says whether the firmware understood.
bool mailbox_call(MessageHeader *message);
