/* Manhattan distance. */
#include "heuristic/kinds/manhattan.h"

#include "heuristic/kinds/crossings.h"

unsigned manhattan_under(const board_lines *lines, const rules *r, const position *p) {
    unsigned sum = 0;
    if (!r->partial) {
        for (unsigned tile = 0; tile < slide_cells(p->size); tile++)
            if (tile != p->home) sum += tile_distance(lines, p, tile);
        return sum;
    }
    for (unsigned axis = 0; axis < AXES; axis++)
        for (border b = {axis, 0}; b.line + 1 < line_count(p->size, axis); b.line++)
            sum += border_crossings(lines, r, p, b);
    return sum;
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    return manhattan_under(c->lines, c->rules, p);
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    return manhattan_after(c->lines, s, before);
}

static unsigned step_partial(const component *c, const position *p, tile_step s, unsigned before,
                             uint8_t *state) {
    return (unsigned)((int)before + crossings_change(c, p->home, p->where, 1, s));
}

static void step_partial_lanes(const lane_batch *batch, const lane_component *c) {
    const node_planes *fields = batch->fields;
    for (size_t i = 0; i < batch->live->count; i++) {
        const planes node = planes_from(batch->nodes, batch->live->lanes[i]);
        const uint8_t tile = *plane_at(node, fields->tile);
        const tile_step s = tile_step_of(tile, *plane_at(node, fields->blank), *plane_at(node, tile));
        uint8_t *slack = plane_at(node, c->slack);
        *slack =
            (uint8_t)(*slack - 1 - crossings_change(c->component, fields->blank, node.base, node.stride, s));
    }
}

const heuristic_kind PARTIAL_MANHATTAN = {"manhattan", .start = start, .step = step_partial,
                                          .lanes = SAME_FOR_EVERY_ISA(step_partial_lanes)};

lane_step EACH_VERSION(manhattan_lanes);

const heuristic_kind MANHATTAN = {"manhattan",
                                  "each tile's rows and columns from its goal",
                                  start,
                                  step,
                                  .synonyms = {"taxicab", "md"},
                                  .dominates = &HAMMING,
                                  .for_partial_goals = &PARTIAL_MANHATTAN,
                                  .lanes = VERSIONS_BY_ISA(manhattan_lanes)};
