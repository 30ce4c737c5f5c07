/* No estimate at all, which makes a search blind. */
#include "heuristic/registry.h"

static unsigned start(const component *c, const position *p, uint8_t *state) { return 0; }
static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    return 0;
}

static void step_lanes(const lane_batch *batch, const lane_component *c) {
    uint8_t *slack = plane_at(batch->nodes, c->slack);
    for (size_t lane = 0, count = batch->count; lane < count; lane++) slack[lane]--;
}

const heuristic_kind ZERO = {"zero",
                             "a blind search",
                             start,
                             step,
                             .synonyms = {"dijkstra", "none"},
                             .serves_multi_tile = true,
                             .for_partial_goals = &ZERO,
                             .lanes = SAME_FOR_EVERY_ISA(step_lanes)};
