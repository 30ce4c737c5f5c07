/* Boards whose proof cannot be had. */
#include "solve/reach.h"

#include "base/machine.h"
#include "search/kernel/plan.h"

#include <math.h>

static const double YEAR_SECONDS = 31557600;
/* Under `fast`, a proof is begun if it should take at most this many times the time that is left. */
static const double FAST_REACH = 0.5, FAST_TABLE_REACH = 1e3;
static const double IMPROVER_SHARE = 0.1;       /* of the time limit, before the second of those applies */
static const double BOUND_RAISING_SHARE = 0.03; /* of the improver's next round */
static const double MOST_PLAN_GAIN = 1e3; /* in nodes, from better PDBs, the other end and a larger sample */
/* The improver's time, before a board is given up. It gets more if a solution that is a little shorter would
 * bring the proof within reach. */
static const double PATIENCE_SECONDS = 3, LONG_PATIENCE_SECONDS = 20, LITTLE_SHORTER = 0.98;
/* Until then its solution may be far from the shortest, so nothing dear is decided on it. */
static const double SETTLING_SECONDS = 0.4;

/* From then on a rough plan is cheap beside its work. One end may raise the lower bound far more easily. */
static const double ROUGH_PLAN_SECONDS = 0.05, ROUGH_PLAN_NODES = 1e6;

allowance job_allowance(const board_job *job) {
    return (allowance){search_nodes_left(job->search), job_deadline(job), false};
}

/* Past the bounds that can be sampled, each step at least doubles the nodes. */
static double nodes_to_prove(search_plan *plan, double length) {
    const search_root *root = &plan->job->lead->root;
    const problem *p = root->problem;
    const unsigned lower = search_lower_bound(root->search),
                   needed = possible_length(p, (unsigned)ceil(length / plan->job->call->options.weight));
    if (needed <= lower) return 0;
    const unsigned bound = needed - bound_step(p),
                   loosest = possible_length(p, lanes_loosest_bound(&root->heuristic, &root->estimate) - 1),
                   sampled = MIN(bound, loosest);
    return fmin(ldexp(plan_nodes(plan, sampled), (int)((bound - sampled) / bound_step(p))),
                MOST_EXPECTED_NODES);
}

double proof_nodes_of_best(search_plan *plan) {
    return nodes_to_prove(plan, improver_length(&plan->job->improver));
}

static double nodes_in(const board_job *job, double seconds, unsigned threads) {
    return seconds * (job->call->options.one_thread_a_board ? 1 : threads) / job->node_seconds;
}

double nodes_in_limits(const board_job *job) {
    const allowance left = job_allowance(job);
    return fmin(left.nodes, nodes_in(job, left.deadline - machine_seconds(), 1 + job->call->pool.idle));
}

/* With tables, the beams on the way to a proof find solutions as short as the improver's, and the lower bound
 * rises further, even if the proof will not end in time. So then the improver gets only the first part of the
 * time. */
static double nodes_in_fast_reach(const board_job *job) {
    const bool tables_lead = heuristic_has_tables(&job->lead->root.heuristic) &&
                             job->improver.seconds >= IMPROVER_SHARE * job->call->options.time_limit;
    return nodes_in_limits(job) * (tables_lead ? FAST_TABLE_REACH : FAST_REACH);
}

double nodes_in_reach(const board_job *job) {
    const solver_call *call = job->call;
    if (call->options.fast) return nodes_in_fast_reach(job);
    const double limits = nodes_in_limits(job);
    return fmax(nodes_in(job, YEAR_SECONDS, call->options.threads * call->processes),
                isfinite(limits) ? limits : 0);
}

double care_for_plan(const board_job *job, double proof) {
    const double seconds = job->improver.seconds;
    if (isinf(nodes_in_limits(job)) && seconds > SETTLING_SECONDS &&
        proof <= MOST_PLAN_GAIN * nodes_in_reach(job))
        return MOST_CARE_NODES;
    return seconds > ROUGH_PLAN_SECONDS ? ROUGH_PLAN_NODES : 0;
}

bool worth_raising_bound(const board_job *job, double nodes) {
    return !job->improver.aside &&
           nodes <= BOUND_RAISING_SHARE * fmin(improver_round_nodes(&job->improver), nodes_in_limits(job));
}

bool shorten_or_give_up(search_plan *plan) {
    board_job *job = plan->job;
    improver *im = &job->improver;
    allowance left = job_allowance(job);
    if (isfinite(left.nodes) || isfinite(left.deadline)) return improver_round(im, left);
    const bool close = im->seconds > SETTLING_SECONDS &&
                       nodes_to_prove(plan, LITTLE_SHORTER * improver_length(im)) <= nodes_in_reach(job);
    const double patience = close ? LONG_PATIENCE_SECONDS : PATIENCE_SECONDS;
    left.deadline = machine_seconds() + patience - im->seconds;
    if (!improver_round(im, left)) search_halt(job->search, SLIDE_OUT_OF_REACH);
    return true;
}

void halt_at_limit(const board_job *job) {
    const bool by_nodes = search_nodes_left(job->search) <= nodes_in_limits(job);
    search_halt(job->search, by_nodes ? SLIDE_NODE_LIMIT : SLIDE_TIME_LIMIT);
}
