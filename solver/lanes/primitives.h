/* The operations that each instruction set supplies. Its file defines LANES and WINDOW, includes this, and
 * defines them. */
#pragma once

#include "lanes/planes.h"

#include <string.h>

#ifdef SLIDE_SANITIZED /* instrumented and inlined, a kernel takes minutes to compile */
#define INLINE static __attribute__((noinline, unused))
#else
#define INLINE static inline __attribute__((always_inline))
#endif

/* A comparison of two gives -1 in the lanes where it holds, and 0 in the others. */
typedef int8_t bytes __attribute__((vector_size(LANES)));
typedef uint8_t unsigned_bytes __attribute__((vector_size(LANES)));

/* values[index] in each lane, for indices below 16 and 32. Other indices give anything. */
INLINE bytes lookup16(const uint8_t *values, bytes index);
INLINE bytes lookup32(const uint8_t *values, bytes index);
/* The same for indices below WINDOW, the parents whose children one look-up makes. Half a vector of parents
 * seldom has more than a vector of children. */
INLINE bytes lookup_window(const uint8_t *values, bytes index);
/* These two are asked only of lanes that are not negative. */
INLINE bytes least(bytes a, bytes b);
INLINE bytes greatest(bytes a, bytes b);
/* Bit i is set if lane i is negative. */
INLINE uint64_t sign_bits(bytes v);

INLINE bytes splat(unsigned value) { return (bytes){0} + (int8_t)value; }
INLINE bytes choose(bytes mask, bytes yes, bytes no) { return (mask & yes) | (~mask & no); }
/* Arithmetic that may wrap, as it does in lanes past the last node. */
INLINE bytes plus(bytes a, bytes b) { return (bytes)((unsigned_bytes)a + (unsigned_bytes)b); }
INLINE bytes minus(bytes a, bytes b) { return (bytes)((unsigned_bytes)a - (unsigned_bytes)b); }

INLINE bytes load(const void *from) {
    bytes v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE void store(void *to, bytes v) { memcpy(to, &v, sizeof v); }
