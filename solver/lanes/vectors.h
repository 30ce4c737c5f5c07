/* Vectors of bytes in the instruction set that this file is being compiled for. */
#pragma once

#include "base/bytes.h"

#if defined(LANES_AVX512)
#include "lanes/avx512.h"
#elif defined(LANES_AVX2)
#include "lanes/avx2.h"
#elif defined(LANES_NEON)
#include "lanes/neon.h"
#else
#include "lanes/portable.h"
#endif

/* A board of more than 16 cells is *wide*, and needs the slower look-up. Kernels take that as a constant, so
 * that the compiler makes a version for each. */
#define FOR_WIDTH(fields, function, ...)                                                                     \
    ((fields)->cells > 16 ? function(__VA_ARGS__, true) : function(__VA_ARGS__, false))

/* For a table by cell. */
INLINE bytes lookup(const uint8_t *values, bytes index, bool wide) {
    return wide ? lookup32(values, index) : lookup16(values, index);
}

/* Lists the lanes below `count` whose byte of `plane` is not negative. It writes eight at a time, and then
 * moves on by as many as were real, so there is no branch on a lane. */
static inline void list_lanes(const uint8_t *plane, size_t count, lane_list *restrict list) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    size_t listed = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const uint64_t present = count - i < 64 ? (UINT64_C(1) << (count - i)) - 1 : UINT64_MAX;
        const uint64_t kept = ~sign_bits(load(plane + i)) & present;
#pragma GCC unroll 8
        for (size_t part = 0; part < LANES; part += 8) {
            const size_t mask = kept >> part & 255;
            number_store(list->lanes + listed, 8, BIT_PLACES[mask] + ones * (i + part));
            listed += BIT_COUNTS[mask];
        }
    }
    list->count = listed;
}

/* Prunes the lanes in which `slack` is negative. */
INLINE void drop_pruned(const lane_batch *batch, const uint8_t *slack) {
    uint8_t *pruned = batch->pruned;
    const size_t count = batch->count;
    for (size_t i = 0; i < count; i += LANES) store(pruned + i, load(pruned + i) | load(slack + i));
    list_lanes(pruned, count, batch->live);
}
