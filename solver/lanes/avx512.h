/* The primitives for AVX-512 with VBMI: 64 lanes, and a 32-entry look-up in one instruction. */
#pragma once

#define THIS_VERSION(name) name##_avx512
enum { LANES = 64, WINDOW = 32 };

#include "lanes/primitives.h"

#include <immintrin.h>

INLINE bytes lookup16(const uint8_t *values, bytes index) {
    return (bytes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)values)),
                                      (__m512i)index);
}

INLINE bytes lookup32(const uint8_t *values, bytes index) {
    const __m512i both_halves = _mm512_broadcast_i64x4(_mm256_loadu_si256((const __m256i *)values));
    return (bytes)_mm512_permutexvar_epi8((__m512i)index, both_halves);
}

INLINE bytes lookup_window(const uint8_t *values, bytes index) { return lookup32(values, index); }
INLINE bytes least(bytes a, bytes b) { return (bytes)_mm512_min_epi8((__m512i)a, (__m512i)b); }
INLINE bytes greatest(bytes a, bytes b) { return (bytes)_mm512_max_epi8((__m512i)a, (__m512i)b); }
INLINE uint64_t sign_bits(bytes v) { return _mm512_movepi8_mask((__m512i)v); }
