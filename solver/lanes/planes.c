/* The tables that turn masks of lanes into lists. */
#include "lanes/planes.h"

#define SAME(m) (uint8_t)(m)
#define COUNT(m) (uint8_t) __builtin_popcount(m)
#define PLACE(m, b) ((uint64_t)((m) >> (b)&1) * (b) << 8 * COUNT((m) & ((1U << (b)) - 1)))
#define PLACES(m)                                                                                            \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) | PLACE(m, 7))
#define EACH_4(f, m) f(m), f((m) + 1), f((m) + 2), f((m) + 3)
#define EACH_16(f, m) EACH_4(f, m), EACH_4(f, (m) + 4), EACH_4(f, (m) + 8), EACH_4(f, (m) + 12)
#define EACH_64(f, m) EACH_16(f, m), EACH_16(f, (m) + 16), EACH_16(f, (m) + 32), EACH_16(f, (m) + 48)
#define EACH_BYTE(f) EACH_64(f, 0U), EACH_64(f, 64U), EACH_64(f, 128U), EACH_64(f, 192U)

const uint64_t BIT_PLACES[256] = {EACH_BYTE(PLACES)};
const uint8_t BIT_COUNTS[256] = {EACH_BYTE(COUNT)};
const uint8_t EVERY_LANE[BATCH] = {EACH_BYTE(SAME)};
