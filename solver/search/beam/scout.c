/* When to send a beam search ahead of IDA*, and how wide. */
#include "search/beam/scout.h"

enum { NARROWEST = 24, WIDEST = 1 << 22, WIDENING = 4 };
/* A beam's luck depends more on its width than on the iteration's size, so small iterations get a larger
 * share. So do huge ones, whose solutions are few. */
static const double SMALL_SHARE = 0.2, SMALL_NODES = 3e4, LARGE_SHARE = 1.0 / 32, HUGE_SHARE = 1.0 / 16,
                    HUGE_NODES = 2e7;

static size_t width_for(double nodes, unsigned levels) {
    return (size_t)MIN(nodes / (2.0 * (levels + 1)), WIDEST);
}

static beam_outcome run(const scout *s, beam_request request) {
    if (request.bound < estimate_value(&s->root->heuristic, &s->root->estimate) ||
        !lanes_suit(&s->root->heuristic, &s->root->estimate, request.bound))
        return BEAM_STOPPED;
    lane_plan plan;
    lane_plan_init(&plan, &s->root->heuristic, s->root->isa);
    request.plan = &plan;
    request.root = s->root;
    request.width = MIN(request.width, s->memory / beam_bytes_per_node(&plan, request.bound));
    return request.width ? beam_search(s->worker, &request) : BEAM_STOPPED;
}

void scout_bound(const scout *s, unsigned bound, double expected, const _Atomic bool *stop) {
    const size_t widest = width_for(MIN(expected * SMALL_SHARE, SMALL_NODES) + expected * LARGE_SHARE +
                                        MAX(expected - HUGE_NODES, 0) * HUGE_SHARE,
                                    bound);
    size_t width = widest;
    while (width / WIDENING >= NARROWEST) width /= WIDENING;
    for (; width >= NARROWEST && width <= widest; width *= WIDENING)
        if (run(s, (beam_request){.bound = bound, .width = width, .stop = stop}) != BEAM_MISSED) return;
}

void scout_improve(const scout *s, double nodes) {
    search *owner = s->root->search;
    if (search_satisfied(owner)) return;
    const unsigned bound = MIN(search_incumbent(owner) - bound_step(s->root->problem),
                               lanes_loosest_bound(&s->root->heuristic, &s->root->estimate));
    run(s,
        (beam_request){.bound = bound, .width = MAX(width_for(nodes, search_lower_bound(owner)), NARROWEST)});
}
