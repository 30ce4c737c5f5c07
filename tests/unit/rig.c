/* A board with its heuristic, ready for one technique to be tried on it. */
#include "rig.h"

#include "solve/replay.h"
#include "solve/solve_board.h"

void rig_init(rig *r, slide_solver *solver, const slide_board *board, unsigned helpers) {
    call_begin(&r->call, solver, NULL, helpers);
    r->entry = (slide_entry){.id = "test", .board = *board};
    must(board_require_solvable, &r->entry, &solver->rules, &r->problem);
    r->worker = (worker){.pool = &r->call.pool};
    const search_setup setup = call_search_setup(&r->call, &r->entry, &r->problem);
    must(job_begin, &r->job, &r->call, &r->worker, search_begin(&setup, &(search_state){0}),
         solver->options.direction == SLIDE_REVERSE);
    must(job_use_usual_heuristic, &r->job, r->job.lead);
    r->root = &r->job.lead->root;
}

void rig_free(rig *r) {
    search_state state;
    job_finish(&r->job);
    search_conclude(r->job.search, SLIDE_CANCELLED);
    search_end(r->job.search, &state);
    must(replay_result, &r->entry, r->call.options.rules, &state.result);
    search_state_free(&state);
    worker_end(&r->worker);
    call_end(&r->call);
}

uint64_t rig_exhaust(rig *r, iteration_request request, bool plain) {
    iteration it;
    assert_true(iteration_init(&it, r->root, request));
    it.in_lanes = !plain;
    iteration_open(&it, &r->call.pool);
    assert_true(iteration_finish(&it, &r->worker));
    assert_int_equal(search_ida_place(r->job.search).done_count,
                     request.expected > 1e7 ? it.subtrees.count : 0);
    const uint64_t nodes = it.generated;
    iteration_free(&it);
    return nodes;
}
