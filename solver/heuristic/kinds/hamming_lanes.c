/* Hamming distance, a vector of nodes at a time. */
#include "heuristic/lane_steps.h"

LANE_STEP(hamming_lanes) {
    for (size_t i = 0; i < batch->count; i += LANES) {
        const planes chunk = planes_from(batch->nodes, i);
        const tile_steps s = tile_steps_of(batch->fields, chunk);
        spend_slack(chunk, c, 1 - (s.from == s.tile) + (s.to == s.tile)); /* a comparison that holds is -1 */
    }
}
