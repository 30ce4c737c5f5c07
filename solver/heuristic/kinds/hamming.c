/* Hamming distance: the number of tiles that are not in their goal cells. */
#include "heuristic/registry.h"

static unsigned is_misplaced(const rules *r, unsigned tile, unsigned cell) {
    return r->colours[tile] != r->colours[cell];
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    unsigned misplaced = 0;
    for (unsigned tile = 0; tile < slide_cells(p->size); tile++)
        misplaced += tile != p->home && is_misplaced(c->rules, tile, p->where[tile]);
    return misplaced;
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    return before + is_misplaced(c->rules, s.tile, s.to) - is_misplaced(c->rules, s.tile, s.from);
}

lane_step EACH_VERSION(hamming_lanes);

/* The vector form knows nothing of colours. */
static const heuristic_kind PARTIAL = {"hamming", .start = start, .step = step};

const heuristic_kind HAMMING = {"hamming",
                                "misplaced tiles",
                                start,
                                step,
                                .synonyms = {"misplaced"},
                                .dominates = &ZERO,
                                .for_partial_goals = &PARTIAL,
                                .lanes = VERSIONS_BY_ISA(hamming_lanes)};
