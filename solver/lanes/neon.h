/* The primitives for NEON, which every 64-bit Arm processor has: 16 lanes, and a 32-entry look-up in one
 * instruction. */
#pragma once

#define THIS_VERSION(name) name##_neon
enum { LANES = 16, WINDOW = 16 };

#include "lanes/primitives.h"

#include <arm_neon.h>

INLINE bytes lookup16(const uint8_t *values, bytes index) {
    return (bytes)vqtbl1q_u8(vld1q_u8(values), (uint8x16_t)index);
}

INLINE bytes lookup32(const uint8_t *values, bytes index) {
    return (bytes)vqtbl2q_u8((uint8x16x2_t){{vld1q_u8(values), vld1q_u8(values + 16)}}, (uint8x16_t)index);
}

INLINE bytes lookup_window(const uint8_t *values, bytes index) { return lookup16(values, index); }
INLINE bytes least(bytes a, bytes b) { return (bytes)vminq_s8((int8x16_t)a, (int8x16_t)b); }
INLINE bytes greatest(bytes a, bytes b) { return (bytes)vmaxq_s8((int8x16_t)a, (int8x16_t)b); }

/* NEON has no instruction for this. Each negative lane keeps its own bit of a byte, and each half is added
 * up. */
INLINE uint64_t sign_bits(bytes v) {
    const uint8x16_t bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t kept = vandq_u8((uint8x16_t)(v < 0), bits);
    return vaddv_u8(vget_low_u8(kept)) | (uint64_t)vaddv_u8(vget_high_u8(kept)) << 8;
}
