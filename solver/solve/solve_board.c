/* Taking one board from its entry to its result. */
#include "solve/solve_board.h"

#include "base/arguments.h"
#include "base/machine.h"
#include "puzzle/target.h"
#include "solve/algorithm.h"
#include "solve/replay.h"

#include <math.h>

bool board_needs_search(slide_entry *entry, const slide_rules *given, search_state *state, problem *p) {
    slide_target target;
    slide_error error;
    if (!entry->problem[0] && slide_board_check(&entry->board, &error) &&
        slide_target_of(&entry->goal, given, entry->board.size, &target, &error)) {
        slide_board goal;
        const bool solvable = target_reachable_board(&target, &entry->board, &goal);
        *p = problem_of(&entry->board, &goal, target.metric, target.colours);
        if (solvable) return !state->finished;
    } else if (!entry->problem[0]) {
        snprintf(entry->problem, sizeof entry->problem, "%.*s", SLIDE_PROBLEM_BYTES - 1, error.message);
    }
    search_state_free(state);
    state->result.outcome = entry->problem[0] ? SLIDE_INVALID : SLIDE_UNSOLVABLE;
    state->finished = true;
    return false;
}

bool board_require_solvable(slide_entry *entry, const slide_rules *given, problem *p, slide_error *error) {
    return board_needs_search(entry, given, &(search_state){0}, p) ||
           fail_input(error, "%s", entry->problem[0] ? entry->problem : "the board is unsolvable");
}

/* A search that was halted has a solution to show all the same. One that has used up its nodes or its memory
 * gets only the improver's first round, which takes milliseconds and is not counted. */
static void take_last_chance(board_job *job) {
    improver *im = &job->improver;
    search *s = job->search;
    if (search_satisfied(s) || search_abandoned(s)) return;
    const double seconds = call_last_chance(job->call, s);
    if (!im->aside && seconds > im->seconds) {
        improver_run(im, (allowance){HUGE_VAL, machine_seconds() + seconds, .after_halt = true});
    } else if (!im->aside && !im->rounds &&
               (search_halted(s) == SLIDE_NODE_LIMIT || search_halted(s) == SLIDE_MEMORY_LIMIT)) {
        im->runner.uncounted = true;
        improver_round(im, (allowance){HUGE_VAL, HUGE_VAL, .after_halt = true});
    }
    improver_hand_over(im);
}

bool board_solve(solver_call *call, worker *w, search *s, slide_error *error) {
    const slide_solver_options *o = &call->options;
    search_note_algorithm(s, o->algorithm);
    board_job job;
    const bool ok = job_begin(&job, call, w, s, o->direction == SLIDE_REVERSE, error) &&
                    algorithm_of(o->algorithm)->run(&job, error);
    const bool cancelled = !ok && error->status == SLIDE_ERROR_CANCELLED;
    if (cancelled) search_halt(s, SLIDE_CANCELLED);
    if (ok || cancelled) take_last_chance(&job);
    job_finish(&job);
    if (!search_trusted(s, error) || !(ok || cancelled)) return false;
    assert(search_halted(s) || search_satisfied(s));
    search_conclude(s, call_limit(call, s));
    return true;
}

bool board_solve_alone(solver_call *call, worker *w, const slide_entry *entry, const problem *p,
                       search_state *state, slide_error *error) {
    const search_setup setup = call_search_setup(call, entry, p);
    search *s = search_begin(&setup, state);
    if (!s) return fail_memory(error);
    const bool ok = board_solve(call, w, s, error);
    search_end(s, state);
    return ok;
}

bool slide_solve_with(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                      const slide_call_options *options, slide_result *result, slide_error *error) {
    REQUIRE_ARGUMENTS(false, solver, board, result);
    *result = (slide_result){.outcome = SLIDE_INVALID};
    if (!check_call_options(options, error)) return false;
    slide_entry entry = {.id = "1", .board = *board, .goal = goal ? *goal : (slide_goal){0}};
    search_state state = {0};
    problem p;
    bool ok = true;
    if (board_needs_search(&entry, &solver->rules, &state, &p)) {
        solver_call call;
        call_begin(&call, solver, options, solver->options.threads - 1);
        worker w = {.pool = &call.pool};
        ok = board_solve_alone(&call, &w, &entry, &p, &state, error);
        worker_end(&w);
        call_end(&call);
    }
    ok = ok && (!entry.problem[0] || fail_input(error, "%s", entry.problem)) &&
         replay_result(&entry, &solver->rules, &state.result, error);
    if (ok) {
        *result = state.result;
        state.result = (slide_result){0};
    }
    search_state_free(&state);
    return ok;
}

bool slide_solve(slide_solver *solver, const slide_board *board, const slide_goal *goal, slide_result *result,
                 slide_error *error) {
    return slide_solve_with(solver, board, goal, NULL, result, error);
}
