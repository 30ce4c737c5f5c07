/* Laying a heuristic's nodes out in planes. */
#include "search/kernel/plan.h"

#include "base/bytes.h"

enum { VALUE_BYTES = 2 };

unsigned lanes_loosest_bound(const heuristic *h, const estimate *start) {
    unsigned least = UINT16_MAX;
    for (unsigned i = 0; i < h->count; i++) least = MIN(least, start->values[i]);
    return least + MAX_SLACK - metric_grace(h->rules->metric);
}

bool lanes_suit(const heuristic *h, const estimate *start, unsigned bound) {
    for (unsigned i = 0; i < h->count; i++)
        if (h->components[i].lane_bytes == NOT_IN_LANES) return false;
    return slide_cells(h->size) <= MAX_LANE_CELLS && bound <= lanes_loosest_bound(h, start);
}

/* Stands in for a vector form that is missing or cannot hold the board. Its planes hold its estimate, and
 * then its state. */
static void step_one_by_one(const lane_batch *batch, const lane_component *c) {
    const node_planes *fields = batch->fields;
    const unsigned bytes = VALUE_BYTES + c->component->state_bytes;
    position p = {.size = fields->size, .home = (uint8_t)fields->blank};
    uint8_t kept[VALUE_BYTES + MAX_STATE_BYTES] = {0};
    for (size_t i = 0; i < batch->live->count; i++) {
        const planes node = planes_from(batch->nodes, batch->live->lanes[i]);
        for (unsigned tile = 0; tile < fields->cells; tile++)
            p.at[p.where[tile] = *plane_at(node, tile)] = (uint8_t)tile;
        for (unsigned byte = 0; byte < bytes; byte++) kept[byte] = *plane_at(node, c->state + byte);
        const uint8_t tile = *plane_at(node, fields->tile);
        const tile_step s = tile_step_of(tile, p.where[p.home], p.where[tile]);
        const unsigned before = (unsigned)number_load(kept, VALUE_BYTES);
        const unsigned after = c->component->kind->step(c->component, &p, s, before, kept + VALUE_BYTES);
        number_store(kept, VALUE_BYTES, after);
        for (unsigned byte = 0; byte < bytes; byte++) *plane_at(node, c->state + byte) = kept[byte];
        *plane_at(node, c->slack) = (uint8_t)(*plane_at(node, c->slack) - 1 + before - after);
    }
}

void lane_plan_init(lane_plan *plan, const heuristic *h, slide_isa isa) {
    static const kernel *const kernels[ISA_SLOTS] = VERSIONS_BY_ISA(kernel);
    const unsigned cells = slide_cells(h->size);
    plan->kernel = kernels[isa];
    plan->slack = cells;
    plan->slack_count = h->count;
    unsigned next = cells + h->count;
    for (unsigned i = 0; i < h->count; i++) {
        const component *c = &h->components[i];
        lane_step *step =
            cells <= MAX_LANE_CELLS && c->lane_bytes != NOT_IN_LANES ? c->kind->lanes[isa] : NULL;
        unsigned run = 1;
        while (step && i + run < h->count && c[run].kind == c->kind) run++;
        plan->components[i] = (lane_component){c, step ? step : step_one_by_one, cells + i, next, run};
        next += step ? c->lane_bytes : VALUE_BYTES + (unsigned)c->state_bytes;
    }
    const bool multi_tile = h->rules->metric == SLIDE_MULTI_TILE;
    plan->rules = h->rules;
    plan->heading = next;
    plan->inherited = next += multi_tile;
    plan->onward = multi_tile ? next + 2 : h->home;
    plan->count = next + 2 + multi_tile;
    plan->fields =
        (node_planes){.size = h->size, .cells = cells, .blank = h->home, .move = next, .tile = next + 1};
    for (unsigned move = 0; move < MOVES; move++)
        plan->fields.offsets[move] = (uint8_t)move_offset(h->size, move);
    list_legal_moves(h->size, plan->legal);
    memcpy(plan->moves_by, multi_tile ? EVERY_LANE : plan->legal, multi_tile ? ALL_MOVES + 1 : cells);
}

void lane_store(const lane_plan *plan, const position *p, const estimate *e, unsigned left, unsigned heading,
                planes nodes) {
    uint8_t node[MAX_PLANES] = {0};
    memcpy(node, p->where, plan->fields.cells);
    node[plan->heading] = (uint8_t)heading;
    for (unsigned i = 0; i < plan->slack_count; i++) {
        const lane_component *lanes = &plan->components[i];
        const component *c = lanes->component;
        uint8_t *state = node + lanes->state;
        node[lanes->slack] = (uint8_t)(left + metric_grace(plan->rules->metric) - e->values[i]);
        if (lanes->step == step_one_by_one)
            memcpy(mempcpy(state, &e->values[i], VALUE_BYTES), e->state + c->state, c->state_bytes);
        else if (c->kind->pack_lane)
            c->kind->pack_lane(c, e->state + c->state, state);
        else
            memcpy(state, e->state + c->state, c->state_bytes);
    }
    for (unsigned plane = 0; plane < plan->count; plane++) *plane_at(nodes, plane) = node[plane];
}
