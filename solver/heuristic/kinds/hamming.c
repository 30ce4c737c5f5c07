/* Hamming distance: the number of tiles that are not in their goal cells. */
#include "heuristic/registry.h"

static unsigned start(const component *c, const position *p, uint8_t *state) {
    unsigned misplaced = 0;
    for (unsigned tile = 0; tile < slide_cells(p->size); tile++)
        misplaced += tile != p->home && p->where[tile] != tile;
    return misplaced;
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    return before + (s.from == s.tile) - (s.to == s.tile);
}

lane_step EACH_VERSION(hamming_lanes);

const heuristic_kind HAMMING = {"hamming",
                                "misplaced tiles",
                                start,
                                step,
                                .synonyms = {"misplaced"},
                                .dominates = &ZERO,
                                .lanes = VERSIONS_BY_ISA(hamming_lanes)};
