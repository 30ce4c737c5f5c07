/* Manhattan distance, a vector of nodes at a time. */
#include "heuristic/lane_steps.h"

INLINE void step(const lane_batch batch, const lane_component c, const bool wide) {
    for (size_t i = 0; i < batch.count; i += LANES) {
        const planes chunk = planes_from(batch.nodes, i);
        const tile_steps s = tile_steps_of(batch.fields, chunk);
        spend_slack(chunk, &c, moved_farther(step_lines_of(c.component->lines, &s, wide)) & 2);
    }
}

LANE_STEP(manhattan_lanes) { FOR_WIDTH(batch->fields, step, *batch, *c); }
