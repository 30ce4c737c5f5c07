/* Choosing, for one board, the views whose lazy maximum searches it fastest.
 *
 * Every view prunes some nodes that the others leave, and costs a look-up at each node that survives. From
 * the current choice, the search adds the view that lowers the product most, and drops any that no longer
 * pay. */
#include "choose.h"

#include "base/bytes.h"
#include "base/error.h"

#include <math.h>

typedef struct {
    const slide_solver *solver;
    worker *worker;
    attempt *attempt;
    const armament *arms;
    unsigned bound;
    estimate start; /* by all the views */
    uint32_t views;
    double nodes, cost;
} chooser;

/* In look-ups of a small table, as measured. */
static double cost_per_node(const heuristic *h) {
    const bool wide = slide_cells(h->size) > 16;
    double cost = wide ? 2.5 : 1.2;
    for (unsigned i = 0; i < h->view_count; i++) cost += wide && h->views[i]->largest > 6 ? 1.25 : 1;
    return cost;
}

/* Takes `views` if they cost less than the choice so far, and returns their cost. */
static double try_views(chooser *c, uint32_t views) {
    heuristic h;
    armament_subset(c->arms, views, &h);
    estimate start = c->start;
    const uint8_t *terms = c->start.terms;
    for (unsigned i = 0, kept = 0; i < c->arms->all.view_count; terms += c->arms->all.views[i++]->group_count)
        for (unsigned g = 0; views & bit(i) && g < c->arms->all.views[i]->group_count; g++)
            start.terms[kept++] = terms[g];
    iteration it;
    bool complete =
        iteration_init(&it, c->attempt, &h, &start, c->solver->kernel, ITERATION_MEASURE, c->bound, HUGE_VAL);
    if (complete) {
        it.node_cap = isinf(c->cost) ? 0 : (uint64_t)(1.25 * c->cost / cost_per_node(&h)) + 1;
        crew_open(c->worker->crew, &it);
        complete = crew_finish(c->worker, &it);
    }
    const double nodes = (double)it.generated + 1, cost = complete ? nodes * cost_per_node(&h) : HUGE_VAL;
    iteration_free(&it);
    if (cost < c->cost) {
        c->views = views;
        c->nodes = nodes;
        c->cost = cost;
    }
    return cost;
}

bool choose_views(const slide_solver *solver, worker *w, attempt *a, const armament *arms, unsigned bound,
                  uint32_t *views, double *gain, slide_error *error) {
    chooser c = {.solver = solver,
                 .worker = w,
                 .attempt = a,
                 .arms = arms,
                 .bound = bound,
                 .views = *views,
                 .cost = HUGE_VAL};
    if (!estimate_start(&arms->all, &a->start, &c.start, error)) return false;
    try_views(&c, *views);
    const double nodes_before = c.nodes;
    /* A view that does not help now is unlikely to help beside more, and is not tried again. */
    uint32_t hopeful = (uint32_t)((UINT64_C(1) << arms->all.view_count) - 1) & ~c.views;
    while (hopeful && !attempt_halted(a)) {
        const uint32_t before = c.views;
        const double cost = c.cost;
        for (uint32_t rest = hopeful; rest; rest &= rest - 1)
            if (try_views(&c, before | bit(lowest_bit(rest))) >= cost) hopeful &= ~bit(lowest_bit(rest));
        hopeful &= ~c.views;
        for (uint32_t rest = before; rest && c.views != before; rest &= rest - 1)
            if (bit_count(c.views) > 2) try_views(&c, c.views & ~bit(lowest_bit(rest)));
    }
    *views = c.views;
    *gain = nodes_before > 0 ? c.nodes / nodes_before : 1;
    return true;
}
