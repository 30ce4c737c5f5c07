/* Little-endian numbers in stored files, and bit masks. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_POINTER__ != 8
#error "slide needs a 64-bit little-endian processor"
#endif

#include <string.h>

static inline uint64_t number_load(const uint8_t *at, size_t width) {
    uint64_t number = 0;
    memcpy(&number, at, width);
    return number;
}

static inline void number_store(uint8_t *at, size_t width, uint64_t number) { memcpy(at, &number, width); }

static inline uint32_t bit(unsigned index) { return UINT32_C(1) << index; }
static inline unsigned lowest_bit(uint64_t mask) { return (unsigned)__builtin_ctzll(mask); }
static inline unsigned bit_count(uint64_t mask) { return (unsigned)__builtin_popcountll(mask); }
