/* Manhattan distance: the sum over the tiles of the rows and columns between each and its goal cell. */
#pragma once

#include "heuristic/registry.h"

static inline unsigned tile_distance(const board_lines *lines, const position *p, unsigned tile) {
    return (unsigned)(abs(lines->of[AXIS_ROWS][tile] - lines->of[AXIS_ROWS][p->where[tile]]) +
                      abs(lines->of[AXIS_COLUMNS][tile] - lines->of[AXIS_COLUMNS][p->where[tile]]));
}

/* Where tiles are alike, each axis matches them to the cells of their colour in order. */
extern const heuristic_kind PARTIAL_MANHATTAN;
unsigned manhattan_under(const board_lines *lines, const rules *r, const position *p);

/* The distance after the step, which is 1 more or 1 less than `before`. */
static inline unsigned manhattan_after(const board_lines *lines, tile_step s, unsigned before) {
    const uint8_t *line = lines->of[s.axis];
    return before + (unsigned)(abs(line[s.to] - line[s.tile]) - abs(line[s.from] - line[s.tile]));
}
