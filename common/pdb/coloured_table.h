/* A colouring's table in memory: two bits for each state.
 *
 * A move changes a distance by -1, 0 or 1, so a *code* of 1 + the distance modulo 3 tells a state's distance
 * from a neighbour's. Code 0 is for states that cannot reach the goal. Each arrangement has a row of two
 * masks of the blank's cells, for bit 0 and bit 1 of the codes. */
#pragma once

#include "base/bytes.h"
#include "pdb/table.h"

static inline unsigned code_of_distance(unsigned distance) { return 1 + distance % 3; }

/* What a move from a state with one code to a state with the other adds to the distance. */
static inline int distance_change(unsigned from, unsigned to) { return (int)((to + 4 - from) % 3) - 1; }

static inline const uint8_t *coloured_row(const table *t, uint32_t rank) {
    return table_rows(t) + rank * coloured_row_bytes(t->arrangements->cells);
}

static inline unsigned code_in_row(const uint8_t *row, size_t mask_bytes, unsigned blank) {
    const uint64_t masks = number_load(row, 2 * mask_bytes) >> blank;
    return (unsigned)(masks & 1) | (unsigned)(masks >> (8 * mask_bytes - 1) & 2);
}

/* `cells` is as for arrangement_rank. */
unsigned coloured_code(const table *t, const uint8_t *cells, unsigned blank);
/* A state's whole distance, found by walking downhill. It fails as table_distance does. */
bool coloured_distance(const table *t, const uint8_t *cells, unsigned blank, unsigned *distance);
