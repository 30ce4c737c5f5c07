/* The primitives for AVX2: 32 lanes. */
#pragma once

#define THIS_VERSION(name) name##_avx2
enum { LANES = 32, WINDOW = 16 };

#include "lanes/primitives.h"

#include <immintrin.h>

INLINE bytes lookup16(const uint8_t *values, bytes index) {
    const __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)values));
    return (bytes)_mm256_shuffle_epi8(both_halves, (__m256i)index);
}

INLINE bytes lookup32(const uint8_t *values, bytes index) {
    return (bytes)_mm256_blendv_epi8((__m256i)lookup16(values, index), (__m256i)lookup16(values + 16, index),
                                     _mm256_slli_epi16((__m256i)index, 3));
}

INLINE bytes lookup_window(const uint8_t *values, bytes index) { return lookup16(values, index); }
INLINE bytes least(bytes a, bytes b) { return (bytes)_mm256_min_epi8((__m256i)a, (__m256i)b); }
INLINE bytes greatest(bytes a, bytes b) { return (bytes)_mm256_max_epi8((__m256i)a, (__m256i)b); }
INLINE uint64_t sign_bits(bytes v) { return (uint32_t)_mm256_movemask_epi8((__m256i)v); }
