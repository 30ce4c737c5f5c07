/* The tiles that must cross a *border*, the edge between two neighbouring lines of the board.
 *
 * If one side has more tiles of a colour than it has cells for them, so many must cross. Where no tiles are
 * alike, the sum over all borders is Manhattan distance. */
#pragma once

#include "heuristic/registry.h"

typedef struct {
    unsigned axis, line; /* it lies after this line */
} border;

static inline border border_crossed(const board_lines *lines, tile_step s) {
    const uint8_t *line = lines->of[s.axis];
    return (border){s.axis, line[s.from < s.to ? s.from : s.to]};
}

unsigned border_crossings(const board_lines *lines, const rules *r, const position *p, border b);

/* What the step that made `p` has added to those of the border that it crossed: -1, 0 or 1. Tile t is in cell
 * where[t * stride]. */
int crossings_change(const component *c, unsigned home, const uint8_t *where, size_t stride, tile_step s);
