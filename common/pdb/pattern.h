/* What a table holds: the goal cells of one group and the blank's goal region, up to symmetry. */
#pragma once

#include "puzzle/geometry.h"

#include <slide/tables.h>

/* Of all the symmetric images of a group, the one that is no taller than wide and then has the least
 * (cells, blank). Two groups share a table exactly when their patterns are equal. */
typedef struct {
    slide_size size;
    uint8_t blank; /* the lowest cell of the free region that holds the blank in the goal */
    uint32_t cells;
} pattern;

/* How to read a board's group in its pattern's table. Tables number cells along the snake (see layout.h),
 * and a group's tiles in the order in which the snake meets their goal cells. */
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
/* "4x4_0_1-2-3-4-5-6-7": the size, the blank and the cells. */
pattern_text pattern_name(const pattern *p);
/* The places of the pattern's tiles in the goal, in ascending order. Returns their number. */
unsigned pattern_goal(const pattern *p, uint8_t places[SLIDE_MAX_GROUP_TILES]);

/* Turns a cell into its place on the snake, and back. */
static inline unsigned snake(slide_size size, unsigned cell) {
    const unsigned x = cell % size.width, y = cell / size.width;
    return y % 2 ? cell - x + (size.width - 1U - x) : cell;
}
