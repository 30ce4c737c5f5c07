/* The primitives for any processor: 16 lanes in the compiler's generic vectors, and look-ups a lane at a
 * time. */
#pragma once

#define THIS_VERSION(name) name##_portable
enum { LANES = 16, WINDOW = 256 };

#include "lanes/primitives.h"

INLINE bytes lookup_window(const uint8_t *values, bytes index) {
    uint64_t halves[2];
    store(halves, index);
#pragma GCC unroll 2
    for (unsigned half = 0; half < 2; half++) {
        uint64_t found = 0;
#pragma GCC unroll 8
        for (unsigned lane = 8; lane--;) found = found << 8 | values[halves[half] >> 8 * lane & 255];
        halves[half] = found;
    }
    return (bytes)(uint64_t __attribute__((vector_size(LANES)))){halves[0], halves[1]};
}

INLINE bytes lookup16(const uint8_t *values, bytes index) { return lookup_window(values, index & 15); }
INLINE bytes lookup32(const uint8_t *values, bytes index) { return lookup_window(values, index & 31); }
INLINE bytes least(bytes a, bytes b) { return choose(a < b, a, b); }
INLINE bytes greatest(bytes a, bytes b) { return choose(a < b, b, a); }

INLINE uint64_t sign_bits(bytes v) {
    const uint64_t signs = UINT64_C(0x8080808080808080), gather = UINT64_C(0x0002040810204081);
    uint64_t halves[2];
    store(halves, v);
    return (halves[0] & signs) * gather >> 56 | (halves[1] & signs) * gather >> 56 << 8;
}
