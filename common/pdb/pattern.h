/* What a table holds: the goal cells of one group and the blank's goal region, or a colouring, up to
 * symmetry. */
#pragma once

#include "puzzle/geometry.h"

#include <slide/tables.h>

/* Of all the symmetric images of a group, the one that is no taller than wide and then has the least
 * (cells, blank), or for a colouring the least colours. Two groups share a table exactly when their patterns
 * are equal. */
typedef struct {
    slide_size size;
    uint8_t blank; /* the lowest cell of the free region that holds the blank in the goal */
    uint32_t cells;
    /* A colouring has these instead of those two. */
    bool coloured;
    slide_metric metric;
    uint8_t colours[SLIDE_MAX_TABLE_CELLS]; /* by cell: 0 for the blank's, and the rest in the order in which
                                               they appear */
} pattern;

/* How to read a board's group in its pattern's table. Tables number cells along the snake (see layout.h),
 * and a group's tiles in the order in which the snake meets their goal cells. A colouring's has only `place`,
 * and its places are plain cells. */
typedef struct {
    pattern pattern;
    uint8_t tile_count;
    uint8_t tiles[SLIDE_MAX_GROUP_TILES]; /* each tile's goal cell on the board */
    uint8_t place[SLIDE_MAX_TABLE_CELLS]; /* each cell of the board as a place on the snake */
} projection;

typedef struct {
    char text[48];
} pattern_text;

projection projection_of(const slide_partition *partition, unsigned group);
bool pattern_equal(const pattern *a, const pattern *b);
/* Whether an earlier group of the partition has the same pattern. */
bool pattern_shared(const slide_partition *partition, unsigned group);
/* "4x4_0_1-2-3-4-5-6-7": the size, the blank and the cells. "3x2_multi_aabab0": the size, the metric and the
 * colours. */
pattern_text pattern_name(const pattern *p);
/* The places of the pattern's tiles in the goal, in ascending order. Returns their number. */
unsigned pattern_goal(const pattern *p, uint8_t places[SLIDE_MAX_GROUP_TILES]);

/* Turns a cell into its place on the snake, and back. */
static inline unsigned snake(slide_size size, unsigned cell) {
    const unsigned x = cell % size.width, y = cell / size.width;
    return y % 2 ? cell - x + (size.width - 1U - x) : cell;
}
