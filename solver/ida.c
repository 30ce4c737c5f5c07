/* IDA* for one board: iterations at rising bounds, with the scout and the choice of heuristic between them.
 */
#include "base/bytes.h"
#include "base/machine.h"
#include "choose.h"
#include "search/best_first.h"
#include "search/scout.h"

#include <limits.h>

static const double NODE_SECONDS = 1e-8, /* roughly, on one core */
    USUAL_GROWTH = 6,                    /* of nodes from one iteration to the next, until it is measured */
    HARD_NODES = 1e6,                    /* from an iteration this large on, `auto` measures its partitions */
    TRIAL_SHARE = 1.0 / 20,              /* of the next iteration, the most for measuring each view once */
    LARGEST_TRIAL = 1e7,                 /* nodes */
    REMEASURE_GROWTH = 20,               /* it measures again when iterations have grown this much */
    FIRST_TABLE_GAIN = 1.0 / 50,         /* nodes with a table, for each with linear conflict */
    IMPROVE_FROM_NODES = 1.5e5, /* from here on a beam looks for any solution before each iteration */
    IMPROVE_SHARE = 1.0 / 40,   /* of the iteration, for that */
    WEIGHTED_SHARE = 2;         /* the same under a weight */

typedef struct {
    slide_solver *solver;
    attempt *attempt;
    armament arms;
    uint32_t views; /* of the armament, under `auto` */
    unsigned measured_views;
    double measured_at; /* the expected nodes when they were last measured */
    heuristic heuristic;
    estimate start;
    scout scout;
    double expected, last_nodes, growth;
    uint64_t accounted; /* microseconds of search that the arsenal knows of */
} run;

/* With a solution 4 above the lower bound, exhausting the bound between them proves it, and the iteration at
 * the lower bound is not needed unless that finds a shorter one. Under a limit, each proven bound is worth
 * having. */
static unsigned next_bound(const run *r) {
    attempt *a = r->attempt;
    const slide_solver_options *o = a->options;
    const unsigned lower = attempt_lower_bound(a), best = attempt_best(a);
    const ledger *begun = &a->standing.ledger;
    if (begun->done && begun->bound >= lower && begun->bound < best) return begun->bound;
    return best == lower + 4 && o->weight <= 1 && o->time_limit <= 0 && !o->node_limit ? lower + 2 : lower;
}

static double nodes_at(const run *r, unsigned bound) {
    return r->expected * (bound > attempt_lower_bound(r->attempt) ? r->growth : 1);
}

static bool rearm(run *r, slide_error *error) {
    attempt *a = r->attempt;
    const uint64_t busy = a->busy_microseconds;
    const double nodes = nodes_at(r, next_bound(r));
    const effort e = {1e-6 * (double)(busy - r->accounted), nodes * NODE_SECONDS,
                      r->views && nodes >= HARD_NODES};
    r->accounted = busy;
    const double start = machine_seconds();
    const bool ok = arsenal_get(r->solver, &a->start, &e, &r->arms, error);
    attempt_excuse(a, machine_seconds() - start);
    return ok;
}

static bool use_views(run *r, uint32_t views, double gain, slide_error *error) {
    r->views = views;
    r->expected *= gain;
    r->last_nodes = 0;
    armament_subset(&r->arms, views, &r->heuristic);
    return adopt_heuristic(r->attempt, &r->heuristic, &r->start, error);
}

static bool choose_heuristic(run *r, slide_error *error) {
    if (!rearm(r, error)) return false;
    const unsigned count = r->arms.all.view_count;
    if (!r->views) return !count || use_views(r, bit(r->arms.first_views) - 1, FIRST_TABLE_GAIN, error);
    const double nodes = nodes_at(r, next_bound(r));
    if (count == r->arms.first_views || nodes < HARD_NODES ||
        (count == r->measured_views && nodes < r->measured_at * REMEASURE_GROWTH))
        return true;
    unsigned bound = attempt_lower_bound(r->attempt) + 2;
    double trial = r->expected * r->growth;
    for (; bound >= 2 && (trial * count > nodes * TRIAL_SHARE || trial > LARGEST_TRIAL); bound -= 2)
        trial /= r->growth;
    uint32_t views = r->views;
    double gain = 1;
    if (!choose_views(r->solver, r->scout.worker, r->attempt, &r->arms, bound, &views, &gain, error))
        return false;
    r->measured_views = count;
    r->measured_at = nodes * gain;
    return views == r->views || use_views(r, views, gain, error);
}

/* Returns whether the iteration was searched to its end. */
static bool iterate(run *r, iteration_purpose purpose, unsigned bound, double expected) {
    attempt *a = r->attempt;
    iteration it;
    bool complete = false;
    if (iteration_init(&it, a, &r->heuristic, &r->start, r->solver->kernel, purpose, bound, expected)) {
        const bool resumed = a->done_at_start;
        crew_open(r->scout.worker->crew, &it); /* the others start on it while this thread scouts */
        if (purpose == ITERATION_PROVE && !a->options->no_scout)
            scout_bound(&r->scout, bound, expected, &it.settled);
        if (purpose == ITERATION_PROVE && attempt_best(a) <= bound) it.stop = true;
        complete = crew_finish(r->scout.worker, &it);
        const double nodes = resumed ? expected : (double)it.generated;
        if (complete && r->last_nodes > 1000) r->growth = MAX(2, MIN(nodes / r->last_nodes, 12));
        if (complete) r->last_nodes = nodes;
    } else {
        attempt_halt(a, SLIDE_MEMORY_LIMIT);
    }
    iteration_free(&it);
    return complete;
}

/* Looks for any solution, between iterations. */
static void improve(run *r) {
    attempt *a = r->attempt;
    const slide_solver_options *o = a->options;
    if (a->standing.ledger.done) return; /* a resumed iteration had this before it */
    if (o->weight > 1) {
        scout_improve(&r->scout, r->expected * WEIGHTED_SHARE);
        /* A long board's solutions may all be too long for a beam's slacks. */
        if (attempt_best(a) == UINT_MAX)
            astar_search(&(best_first_request){a, &r->heuristic, &r->start, node_pool(r->solver),
                                               (uint64_t)r->expected + 1, o->weight, 0});
    } else if (!o->no_scout && r->expected >= IMPROVE_FROM_NODES &&
               attempt_best(a) > attempt_lower_bound(a) + 4) {
        /* Idle threads wait for this, so it shrinks as they grow many. */
        scout_improve(&r->scout, r->expected * IMPROVE_SHARE / (1 + r->scout.worker->crew->idle / 4.0));
    }
}

static bool search(run *r, slide_error *error) {
    attempt *a = r->attempt;
    while (!attempt_satisfied(a) && !attempt_halted(a)) {
        improve(r);
        if (!attempt_satisfied(a) && r->solver->spec.automatic && !choose_heuristic(r, error)) return false;
        if (attempt_satisfied(a)) break;
        pthread_mutex_lock(&a->lock);
        a->standing.expected = r->expected;
        pthread_mutex_unlock(&a->lock);
        const unsigned bound = next_bound(r);
        if (!iterate(r, ITERATION_PROVE, bound, nodes_at(r, bound))) continue;
        attempt_prove(a, bound + 2);
        r->expected = r->last_nodes * r->growth;
    }
    return true;
}

static void enumerate(run *r) {
    attempt *a = r->attempt;
    const bool complete = iterate(r, ITERATION_ENUMERATE, attempt_best(a), r->expected);
    pthread_mutex_lock(&a->lock);
    if (!complete) a->standing.result.count = a->standing.result.listed = 0;
    attempt_sort_solutions(a);
    pthread_mutex_unlock(&a->lock);
}

bool solve_by_ida(slide_solver *solver, worker *w, attempt *a, slide_error *error) {
    const slide_solver_options *o = a->options;
    run r = {.solver = solver, .attempt = a, .expected = a->standing.expected, .growth = USUAL_GROWTH};
    r.scout = (scout){w, a, &r.heuristic, &r.start, solver->kernel, solver->node_memory / o->threads / 2};
    if (!rearm(&r, error) ||
        !use_views(&r, solver->spec.automatic ? bit(r.arms.first_views) - 1 : 0, 1, error) ||
        !search(&r, error))
        return false;
    if (o->wanted != SLIDE_ONE_SOLUTION && attempt_satisfied(a)) enumerate(&r);
    if (last_chance(solver, a) > 0) scout_last_chance(&r.scout, last_chance(solver, a));
    return true;
}
