// GCC calls these two to clear and copy structures, even in a program with no C library.
#include <stddef.h>

// Otherwise the optimiser may turn each loop below into a call of the function that it is in.
#pragma GCC optimize("no-tree-loop-distribute-patterns")

void *memset(void *to, int value, size_t count) {
    unsigned char *bytes = to;
    for (size_t i = 0; i < count; i++) bytes[i] = value;
    return to;
}

void *memcpy(void *to, const void *from, size_t count) {
    unsigned char *bytes = to;
    const unsigned char *source = from;
    for (size_t i = 0; i < count; i++) bytes[i] = source[i];
    return to;
}
