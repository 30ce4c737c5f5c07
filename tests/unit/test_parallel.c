/* Dividing an iteration loses and repeats no node, the scout claims nothing false, and threads can share a
 * solver. */
#include "arsenal.h"
#include "search/beam.h"
#include "support.h"

#include <limits.h>

static const char BOARD[] = "0 4 2 1/10 3 9 14/7 13 6 5/11 8 15 12";
enum { OPTIMUM = 54 };

typedef struct {
    slide_solver *solver;
    attempt attempt;
    armament arms;
    estimate start;
    crew crew;
    bool ended;
} rig;

static void rig_init(rig *r, slide_solver *solver, const slide_board *board, const slide_board *goal) {
    *r = (rig){.solver = solver, .crew = CREW_INITIALIZER};
    const position start = position_of(board, goal);
    attempt_init(&r->attempt, &solver->options, solver->store, "test", &start, &(standing){0});
    must(arsenal_get, solver, &start, NULL, &r->arms);
    must(adopt_heuristic, &r->attempt, &r->arms.all, &r->start);
}

static void rig_free(rig *r) {
    standing s;
    attempt_end(&r->attempt, &s);
    standing_free(&s);
}

static bool has_ended(void *context) { return ((const rig *)context)->ended; }

static void *help(void *context) {
    rig *r = context;
    worker w = {.crew = &r->crew};
    pthread_mutex_lock(&r->crew.lock);
    crew_help_until(&w, has_ended, r);
    pthread_mutex_unlock(&r->crew.lock);
    worker_free(&w);
    return NULL;
}

/* The nodes of one iteration that holds no solution. `expected` decides whether it is divided into units. */
static uint64_t count_nodes(slide_solver *solver, bool plain, double expected, unsigned helpers) {
    const slide_board board = board_of(BOARD), goal = goal_board("last", board.size);
    rig r;
    rig_init(&r, solver, &board, &goal);
    pthread_t threads[8];
    for (unsigned i = 0; i < helpers; i++) assert_int_equal(pthread_create(&threads[i], NULL, help, &r), 0);
    iteration it;
    worker w = {.crew = &r.crew};
    assert_true(iteration_init(&it, &r.attempt, &r.arms.all, &r.start, plain ? NULL : solver->kernel,
                               ITERATION_PROVE, OPTIMUM - 2, expected));
    crew_open(&r.crew, &it);
    assert_true(crew_finish(&w, &it));
    const ledger *l = &r.attempt.standing.ledger;
    assert_int_equal(l->done_count, expected > 1e7 ? it.units.count : 0);
    pthread_mutex_lock(&r.crew.lock);
    r.ended = true;
    pthread_cond_broadcast(&r.crew.wanted);
    pthread_mutex_unlock(&r.crew.lock);
    for (unsigned i = 0; i < helpers; i++) pthread_join(threads[i], NULL);
    const uint64_t nodes = it.generated;
    iteration_free(&it);
    worker_free(&w);
    rig_free(&r);
    return nodes;
}

static void every_division_and_engine_makes_the_same_nodes(void **state) {
    slide_solver *solver =
        solver_with(*state, (slide_solver_options){.heuristic = "1,2,3,4/5,6,7/9,10,13,lc"});
    const uint64_t whole = count_nodes(solver, false, 1, 0);
    assert_true(whole > 500000);
    for (unsigned choice = 1; choice < 8; choice++)
        assert_int_equal(count_nodes(solver, choice & 1, choice & 2 ? 1e8 : 1, choice & 4 ? 7 : 0), whole);
    slide_solver_close(solver);
}

static void a_wide_beam_finds_exactly_the_optimum(void **state) {
    const slide_board goal = goal_board("last", size_of("3x3"));
    oracle o = oracle_puzzle(3, 3, goal.tiles);
    slide_solver *solver = solver_with(*state, (slide_solver_options){.heuristic = "manhattan"});
    for (size_t rank = 1; rank < o.count; rank += 499 * thinning()) {
        const unsigned optimum = o.distances[rank];
        if (optimum == ORACLE_UNREACHED || optimum < 2) continue;
        const slide_board board = oracle_board(&o, rank);
        rig r;
        lane_plan plan;
        rig_init(&r, solver, &board, &goal);
        lane_plan_init(&plan, &r.arms.all);
        worker w = {.crew = &r.crew};
        beam_request request = {&plan, solver->kernel, &r.start, optimum - 2, 3000, NULL, 0};
        if (r.start.manhattan < optimum)
            assert_int_equal(beam_search(&w, &r.attempt, &request), BEAM_EXHAUSTED);
        request.bound = optimum;
        assert_int_equal(beam_search(&w, &r.attempt, &request), BEAM_FOUND);
        assert_int_equal(attempt_best(&r.attempt), optimum);
        must(replay_result, &(slide_entry){.board = board}, &r.attempt.standing.result);
        worker_free(&w);
        rig_free(&r);
    }
    slide_solver_close(solver);
    oracle_free(&o);
}

typedef struct {
    slide_solver *solver;
    slide_result result;
    bool ok;
} caller;

static void *call(void *context) {
    caller *c = context;
    slide_board board;
    slide_error error;
    c->ok = slide_board_parse(BOARD, (slide_size){0}, &board, &error) &&
            slide_solve(c->solver, &board, NULL, &c->result, &error);
    return NULL;
}

static void threads_can_share_a_solver(void **state) {
    slide_solver *solver =
        solver_with(*state, (slide_solver_options){.heuristic = "1,2,3,4/5,6,9,10/7,8,11,12/13,14,15"});
    caller callers[4];
    pthread_t threads[COUNT_OF(callers)];
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        callers[i] = (caller){.solver = solver};
        assert_int_equal(pthread_create(&threads[i], NULL, call, &callers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        pthread_join(threads[i], NULL);
        assert_true(callers[i].ok && callers[i].result.optimal);
        assert_int_equal(callers[i].result.length, OPTIMUM);
        slide_result_free(&callers[i].result);
    }
    slide_solver_close(solver);
}

static void note_progress(void *reported, const slide_search_progress *progress) {
    *(_Atomic bool *)reported = progress->generated > 0;
}
static bool once_reported(void *reported) { return *(_Atomic bool *)reported; }

static void a_search_reports_progress_and_can_be_cancelled(void **state) {
    _Atomic bool reported = false;
    slide_solver *solver = solver_with(
        *state, (slide_solver_options){.heuristic = "hamming",
                                       .no_scout = true,
                                       .monitor = {&reported, once_reported, .searching = note_progress}});
    const slide_board board = board_of(BOARD);
    slide_result result;
    must(slide_solve, solver, &board, NULL, &result);
    assert_int_equal(result.outcome, SLIDE_LIMIT);
    assert_int_equal(result.limit, SLIDE_CANCELLED);
    assert_in_range(result.lower_bound, result.h0, OPTIMUM);
    slide_result_free(&result);
    slide_solver_close(solver);
}

static int set_up(void **state) { return !(*state = scratch_store(SLIDE_ISA_AUTO, 3)); }
static int tear_down(void **state) { return slide_store_close(*state), 0; }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_division_and_engine_makes_the_same_nodes),
                                       cmocka_unit_test(a_wide_beam_finds_exactly_the_optimum),
                                       cmocka_unit_test(threads_can_share_a_solver),
                                       cmocka_unit_test(a_search_reports_progress_and_can_be_cancelled)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
