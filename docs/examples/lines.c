/* Tiles that are out of their goal row, plus tiles that are out of their goal column. */
#include "heuristic/registry.h"

static unsigned wrong_lines(const board_lines *lines, unsigned tile, unsigned cell) {
    return (unsigned)(lines->of[AXIS_ROWS][cell] != lines->of[AXIS_ROWS][tile]) +
           (lines->of[AXIS_COLUMNS][cell] != lines->of[AXIS_COLUMNS][tile]);
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    unsigned sum = 0;
    for (unsigned tile = 0; tile < slide_cells(p->size); tile++)
        if (tile != p->home) sum += wrong_lines(c->lines, tile, p->where[tile]);
    return sum;
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    return before - wrong_lines(c->lines, s.tile, s.from) + wrong_lines(c->lines, s.tile, s.to);
}

const heuristic_kind LINES = {"lines", "tiles out of row plus out of column", .start = start, .step = step};
