/* Manhattan distance. */
#include "heuristic/kinds/manhattan.h"

unsigned manhattan_distance(const board_lines *lines, const position *p) {
    unsigned sum = 0;
    for (unsigned tile = 0; tile < slide_cells(p->size); tile++)
        if (tile != p->home) sum += tile_distance(lines, p, tile);
    return sum;
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    return manhattan_distance(c->lines, p);
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    return manhattan_after(c->lines, s, before);
}

lane_step EACH_VERSION(manhattan_lanes);

const heuristic_kind MANHATTAN = {"manhattan",
                                  "each tile's rows and columns from its goal",
                                  start,
                                  step,
                                  .synonyms = {"taxicab", "md"},
                                  .dominates = &HAMMING,
                                  .lanes = VERSIONS_BY_ISA(manhattan_lanes)};
