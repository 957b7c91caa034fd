#include "mailbox.h"

#include "board.h"

// There are two queues: mailbox 0 from the GPU, and mailbox 1 to it.
#define MAILBOX0_READ REGISTER(0xB880)
#define MAILBOX0_STATUS REGISTER(0xB898)
#define MAILBOX1_WRITE REGISTER(0xB8A0)
#define MAILBOX1_STATUS REGISTER(0xB8B8)

#define FULL (1u << 31)
#define EMPTY (1u << 30)
#define PROPERTY_CHANNEL 8
#define SUCCESS 0x80000000

// The GPU sees RAM at this address too, without going through its cache.
#define UNCACHED_ALIAS 0xC0000000

bool mailbox_call(MessageHeader *message) {
    // The alignment leaves the low four bits of the address free for the channel.
    uint32_t request = (uint32_t)(uintptr_t)message | UNCACHED_ALIAS | PROPERTY_CHANNEL;

    MEMORY_BARRIER(); // The message must be in RAM before the GPU hears of it.
    while (MAILBOX1_STATUS & FULL) {}
    MAILBOX1_WRITE = request;

    do {
        while (MAILBOX0_STATUS & EMPTY) {}
    } while (MAILBOX0_READ != request);
    MEMORY_BARRIER(); // The GPU has changed the message behind the compiler's back.

    return message->status == SUCCESS;
}
