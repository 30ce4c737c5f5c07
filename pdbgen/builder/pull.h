/* The builder's inner loop: one block pulls what its neighbours have reached. */
#pragma once

#include "builder/word_map.h"

typedef struct {
    const uint32_t *seen; /* the neighbour's words */
    unsigned slot_move;   /* that turns an order of the pulling block into the neighbour's */
} pull_source;

/* Adds to `seen` the states beside a seen state of any source. Writes the new ones to `fresh` and returns
 * their number. */
typedef uint32_t pull_kernel(const word_map *map, const pull_source *sources, size_t count, uint32_t *seen,
                             uint32_t *fresh);

pull_kernel pull_portable, pull_avx2;
