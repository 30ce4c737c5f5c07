/* A search that goes level by level through the kernel. */
#include "search/levels.h"

void levels_lay_out(levels *l, arena *memory) {
    const size_t capacity = levels_capacity(l), stride = plane_stride(capacity);
    l->children = (planes){arena_take(memory, l->plan->count * stride), stride};
    l->nodes = (planes){arena_take(memory, l->plan->count * stride), stride};
    l->links = arena_take(memory, (capacity + MOVES) * sizeof *l->links);
    l->next_links = arena_take(memory, (capacity + MOVES) * sizeof *l->links);
    l->slack_sums = arena_take(memory, (capacity + PLANE_OVERRUN) * sizeof *l->slack_sums);
    l->live = arena_take(memory, capacity / BATCH * sizeof *l->live);
    l->trail = arena_take(memory, (levels_most(l) + 1) * l->width * sizeof *l->trail);
}

unsigned levels_start(levels *l, unsigned moves) {
    const lane_plan *plan = l->plan;
    const position *start = &l->root->problem->start;
    lane_store(plan, start, &l->root->estimate, l->bound, NO_HEADING, l->nodes);
    plan->kernel->sum_slacks(plan, l->nodes, 1, l->slack_sums);
    l->depth = 0;
    l->kept = l->next_count = 0;
    const uint8_t allowed = (uint8_t)(moves & position_moves(start));
    l->count = l->bound ? plan->kernel->expand(plan, l->nodes, &(lane_list){.count = 1}, &allowed,
                                               l->children, l->links, 0)
                        : 0;
    return l->slack_sums[0];
}

size_t levels_evaluate(levels *l, size_t first, lane_list *goals) {
    const size_t count = MIN(BATCH, l->count - first);
    const planes nodes = planes_from(l->nodes, first);
    l->plan->kernel->evaluate(l->plan, planes_from(l->children, first), count, nodes, &l->live[first / BATCH],
                              goals);
    l->plan->kernel->sum_slacks(l->plan, nodes, count, l->slack_sums + first);
    return count;
}

void levels_expand(levels *l, size_t first, const uint8_t *moves) {
    const lane_list *live = &l->live[first / BATCH];
    const planes nodes = planes_from(l->nodes, first);
    assert(l->kept + live->count <= l->width);
    const uint8_t *made = plane_at(nodes, l->plan->fields.move);
    const uint32_t *links = l->links + first;
    uint32_t *restrict trail = l->trail + l->depth * l->width + l->kept;
    for (size_t i = 0, count = live->count; i < count; i++)
        trail[i] = links[live->lanes[i]] * MOVES + made[live->lanes[i]];
    l->next_count +=
        l->plan->kernel->expand(l->plan, nodes, live, moves, planes_from(l->children, l->next_count),
                                l->next_links + l->next_count, (uint32_t)l->kept);
    l->kept += live->count;
}

void levels_descend(levels *l) {
    uint32_t *spent = l->links;
    l->links = l->next_links;
    l->next_links = spent;
    l->count = ++l->depth < levels_most(l) ? l->next_count : 0;
    l->kept = l->next_count = 0;
}

void levels_path(const levels *l, size_t child, uint8_t *moves) {
    moves[l->depth] = (uint8_t)levels_move(l, child);
    uint32_t parent = l->links[child];
    for (unsigned level = l->depth; level--;) {
        const uint32_t entry = l->trail[level * l->width + parent];
        moves[level] = entry % MOVES;
        parent = entry / MOVES;
    }
}
