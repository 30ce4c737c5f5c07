/* IDA* for one board: which pass to search next.
 *
 * An easy board gets iterations at rising bounds, each with a small beam ahead of it. A hard one would spend
 * most of its time in the last of those, which is several times the proof. So it looks for the solution
 * first, with ever wider beams from both ends, until the next would cost more than a small share of proving
 * the incumbent. Then one iteration proves that. If that proof is out of reach, the time goes to the
 * improver. */
#include "search/beam/scout.h"
#include "search/ida/schedule.h"
#include "solve/algorithm.h"
#include "solve/reach.h"

#include <math.h>

static const double FIRST_TIER_GAIN = 1.0 / 50,
                    NEXT_TIER_GAIN = 1.0 / 3; /* nodes with it, for each without */
/* Before each iteration of this size a beam looks for any solution, for a share of its nodes: the usual one,
 * that for a large board, which has no scout, or that under a weight. */
static const double IMPROVE_FROM_NODES = 1.5e5, IMPROVE_SHARE = 1.0 / 40, LARGE_SHARE = 1.0 / 8,
                    WEIGHTED_SHARE = 2;
/* Of what `fast` has left, the most for an iteration that begins before there is a solution. */
static const double FAST_RISK = 0.01;
/* Without the scout, a board that is not large is asked only from here on whether a proof is in reach. */
static const double JUDGED_FROM_NODES = 1e9;
static const double TIMED_FROM_NODES = 1e6;
static const double BEAM_NODES = 1.4; /* for each node of width and each move of the solution */
/* Of the next beam, the most for an iteration that only raises the lower bound. */
static const double LOWER_BOUND_SHARE = 0.25;
/* Times its expected nodes, after which a beam is given up, or an iteration of a large board. */
static const double BEAM_OVERRUN = 8, ITERATION_OVERRUN = 4, LEAST_ITERATION_CAP = 1e5;
static const double REPLAN_GROWTH = 8,
                    FINAL_REPLAN_GROWTH = 2.5; /* of the search to come, since the last plan */
enum { SUBTREES_IN_A_LIMIT = 100, SMALLEST_SUBTREE = 1000 };
enum { PLANNED_SLACK = 8 }; /* the most above the lower bound that a plan is made for */

typedef struct {
    board_job *job;
    search *search;
    const slide_solver_options *options;
    const tuning *tuning;
    search_plan plan;
    unsigned step;  /* from one bound to the next */
    unsigned tiers; /* of `auto`, that it has taken up */
    bool hard;
    bool resuming;                       /* it has yet to take up the pass that an earlier run left open */
    double expected, last_nodes, growth; /* of the iteration at the lower bound */
} ida_run;

static scout scout_of(const ida_run *r) {
    return (scout){r->job->worker, &r->job->lead->root, r->job->call->nodes.limit / r->options->threads / 2};
}

static bool is_large(const ida_run *r) {
    return slide_cells(r->job->lead->root.heuristic.size) > MAX_LANE_CELLS;
}

/* The scout and the beams of hard boards compare the nodes that have made as many steps, which says little if
 * those are not as many moves. */
static bool suits_beams(const ida_run *r) { return r->options->rules->metric == SLIDE_SINGLE_TILE; }

/* A run that a node limit stops must finish some subtrees, or resuming it would get nowhere. */
static double subtree_nodes(const ida_run *r) {
    const double limit = r->options->node_limit ? (double)r->options->node_limit : HUGE_VAL;
    return r->options->textbook
               ? HUGE_VAL
               : MIN(r->tuning->subtree_nodes, MAX(limit / SUBTREES_IN_A_LIMIT, SMALLEST_SUBTREE));
}

/* 0 for none. On a large board one iteration may be millions of times the last, and even the first may be
 * endless. */
static uint64_t node_cap(const ida_run *r, iteration_request request) {
    if (request.kind == PASS_BEAM) return (uint64_t)(BEAM_OVERRUN * request.expected) + 1;
    if (request.kind != PASS_PROOF || !is_large(r)) return 0;
    return (uint64_t)fmin(fmax(ITERATION_OVERRUN * request.expected, LEAST_ITERATION_CAP), 0x1p63);
}

/* Returns whether the pass was searched to its end, or for a beam or an opening, far enough. */
static bool search_pass(ida_run *r, const search_root *root, iteration_request request, double *generated) {
    request.subtree_nodes = subtree_nodes(r);
    iteration it;
    bool complete = false;
    if (iteration_init(&it, root, request)) {
        const bool resumed = it.pending && search_ida_place(r->search).done_count;
        it.node_cap = node_cap(r, request);
        iteration_open(&it, &r->job->call->pool);
        if (request.kind == PASS_PROOF && !r->hard && !r->options->no_scout && suits_beams(r)) {
            const scout ahead = scout_of(r);
            scout_bound(&ahead, request.bound, request.expected, &it.ended);
            if (search_incumbent(r->search) <= request.bound) it.stop = true;
        }
        complete = iteration_finish(&it, r->job->worker) ||
                   (request.kind == PASS_BEAM && it.generated > it.node_cap);
        if (request.kind == PASS_OPENING && (complete |= it.found.listed > 0))
            search_settle_opening(r->search, it.found.moves, it.found.stride);
        *generated = resumed ? request.expected : (double)it.generated;
    } else {
        search_halt(r->search, SLIDE_MEMORY_LIMIT);
    }
    iteration_free(&it);
    return complete;
}

/* Textbook counts leave out an iteration that was given up. */
static void note_overrun(ida_run *r, unsigned bound, double nodes, search_work before) {
    if (r->options->textbook) search_rewind(r->search, before);
    r->expected = MIN(plan_note_overrun(&r->plan, bound, nodes), MOST_EXPECTED_NODES);
    search_note_expected(r->search, r->expected);
}

static void note_speed(ida_run *r, search_work before) {
    const search_work after = search_work_done(r->search);
    const double nodes = (double)(after.generated - before.generated);
    if (nodes >= TIMED_FROM_NODES) r->job->node_seconds = (after.busy_seconds - before.busy_seconds) / nodes;
}

static void prove(ida_run *r, unsigned bound, double expected) {
    assert(bound >= search_lower_bound(r->search) && bound < search_incumbent(r->search));
    double nodes = 0;
    const search_work before = search_work_done(r->search);
    search_begin_iteration(r->search, bound);
    const bool complete = search_pass(r, &r->job->lead->root,
                                      (iteration_request){PASS_PROOF, bound, .expected = expected}, &nodes);
    if (!complete && is_large(r) && !search_halted(r->search) && search_incumbent(r->search) > bound)
        note_overrun(r, bound, MAX(nodes, ITERATION_OVERRUN * expected), before);
    search_end_iteration(r->search);
    if (!complete) return;
    note_speed(r, before);
    search_raise_lower_bound(r->search, bound + r->step);
    if (r->last_nodes > 1000) r->growth = growth_between(r->last_nodes, nodes);
    r->last_nodes = nodes;
    r->expected = nodes * r->growth;
    search_note_expected(r->search, r->expected);
}

/* Looks for any solution, between iterations. The scout's beam is the quicker to start. */
static void improve(ida_run *r) {
    const bool weighted = r->options->weight > 1,
               small_step = r->expected < (suits_beams(r) ? IMPROVE_FROM_NODES : r->tuning->hard_nodes);
    if (!weighted && (r->options->no_scout || small_step)) return;
    const double nodes = r->expected * (weighted      ? WEIGHTED_SHARE
                                        : is_large(r) ? LARGE_SHARE
                                                      : IMPROVE_SHARE);
    if (is_large(r) || !suits_beams(r) || (weighted && !small_step)) {
        allowance a = job_allowance(r->job);
        a.nodes = MIN(a.nodes, nodes);
        improver_run(&r->job->improver, a);
    } else if (weighted || search_incumbent(r->search) > search_lower_bound(r->search) + 2 * r->step) {
        const scout ahead = scout_of(r);
        scout_improve(&ahead, nodes);
    }
}

/* Until `auto` has all of its tiers, it weighs the next before every step. */
static bool seek_tables(ida_run *r, double nodes, slide_error *error) {
    job_end *end = r->job->first_end;
    if (!r->job->call->solver->names.automatic) return true;
    if (cached_set_may_grow(end->held, (effort){0}) && !plan_offer_effort(&r->plan, nodes, false, error))
        return false;
    const unsigned tiers = cached_heuristics(end->held)->tier_count;
    if (tiers == r->tiers) return true;
    r->expected *= r->tiers ? NEXT_TIER_GAIN : FIRST_TIER_GAIN;
    r->tiers = tiers;
    r->last_nodes = 0;
    r->plan = (search_plan){r->job, .accounted = r->plan.accounted};
    r->job->lead = end;
    return job_use_usual_heuristic(r->job, end, error);
}

/* With a solution two steps above the lower bound, exhausting the bound between them proves it, and the
 * iteration at the lower bound is not needed unless that finds a shorter one. */
static bool easy_step(ida_run *r, slide_error *error) {
    improve(r);
    if (search_satisfied(r->search)) return true;
    const unsigned lower = search_lower_bound(r->search);
    const bool skips = search_incumbent(r->search) == lower + 2 * r->step && r->options->weight <= 1 &&
                       r->options->time_limit <= 0 && !r->options->node_limit;
    const unsigned tiers = r->tiers;
    const double nodes = r->expected * (skips ? r->growth : 1);
    if (!seek_tables(r, nodes, error)) return false;
    if (tiers == r->tiers) prove(r, skips ? lower + r->step : lower, nodes);
    return true;
}

/* Returns through `fresh` whether it made a new plan, which may have moved the lower bound and the lead. */
static bool keep_plan(ida_run *r, unsigned bound, double horizon, double growth, bool *fresh,
                      slide_error *error) {
    if (!seek_tables(r, horizon, error)) return false;
    *fresh = horizon >= growth * r->plan.horizon && r->plan.horizon < MOST_CARE_NODES;
    if (!*fresh) return true;
    if ((r->tiers && !plan_offer_effort(&r->plan, horizon, true, error)) ||
        !plan_make(&r->plan, bound, MAX(horizon, 1), error))
        return false;
    r->last_nodes = 0;
    r->expected = MIN(plan_nodes(&r->plan, search_lower_bound(r->search)), MOST_EXPECTED_NODES);
    return true;
}

/* The loosest that the incumbent leaves, and that lanes can hold. */
static unsigned beam_bound(const ida_run *r, const search_root *root) {
    const unsigned loosest = MIN(lanes_loosest_bound(&root->heuristic, &root->estimate), LANE_PATH_MOVES);
    return possible_length(root->problem,
                           MIN(search_incumbent(r->search) - r->step, loosest - (r->step - 1)));
}

/* Beams take the ends in turn, and each is twice as wide as the last. */
static double beam_width(const ida_run *r, unsigned missed) {
    return ldexp(r->tuning->first_beam_width, (int)missed);
}

static void search_beam(ida_run *r, const job_end *end, unsigned missed) {
    const search_root *root = &end->root;
    const unsigned bound = end_has_heuristic(end) ? beam_bound(r, root) : 0;
    beam_cut cuts[LANE_PATH_MOVES + 1];
    const double width = beam_width(r, missed);
    sample s;
    double nodes;
    if (bound >= search_lower_bound(r->search) && iteration_suits_lanes(root, bound) &&
        sample_iteration(r->job->worker,
                         &(sample_request){root, bound, 4 * sample_size_for(width * bound), missed,
                                           .unpruned = r->options->no_prune, .beam_width = width,
                                           .cuts = cuts},
                         &s) &&
        !search_pass(r, root, (iteration_request){PASS_BEAM, bound, s.generated, .cuts = cuts}, &nodes))
        return;
    search_note_beam_missed(r->search);
}

/* Whether a run that was stopped left a pass that this one can go on with. */
static bool can_resume(const ida_run *r, ida_place place) {
    const slide_direction direction = r->options->direction;
    return place.divided && place.pass.kind != PASS_BEAM &&
           place.pass.bound >= search_lower_bound(r->search) &&
           (place.pass.kind >= PASS_COUNT || place.pass.bound < search_incumbent(r->search)) &&
           direction != (place.pass.reversed ? SLIDE_FORWARD : SLIDE_REVERSE);
}

/* The nodes that would prove the incumbent, or HUGE_VAL if that is not known. Live progress hears of them. */
static double proof_nodes(ida_run *r) {
    const unsigned incumbent = search_incumbent(r->search);
    if (incumbent == NO_SOLUTION || r->plan.horizon <= 0) return HUGE_VAL;
    const double nodes = plan_nodes(&r->plan, incumbent - r->step);
    if (isfinite(nodes)) search_note_proof(r->search, incumbent, nodes);
    return nodes;
}

/* For a hard board without beams: the iteration at the lower bound. */
static bool raise_bound(ida_run *r, slide_error *error) {
    bool fresh;
    if (!keep_plan(r, search_lower_bound(r->search), r->expected, FINAL_REPLAN_GROWTH, &fresh, error))
        return false;
    if (fresh) return true;
    improve(r);
    proof_nodes(r);
    if (!search_satisfied(r->search)) prove(r, search_lower_bound(r->search), r->expected);
    return true;
}

static bool prove_incumbent(ida_run *r, double nodes, slide_error *error) {
    const unsigned bound = search_incumbent(r->search) - r->step;
    bool fresh;
    if (!keep_plan(r, bound, nodes, FINAL_REPLAN_GROWTH, &fresh, error)) return false;
    if (!fresh) prove(r, bound, nodes);
    return true;
}

/* The next beam, or first an iteration that is cheap beside it. The plan is for a proof that would just repay
 * that beam. */
static bool seek_solution(ida_run *r, ida_place place, double beam_nodes, slide_error *error) {
    const unsigned lower = search_lower_bound(r->search),
                   bound = MIN(search_incumbent(r->search) - r->step, lower + PLANNED_SLACK);
    bool fresh;
    if (!keep_plan(r, bound, beam_nodes / r->tuning->beam_share, REPLAN_GROWTH, &fresh, error)) return false;
    if (fresh) return true;
    if (!place.divided && plan_nodes(&r->plan, lower) <= LOWER_BOUND_SHARE * beam_nodes)
        prove(r, lower, plan_nodes(&r->plan, lower));
    else
        search_beam(r, &r->job->ends[place.beams_missed % 2], place.beams_missed);
    return true;
}

static bool hard_step(ida_run *r, slide_error *error) {
    search *s = r->search;
    if (r->options->no_scout || r->options->weight > 1 || !suits_beams(r) ||
        !iteration_suits_lanes(&r->job->lead->root, search_lower_bound(s) + r->step))
        return raise_bound(r, error);
    const ida_place place = search_ida_place(s);
    const double beam_nodes = BEAM_NODES * beam_width(r, place.beams_missed) *
                              MIN(search_incumbent(s), LANE_PATH_MOVES),
                 proof = proof_nodes(r);
    return beam_nodes <= r->tuning->beam_share * proof ? seek_solution(r, place, beam_nodes, error)
                                                       : prove_incumbent(r, proof, error);
}

static bool may_be_out_of_reach(const ida_run *r) {
    if (r->job->improver.aside)
        return (is_large(r) ? r->expected >= r->tuning->hard_nodes : r->expected >= JUDGED_FROM_NODES) &&
               isinf(nodes_in_limits(r->job));
    const double least_cap = is_large(r) ? LEAST_ITERATION_CAP : 0;
    return r->hard ||
           (r->options->fast && MAX(r->expected, least_cap) >= FAST_RISK * nodes_in_limits(r->job));
}

/* Shortens the solution, or raises the lower bound where that is cheap or nothing else is left to do. A pass
 * that an earlier run left open may hold weeks of work, so no other takes its place. */
static void settle_for_less(ida_run *r) {
    const ida_place place = search_ida_place(r->search);
    const unsigned lower = search_lower_bound(r->search);
    if (worth_raising_bound(r->job, r->expected) && !(place.done_count && place.pass.bound > lower)) {
        prove(r, lower, r->expected);
        return;
    }
    if (shorten_or_give_up(&r->plan) || search_satisfied(r->search)) return;
    if (place.done_count)
        halt_at_limit(r->job);
    else
        prove(r, lower, r->expected);
}

/* Unless the best solution can be proven, it takes one step, and says so through `taken`. Before it settles
 * for a short solution, it tries tables and a plan. */
static bool step_if_out_of_reach(ida_run *r, bool *taken, slide_error *error) {
    board_job *job = r->job;
    *taken = true;
    if (improver_length(&job->improver) == NO_SOLUTION) {
        improver_round(&job->improver, job_allowance(job));
        if (improver_length(&job->improver) == NO_SOLUTION) search_halt(r->search, SLIDE_MEMORY_LIMIT);
        return true;
    }
    const double proof = proof_nodes_of_best(&r->plan);
    if (proof <= nodes_in_reach(job)) return *taken = false, true;
    const double care = care_for_plan(job, proof);
    const unsigned bound = search_lower_bound(r->search) + (care < MOST_CARE_NODES ? 0 : PLANNED_SLACK);
    const unsigned tiers = r->tiers;
    bool fresh = false;
    if (!seek_tables(r, MIN(proof, nodes_in_limits(job)), error) ||
        (care > r->plan.horizon && !keep_plan(r, bound, care, 0, &fresh, error)))
        return false;
    if (!fresh && tiers == r->tiers) settle_for_less(r);
    return true;
}

/* Plans for the open pass, from its own end, and gives its nodes. */
static bool plan_to_resume(ida_run *r, pass open, double *nodes, slide_error *error) {
    board_job *job = r->job;
    job_end *end = &job->ends[open.reversed];
    if (!end_has_heuristic(end)) {
        job->lead = job->first_end = end;
        r->tiers = 0;
        if (!job_use_usual_heuristic(job, end, error)) return false;
    }
    if (!seek_tables(r, MOST_CARE_NODES, error)) return false;
    job->lead = end;
    r->plan.end_fixed = r->hard = true;
    r->plan.horizon = 1;
    bool fresh;
    if (!keep_plan(r, open.bound, MIN(plan_nodes(&r->plan, open.bound), MOST_CARE_NODES), 0, &fresh, error))
        return false;
    r->plan.end_fixed = false;
    *nodes = plan_nodes(&r->plan, open.bound);
    return true;
}

static bool resume(ida_run *r, slide_error *error) {
    const ida_place place = search_ida_place(r->search);
    r->resuming = false;
    if (!can_resume(r, place)) return true;
    double nodes;
    if (!plan_to_resume(r, place.pass, &nodes, error)) return false;
    if (place.pass.kind != PASS_PROOF || !can_resume(r, search_ida_place(r->search))) return true;
    if (search_incumbent(r->search) == place.pass.bound + r->step)
        search_note_proof(r->search, search_incumbent(r->search), nodes);
    prove(r, place.pass.bound, nodes);
    return true;
}

/* The nodes of the whole iteration at the optimum. */
static double nodes_at_optimum(const ida_run *r, const search_root *root, bool unpruned) {
    const unsigned length = search_incumbent(r->search);
    sample s = {.generated = r->expected};
    if (r->hard && length <= lanes_loosest_bound(&root->heuristic, &root->estimate))
        sample_iteration(r->job->worker,
                         &(sample_request){root, length, sample_size_for(r->plan.horizon),
                                           .unpruned = unpruned || r->options->no_prune},
                         &s);
    return s.generated;
}

static void count_solutions(ida_run *r) {
    const search_root *root = &r->job->lead->root;
    double nodes;
    if (search_pass(r, root,
                    (iteration_request){PASS_COUNT, search_incumbent(r->search),
                                        .expected = nodes_at_optimum(r, root, true)},
                    &nodes))
        search_end_count(r->search);
}

/* Each first move but the incumbent's gets a search of its own, which ends at its first solution. Unlike a
 * count, that can prune duplicates. */
static bool find_next_moves(ida_run *r, slide_error *error) {
    search *s = r->search;
    job_end *forward = &r->job->ends[0];
    if (!end_has_heuristic(forward) &&
        !(job_offer_effort(r->job, forward, (effort){.expected = r->expected * USUAL_NODE_SECONDS}, error) &&
          job_use_usual_heuristic(r->job, forward, error)))
        return false;
    const problem *p = forward->root.problem;
    move_list known = {0};
    search_copy_incumbent(s, &known);
    if (known.failed) search_halt(s, SLIDE_MEMORY_LIMIT);
    const double expected = nodes_at_optimum(r, &forward->root, false) / 2;
    opening first = {0};
    double nodes;
    while (!search_halted(s) && (first = opening_at(p, search_ida_place(s).openings_settled)).steps) {
        if (!known.length)
            search_settle_opening(s, NULL, 0);
        else if (first.move == known.moves[0] &&
                 first.steps == slide_move_steps(known.moves, known.length, p->rules.metric))
            search_settle_opening(s, known.moves, known.length);
        else
            search_pass(r, &forward->root,
                        (iteration_request){PASS_OPENING, search_incumbent(s), expected, .opening = first},
                        &nodes);
    }
    if (!search_halted(s)) search_end_openings(s);
    move_list_free(&known);
    return true;
}

static bool step(ida_run *r, bool was_hard, slide_error *error) {
    if (r->expected >= r->tuning->hard_nodes && !r->resuming && !seek_tables(r, r->expected, error))
        return false;
    r->hard |= (r->expected >= r->tuning->hard_nodes || was_hard) &&
               (!r->options->textbook || job_may_turn_round(r->job));
    bool taken = search_satisfied(r->search);
    if (!taken && may_be_out_of_reach(r) && !step_if_out_of_reach(r, &taken, error)) return false;
    return taken || (r->resuming ? resume : r->hard ? hard_step : easy_step)(r, error);
}

static bool run(board_job *job, slide_error *error) {
    search *s = job->search;
    solver_call *call = job->call;
    const ida_place place = search_ida_place(s);
    ida_run r = {job,
                 s,
                 &call->options,
                 &call->solver->tuning,
                 .plan.job = job,
                 .step = bound_step(job->lead->root.problem),
                 .expected = place.expected,
                 .growth = USUAL_GROWTH};
    if (!plan_offer_effort(&r.plan, r.expected, false, error)) return false;
    r.tiers = cached_heuristics(job->lead->held)->tier_count;
    if (!job_use_usual_heuristic(job, job->lead, error)) return false;
    r.resuming = place.divided;
    while (!search_satisfied(s) && !search_halted(s))
        if (!step(&r, place.beams_missed, error)) return false;
    if (search_satisfied(s) && r.resuming && !resume(&r, error)) return false;
    if (r.options->wanted == SLIDE_ONE_SOLUTION || !search_satisfied(s)) return true;
    if (r.options->wanted == SLIDE_NEXT_MOVES) return find_next_moves(&r, error);
    count_solutions(&r);
    return true;
}

const algorithm IDA_STAR = {.name = "ida", .run = run, .counts_solutions = true, .has_textbook_form = true};
