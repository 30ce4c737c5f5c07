/* What a proof would cost, without making it: a brief search for a solution, a plan, a sample of each
 * iteration, and a trial run for the speed. */
#include "base/arguments.h"
#include "base/machine.h"
#include "search/ida/schedule.h"
#include "solve/plan.h"
#include "solve/replay.h"
#include "solve/solve_board.h"

#include <math.h>

static const double SOLVING_SECONDS = 2, SAMPLING_SECONDS = 1, TRIAL_NODES = 8e6, /* for each thread */
    FORECAST_CARE_NODES = 3e9;

/* Past the time for sampling, or the bounds that can be sampled, the iterations grow as the last ones did. */
static void list_iterations(search_plan *plan, slide_proof_cost *cost) {
    const double deadline = machine_seconds() + SAMPLING_SECONDS;
    double nodes = 1, growth = USUAL_GROWTH;
    for (unsigned bound = cost->lower_bound; bound < cost->length && nodes < MOST_EXPECTED_NODES;
         bound += bound_step(plan->job->lead->root.problem)) {
        const double sampled = machine_seconds() < deadline ? plan_nodes(plan, bound) : HUGE_VAL;
        if (isfinite(sampled)) growth = growth_between(nodes, sampled);
        nodes = isfinite(sampled) ? fmax(sampled, nodes) : nodes * growth;
        cost->nodes += nodes;
        if (cost->iteration_count < SLIDE_MAX_ITERATIONS)
            cost->iterations[cost->iteration_count++] = (slide_iteration){bound, round(nodes)};
    }
}

/* Searches a little of the first iteration that is large enough, or of the last. */
static bool time_nodes(board_job *job, slide_proof_cost *cost, slide_error *error) {
    if (!cost->iteration_count) return true;
    const double trial = TRIAL_NODES * MIN(job->call->options.threads, machine_cores());
    const slide_iteration *chosen = cost->iterations;
    while (chosen + 1 < cost->iterations + cost->iteration_count && chosen->nodes < 4 * trial) chosen++;
    iteration it;
    const bool ok =
        iteration_init(&it, &job->lead->root,
                       (iteration_request){PASS_PROOF, chosen->bound, chosen->nodes,
                                           .subtree_nodes = job->call->solver->tuning.subtree_nodes});
    if (ok) {
        const double start = machine_seconds();
        it.node_cap = (uint64_t)trial;
        iteration_open(&it, &job->call->pool);
        iteration_finish(&it, job->worker);
        cost->seconds = (machine_seconds() - start) / (double)(it.generated + 1) * cost->nodes;
    }
    iteration_free(&it);
    return ok || fail_memory(error);
}

static bool forecast(board_job *job, slide_proof_cost *cost, slide_error *error) {
    search_plan plan = {job, .horizon = 1};
    if (!job_use_usual_heuristic(job, job->lead, error)) return false;
    const unsigned lower = search_lower_bound(job->search);
    const unsigned step = bound_step(job->lead->root.problem), bound = MAX(cost->length, lower + step) - step;
    const double horizon = MIN(plan_nodes(&plan, bound), FORECAST_CARE_NODES);
    if (horizon >= job->call->solver->tuning.hard_nodes &&
        !(plan_offer_effort(&plan, horizon, false, error) && job_use_usual_heuristic(job, job->lead, error) &&
          plan_offer_effort(&plan, horizon, true, error) && plan_make(&plan, bound, horizon, error)))
        return false;
    plan = (search_plan){job, .horizon = MOST_CARE_NODES};
    const search_root *root = &job->lead->root;
    cost->lower_bound = search_lower_bound(job->search);
    cost->direction = root->reversed ? SLIDE_REVERSE : SLIDE_FORWARD;
    memcpy(cost->heuristic, root->heuristic.name, sizeof cost->heuristic);
    list_iterations(&plan, cost);
    return time_nodes(job, cost, error) && search_trusted(job->search, error) &&
           (!observer_cancelled(&job->call->observer) || fail_cancelled(error));
}

/* The state gets the best solution of a brief search with the scout. */
static bool find_solution(solver_call *call, worker *w, const slide_entry *entry, const problem *p,
                          search_state *state, slide_error *error) {
    const slide_solver_options asked = call->options;
    call->options.time_limit = asked.time_limit > 0 ? asked.time_limit : SOLVING_SECONDS;
    call->options.wanted = SLIDE_ONE_SOLUTION;
    call->options.no_scout = false;
    const bool ok = board_solve_alone(call, w, entry, p, state, error);
    call->options = asked;
    return ok;
}

static void ignore_progress(void *context, const slide_search_progress *progress) {
    (void)context, (void)progress;
}

bool slide_forecast(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                    const slide_call_options *options, slide_proof_cost *cost, slide_error *error) {
    REQUIRE_ARGUMENTS(false, solver, board, cost);
    if (!check_call_options(options, error)) return false;
    if (solver->options.algorithm != SLIDE_IDA) return fail_input(error, "a forecast needs `algorithm` ida");
    slide_entry entry = {.id = "1", .board = *board, .goal = goal ? *goal : (slide_goal){0}};
    search_state state = {0};
    problem p;
    if (!board_require_solvable(&entry, &solver->rules, &p, error)) return false;
    solver_call call;
    call_begin(&call, solver, options, solver->options.threads - 1);
    call.observer.monitor.searching = ignore_progress;
    worker w = {.pool = &call.pool};
    bool ok = find_solution(&call, &w, &entry, &p, &state, error) &&
              replay_result(&entry, &solver->rules, &state.result, error);
    *cost = (slide_proof_cost){.length = state.result.length, .optimal = state.result.optimal};
    search_state_free(&state);
    search_setup setup = call_search_setup(&call, &entry, &p);
    setup.unlimited = true;
    search *s = ok ? search_begin(&setup, &state) : NULL;
    if (s) {
        board_job job;
        ok = job_begin(&job, &call, &w, s, call.options.direction == SLIDE_REVERSE, error) &&
             forecast(&job, cost, error);
        job_finish(&job);
        search_end(s, &state);
        search_state_free(&state);
    }
    worker_end(&w);
    call_end(&call);
    return ok && (s || fail_memory(error));
}
