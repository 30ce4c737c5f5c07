/* Limits and cancellation for one call: they reach table builds, and leave the solver ready for the next
 * call. */
#include "support.h"

#include <pthread.h>
#include <sched.h>

static const char BOARD[] = "9 2 8 11/0 5 13 7/15 1 4 10/3 14 6 12", GROUPS[] = "1-5/6-10/11-15";
enum { OPTIMUM = 45 };

typedef struct {
    _Atomic bool armed, building, released;
} trigger;

static void on_building(void *context, const slide_build_progress *progress) {
    ((trigger *)context)->building = true;
}
static bool once_building(void *context) {
    return ((trigger *)context)->armed && ((trigger *)context)->building;
}

static slide_result solve_with(slide_solver *solver, slide_call_options call) {
    const slide_board board = board_of(BOARD);
    slide_result result;
    must(slide_solve_with, solver, &board, NULL, &call, &result);
    slide_result_free(&result);
    return result;
}

static void assert_solves(slide_solver *solver) {
    const slide_result result = solve_with(solver, (slide_call_options){0});
    assert_true(result.optimal);
    assert_int_equal(result.length, OPTIMUM);
}

static void limits_hold_for_one_call(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 1);
    slide_solver *solver = solver_with(store, (slide_solver_options){.heuristic = "lc", .no_scout = true});
    const slide_result counted = solve_with(solver, (slide_call_options){.node_limit = 1000});
    assert_int_equal(counted.limit, SLIDE_NODE_LIMIT);
    assert_int_equal(counted.generated, 1000);
    assert_int_equal(solve_with(solver, (slide_call_options){.time_limit = 1e-9}).limit, SLIDE_TIME_LIMIT);
    assert_int_equal(solve_with(solver, (slide_call_options){.timeout = 1e-9}).limit, SLIDE_TIME_LIMIT);
    assert_solves(solver);
    slide_solver_close(solver);
    solver = solver_with(store, (slide_solver_options){.heuristic = "lc", .algorithm = SLIDE_ASTAR});
    assert_int_equal(solve_with(solver, (slide_call_options){.memory_limit = 10000}).limit,
                     SLIDE_MEMORY_LIMIT);
    assert_solves(solver);
    slide_solver_close(solver);
    slide_store_close(store);
}

static bool has_table(slide_store *store) {
    const slide_partition partition = partition_of(store, GROUPS, "4x4", "last");
    slide_table_info tables[SLIDE_MAX_GROUPS];
    must(slide_store_describe, store, &partition, false, tables);
    return tables[0].pdb_bytes || tables[0].zstd_bytes;
}

static void the_call_and_the_solver_can_each_stop_a_build(void **state) {
    trigger by_solver = {.armed = true}, by_call = {.armed = true};
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    slide_solver *solver = solver_with(
        store, (slide_solver_options){.heuristic = GROUPS, .monitor = {&by_solver, once_building}});
    assert_int_equal(solve_with(solver, (slide_call_options){.monitor = {&by_call, once_building,
                                                                         .building = on_building}})
                         .limit,
                     SLIDE_CANCELLED);
    assert_int_equal(
        solve_with(solver, (slide_call_options){.monitor = {&by_solver, .building = on_building}}).limit,
        SLIDE_CANCELLED);
    by_solver.armed = false;
    assert_int_equal(solve_with(solver, (slide_call_options){.timeout = 1e-9}).limit, SLIDE_TIME_LIMIT);
    const slide_board board = board_of(BOARD);
    slide_error error;
    assert_false(slide_solve_with(solver, &board, NULL, &(slide_call_options){.memory_limit = 1000},
                                  &(slide_result){0}, &error));
    assert_int_equal(error.status, SLIDE_ERROR_MEMORY);
    const slide_partition partition = partition_of(store, GROUPS, "4x4", "last");
    assert_false(slide_store_build(
        store, &partition, &(slide_build_options){.call = &(slide_call_options){.timeout = 1e-9}}, &error));
    assert_int_equal(error.status, SLIDE_ERROR_CANCELLED);
    assert_false(has_table(store));
    assert_solves(solver);
    assert_true(has_table(store));
    slide_solver_close(solver);
    slide_store_close(store);
}

static void auto_takes_up_a_table_whose_build_was_cancelled(void **state) {
    trigger t = {.armed = true};
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    slide_solver *solver = solver_with(store, (slide_solver_options){0});
    const slide_board board = board_of("8 6 7/2 5 4/3 0 1");
    static slide_estimation estimation;
    slide_error error;
    assert_false(slide_estimate_with(
        solver, &board, NULL, &(slide_call_options){.monitor = {&t, once_building, .building = on_building}},
        &estimation, &error));
    assert_int_equal(error.status, SLIDE_ERROR_CANCELLED);
    must(slide_estimate, solver, &board, NULL, &estimation);
    assert_string_equal(estimation.heuristic, "3x3");
    slide_solver_close(solver);
    slide_store_close(store);
}

static void the_limits_of_one_call_cost_auto_no_table_in_the_next(void **state) {
    trigger t = {0};
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    slide_solver *solver = solver_with(store, (slide_solver_options){0});
    slide_board board = board_of("8 6 7/2 5 4/3 0 1");
    static slide_estimation estimation;
    must(slide_estimate_with, solver, &board, NULL, &(slide_call_options){.memory_limit = 100}, &estimation);
    assert_string_equal(estimation.heuristic, "lc");
    must(slide_estimate, solver, &board, NULL, &estimation);
    assert_string_equal(estimation.heuristic, "3x3");
    /* However much they search, calls too short for a build start none. */
    board = board_of("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    for (size_t call = 0; call < 25 / thinning(); call++) {
        slide_result result;
        must(slide_solve_with, solver, &board, NULL,
             (&(slide_call_options){.timeout = 0.2, .monitor = {&t, .building = on_building}}), &result);
        slide_result_free(&result);
    }
    assert_false(t.building);
    slide_solver_close(solver);
    slide_store_close(store);
}

static bool give_board(void *context, slide_entry *entry) {
    return slide_board_parse(BOARD, (slide_size){0}, &entry->board, NULL);
}
static bool take_result(void *context, const slide_entry *entry, const slide_result *result) { return true; }

static void a_batch_says_when_its_timeout_left_boards_out(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    slide_solver *solver = solver_with(store, (slide_solver_options){.heuristic = "lc"});
    slide_error error;
    assert_false(slide_solve_batch(solver,
                                   &(slide_batch){.next = give_board,
                                                  .done = take_result,
                                                  .call = &(slide_call_options){.timeout = 0.05}},
                                   &error));
    assert_int_equal(error.status, SLIDE_ERROR_CANCELLED);
    slide_solver_close(solver);
    slide_store_close(store);
}

typedef struct {
    trigger trigger;
    slide_solver *solver;
    slide_result result;
} builder;

static void hold_up_build(void *context, const slide_build_progress *progress) {
    trigger *t = context;
    for (t->building = true; !t->released;) sched_yield();
}

static void *solve_slowly(void *context) {
    builder *b = context;
    slide_board board;
    slide_board_parse(BOARD, (slide_size){0}, &board, NULL);
    slide_solve_with(b->solver, &board, NULL,
                     &(slide_call_options){.monitor = {&b->trigger, .building = hold_up_build}}, &b->result,
                     NULL);
    return NULL;
}

static void a_call_can_give_up_waiting_for_the_build_of_another(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    builder b = {.solver = solver_with(store, (slide_solver_options){.heuristic = GROUPS})};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, solve_slowly, &b), 0);
    while (!b.trigger.building) sched_yield();
    assert_int_equal(solve_with(b.solver, (slide_call_options){.timeout = 0.01}).limit, SLIDE_TIME_LIMIT);
    b.trigger.released = true;
    pthread_join(thread, NULL);
    assert_int_equal(b.result.length, OPTIMUM);
    slide_result_free(&b.result);
    slide_solver_close(b.solver);
    slide_store_close(store);
}

static void a_missing_table_comes_with_its_remedy(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 1);
    slide_solver *solver = solver_with(store, (slide_solver_options){.heuristic = "5-5-5", .no_build = true});
    const slide_board board = board_of(BOARD);
    slide_error error;
    assert_false(slide_solve(solver, &board, NULL, &(slide_result){0}, &error));
    assert_int_equal(error.remedy, SLIDE_BUILD_TABLES);
    const slide_partition partition = partition_of(store, error.partition, error.size, error.goal);
    must(slide_store_build, store, &partition, NULL);
    assert_solves(solver);
    slide_solver_close(solver);
    slide_store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_hold_for_one_call),
        cmocka_unit_test(the_call_and_the_solver_can_each_stop_a_build),
        cmocka_unit_test(auto_takes_up_a_table_whose_build_was_cancelled),
        cmocka_unit_test(a_call_can_give_up_waiting_for_the_build_of_another),
        cmocka_unit_test(the_limits_of_one_call_cost_auto_no_table_in_the_next),
        cmocka_unit_test(a_batch_says_when_its_timeout_left_boards_out),
        cmocka_unit_test(a_missing_table_comes_with_its_remedy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
