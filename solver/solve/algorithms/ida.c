/* IDA* for one board: iterations at rising bounds, with the scout and the choice of heuristic between them.
 */
#include "search/beam/scout.h"
#include "search/best_first/best_first.h"
#include "search/ida/schedule.h"
#include "solve/algorithm.h"
#include "solve/choose.h"

static const double NODE_SECONDS = 1e-8, /* roughly, on one core */
    USUAL_GROWTH = 6,                    /* of nodes from one iteration to the next, until it is measured */
    HARD_NODES = 1e6,                    /* from an iteration this large on, `auto` measures its partitions */
    TRIAL_SHARE = 1.0 / 20,              /* of the next iteration, the most for measuring each PDB once */
    LARGEST_TRIAL = 1e7,                 /* nodes */
    REMEASURE_GROWTH = 20,               /* it measures again when iterations have grown this much */
    FIRST_TABLE_GAIN = 1.0 / 50,         /* nodes with a table, for each with linear conflict */
    IMPROVE_FROM_NODES = 1.5e5, /* from here on a beam looks for any solution before each iteration */
    IMPROVE_SHARE = 1.0 / 40,   /* of the iteration, for that */
    WEIGHTED_SHARE = 2;         /* the same under a weight */

typedef struct {
    board_job *job;
    search *search;
    const slide_solver_options *options;
    pdb_choice choice; /* under `auto` */
    unsigned measured_pdbs;
    double measured_at; /* the expected nodes when they were last measured */
    scout scout;
    double expected, last_nodes, growth;
    double accounted; /* core-seconds of search that `auto` knows of */
} ida_run;

/* With a solution two steps above the lower bound, exhausting the bound between them proves it, and the
 * iteration at the lower bound is not needed unless that finds a shorter one. Under a limit, each proven
 * bound is worth having. */
static unsigned next_bound(const ida_run *r) {
    const slide_solver_options *o = r->options;
    const unsigned lower = search_lower_bound(r->search), best = search_incumbent(r->search);
    const ida_place begun = search_ida_place(r->search);
    if (begun.divided && begun.bound >= lower && begun.bound < best) return begun.bound;
    const bool skips =
        best == lower + 2 * BOUND_STEP && o->weight <= 1 && o->time_limit <= 0 && !o->node_limit;
    return skips ? lower + BOUND_STEP : lower;
}

static double nodes_at(const ida_run *r, unsigned bound) {
    return r->expected * (bound > search_lower_bound(r->search) ? r->growth : 1);
}

static bool offer_effort(ida_run *r, double nodes, slide_error *error) {
    const double busy = search_work_done(r->search).busy_seconds;
    const effort e = {busy - r->accounted, nodes * NODE_SECONDS, r->choice && nodes >= HARD_NODES};
    r->accounted = busy;
    return job_offer_effort(r->job, e, error);
}

static bool use_pdbs(ida_run *r, pdb_choice choice, double gain, slide_error *error) {
    r->choice = choice;
    r->expected *= gain;
    r->last_nodes = 0;
    return job_use_heuristic(r->job, choice, error);
}

static bool choose_heuristic(ida_run *r, slide_error *error) {
    const heuristic_set *set = r->job->heuristics;
    const double nodes = nodes_at(r, next_bound(r));
    if (!offer_effort(r, nodes, error)) return false;
    if (!r->choice) return !set->first || use_pdbs(r, set->first, FIRST_TABLE_GAIN, error);
    const unsigned count = set->pdb_count;
    if (all_pdbs(count) == set->first || nodes < HARD_NODES ||
        (count == r->measured_pdbs && nodes < r->measured_at * REMEASURE_GROWTH))
        return true;
    unsigned bound = search_lower_bound(r->search) + BOUND_STEP;
    double trial = r->expected * r->growth;
    for (; bound >= BOUND_STEP && (trial * count > nodes * TRIAL_SHARE || trial > LARGEST_TRIAL);
         bound -= BOUND_STEP)
        trial /= r->growth;
    pdb_choice choice = r->choice;
    double gain = 1;
    if (!choose_pdbs(r->job, bound, &choice, &gain, error)) return false;
    r->measured_pdbs = count;
    r->measured_at = nodes * gain;
    return choice == r->choice || use_pdbs(r, choice, gain, error);
}

/* Returns whether the iteration was searched to its end. */
static bool iterate(ida_run *r, iteration_purpose purpose, unsigned bound, double expected) {
    iteration it;
    bool complete = false;
    if (iteration_init(&it, &r->job->root, purpose, bound, expected)) {
        const bool resumed = it.pending && search_ida_place(r->search).done_count;
        iteration_open(&it, &r->job->call->pool); /* the others start on it while this thread scouts */
        if (purpose == ITERATION_PROVE && !r->options->no_scout)
            scout_bound(&r->scout, bound, expected, &it.ended);
        if (purpose == ITERATION_PROVE && search_incumbent(r->search) <= bound) it.stop = true;
        complete = iteration_finish(&it, r->job->worker);
        const double nodes = resumed ? expected : (double)it.generated;
        if (complete && r->last_nodes > 1000) r->growth = MAX(2, MIN(nodes / r->last_nodes, 12));
        if (complete) r->last_nodes = nodes;
    } else {
        search_halt(r->search, SLIDE_MEMORY_LIMIT);
    }
    iteration_free(&it);
    return complete;
}

/* Looks for any solution, between iterations. */
static void improve(ida_run *r) {
    const slide_solver_options *o = r->options;
    if ((o->weight <= 1 && r->expected < IMPROVE_FROM_NODES) || search_ida_place(r->search).divided)
        return; /* a resumed iteration had this before it */
    if (o->weight > 1) {
        scout_improve(&r->scout, r->expected * WEIGHTED_SHARE);
        /* A long board's solutions may all be too long for a beam's slacks. */
        if (search_incumbent(r->search) == NO_SOLUTION)
            astar_search(&(best_first_request){&r->job->root, &r->job->call->nodes, (uint64_t)r->expected + 1,
                                               o->weight, 0},
                         &(uint64_t){0});
    } else if (!o->no_scout && search_incumbent(r->search) > search_lower_bound(r->search) + 2 * BOUND_STEP) {
        /* Idle threads wait for this, so it shrinks as they grow many. */
        scout_improve(&r->scout, r->expected * IMPROVE_SHARE / (1 + r->job->call->pool.idle / 4.0));
    }
}

static bool deepen(ida_run *r, slide_error *error) {
    search *s = r->search;
    while (!search_satisfied(s) && !search_halted(s)) {
        improve(r);
        if (r->job->call->solver->names.automatic && !search_satisfied(s) && !choose_heuristic(r, error))
            return false;
        if (search_satisfied(s)) break;
        search_note_expected(s, r->expected);
        const unsigned bound = next_bound(r);
        assert(bound < search_incumbent(s));
        if (!iterate(r, ITERATION_PROVE, bound, nodes_at(r, bound))) continue;
        search_raise_lower_bound(s, bound + BOUND_STEP);
        r->expected = r->last_nodes * r->growth;
    }
    return true;
}

static bool run(board_job *job, slide_error *error) {
    search *s = job->search;
    solver_call *call = job->call;
    ida_run r = {.job = job,
                 .search = s,
                 .options = &call->options,
                 .expected = search_ida_place(s).expected,
                 .growth = USUAL_GROWTH,
                 .scout = {job->worker, &job->root, call->nodes.limit / call->options.threads / 2}};
    if (!offer_effort(&r, nodes_at(&r, next_bound(&r)), error) ||
        !use_pdbs(&r, job->heuristics->first, 1, error) || !deepen(&r, error))
        return false;
    if (r.options->wanted != SLIDE_ONE_SOLUTION && search_satisfied(s))
        search_end_count(s, iterate(&r, ITERATION_ENUMERATE, search_incumbent(s), r.expected));
    const double seconds = call_last_chance(call, s);
    if (seconds > 0) scout_last_chance(&r.scout, seconds);
    return true;
}

const algorithm IDA_STAR = {.name = "ida", .run = run, .counts_solutions = true, .has_textbook_form = true};
