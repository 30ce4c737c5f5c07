/* The public interface: its structs keep their layout, and every call checks its arguments. */
#include "support.h"

#include <math.h>

#define assert_layout(type, bytes, field, offset)                                                            \
    (assert_int_equal(sizeof(type), bytes), assert_int_equal(offsetof(type, field), offset))

/* Programs that are already built rely on these. A new field takes its room from `reserved`. */
static void structs_keep_their_size_and_their_fields_their_place(void **state) {
    assert_layout(slide_error, 1488, table, 1296);
    assert_layout(slide_monitor, 112, warning, 40);
    assert_layout(slide_call_options, 272, monitor, 32);
    assert_layout(slide_goal, 328, custom, 4);
    assert_layout(slide_entry, 1392, goal, 1032);
    assert_layout(slide_read_options, 176, context, 40);
    assert_layout(slide_replay, 856, illegal, 274);
    assert_layout(slide_partition, 288, groups, 132);
    assert_layout(slide_store_options, 264, monitor, 24);
    assert_layout(slide_build_options, 152, call, 16);
    assert_layout(slide_table_info, 2280, histogram, 176);
    assert_layout(slide_solver_options, 448, processes, 184);
    assert_layout(slide_solver_options, 448, direction, 192);
    assert_layout(slide_solver_options, 448, fast, 200);
    assert_layout(slide_result, 488, listed, 352);
    assert_layout(slide_result, 488, direction, 360);
    assert_layout(slide_proof_cost, 1448, iterations, 296);
    assert_layout(slide_batch, 184, call, 48);
    assert_layout(slide_view_value, 352, group_values, 300);
    assert_layout(slide_estimation, 12080, build_seconds, 11944);
    assert_layout(slide_goal, 328, unnamed, 264);
    assert_layout(slide_partition, 288, metric, 260);
    assert_layout(slide_solver_options, 448, rules, 208);
    assert_layout(slide_result, 488, stride, 372);
    assert_layout(slide_rules, 328, alike, 8);
    assert_layout(slide_target, 808, metric, 772);
    assert_layout(slide_parity, 48, swap, 12);
    assert_layout(slide_entry, 1392, length, 1364);
    assert_layout(slide_result, 488, iteration_count, 384);
    assert_layout(slide_stored_table, 344, partition_count, 276);
    assert_layout(slide_clean_options, 144, call, 8);
    assert_layout(slide_partition_score, 344, typical_nodes, 304);
    assert_layout(slide_partition_findings, 784, exhausted, 712);
    assert_layout(slide_partition_search_options, 176, call, 40);
    assert_layout(slide_link, 64, receive, 24);
    assert_layout(slide_board, 258, tiles, 2);
}

static slide_error error;

#define assert_refused(call, cause)                                                                          \
    do {                                                                                                     \
        error = (slide_error){0};                                                                            \
        assert_false(call);                                                                                  \
        assert_int_equal(error.status, SLIDE_ERROR_INPUT);                                                   \
        assert_contains(error.message, cause);                                                               \
    } while (0)

static const slide_board SOLVED = {{2, 2}, {1, 2, 3, 0}}, TWICE = {{2, 2}, {1, 1, 3, 2}},
                         HUGE_BOARD = {{200, 200}, {0}}, EMPTY;

static void calls_on_rules(void **state) {
    slide_target target;
    slide_rules given = {0};
    slide_board board;
    assert_refused(slide_alike_parse(NULL, &given, &error), "text is NULL");
    assert_refused(slide_target_of(NULL, NULL, SOLVED.size, NULL, &error), "target is NULL");
    assert_refused(slide_target_of(NULL, &(slide_rules){(slide_metric)7}, SOLVED.size, &target, &error), "7");
    assert_refused(
        slide_target_of(NULL, &(slide_rules){.stage = (slide_stage)7}, SOLVED.size, &target, &error), "7");
    assert_refused(slide_target_of(NULL, &(slide_rules){.alike = {1, 1}}, SOLVED.size, &target, &error),
                   "blank");
    assert_refused(slide_target_of(NULL, &(slide_rules){.reserved = {1}}, SOLVED.size, &target, &error),
                   "not zeroed");
    assert_refused(slide_moves_origin(&TWICE, "U", SLIDE_NOTATION_BLANK, &board, &error), "twice");
    assert_refused(slide_partition_colour(&(slide_partition){0}, SLIDE_MULTI_TILE, &error), "name");
    must(slide_target_of, NULL, NULL, SOLVED.size, &target);
    assert_false(slide_target_reached(NULL, &SOLVED) || slide_target_reached(&target, &HUGE_BOARD) ||
                 slide_target_solvable(&target, &TWICE) ||
                 slide_target_why_unsolvable(&target, NULL, &(slide_parity){0}) ||
                 slide_auto_partition_for(NULL, 0, &(slide_partition){0}));
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 1);
    slide_solver *solver = solver_with(store, (slide_solver_options){0});
    slide_distance distances[2];
    assert_refused(slide_review(solver, &SOLVED, NULL, (uint8_t[]){SLIDE_DOWN}, 1, NULL, distances, &error),
                   "step 1 is illegal");
    assert_refused(slide_review(solver, &TWICE, NULL, (uint8_t[]){SLIDE_UP}, 1, NULL, distances, &error),
                   "twice");
    assert_refused(
        slide_scramble_to_length(solver, NULL, SOLVED.size, 7, NULL, &(uint64_t){0}, &board, &error),
        "more than 6");
    slide_solver_close(solver);
    slide_store_close(store);
}

static void calls_on_boards_and_text(void **state) {
    slide_board board = SOLVED;
    slide_goal goal = {0};
    slide_replay replay;
    const slide_size unknown = {0, 0};
    assert_refused(slide_isa_resolve(SLIDE_ISA_AUTO, NULL, &error), "isa is NULL");
    assert_refused(slide_isa_resolve((slide_isa)99, &(slide_isa){0}, &error), "99");
    assert_refused(slide_size_parse(NULL, &board.size, &error), "text is NULL");
    assert_refused(slide_board_check(NULL, &error), "board is NULL");
    assert_refused(slide_goal_board(&goal, board.size, NULL, &error), "board is NULL");
    assert_refused(slide_goal_board(&(slide_goal){.kind = (slide_goal_kind)77}, board.size, &board, &error),
                   "77");
    assert_refused(slide_board_parse(NULL, unknown, &board, &error), "text is NULL");
    assert_refused(slide_board_parse("1 2 3 0", HUGE_BOARD.size, &board, &error), "limit");
    assert_refused(slide_goal_parse("last", unknown, NULL, &error), "goal is NULL");
    assert_refused(slide_reader_open(NULL, "", NULL, &error), "file is NULL");
    assert_refused(slide_reader_open(stdin, "", &(slide_read_options){.reserved = {1}}, &error), "zeroed");
    assert_refused(slide_reader_next(NULL, &(slide_entry){0}, &error), "reader is NULL");
    assert_refused(slide_moves_replay(&TWICE, "U", SLIDE_NOTATION_BLANK, &replay, &error), "twice");
    assert_refused(slide_moves_replay(&SOLVED, "U", (slide_notation)9, &replay, &error), "notation");
    assert_false(slide_board_parse("1 1/2 0", unknown, &board, NULL));
}

static void calls_that_have_no_error_to_fill(void **state) {
    const slide_board *const bad[] = {NULL, &EMPTY, &HUGE_BOARD, &TWICE};
    char text[SLIDE_BOARD_TEXT_BYTES];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        slide_board board = bad[i] ? *bad[i] : EMPTY, untouched = SOLVED;
        assert_false(slide_board_move(bad[i] ? &board : NULL, SLIDE_UP));
        assert_false(slide_board_equal(bad[i], &SOLVED) || slide_board_solvable(bad[i], &SOLVED) ||
                     slide_board_solvable(&SOLVED, bad[i]));
        assert_null(slide_moves_format(bad[i], (const uint8_t[]){SLIDE_UP}, 1, SLIDE_NOTATION_NUMBERS));
        slide_scramble(bad[i], &(uint64_t){1}, &untouched);
        slide_scramble_walk(bad[i], 5, &(uint64_t){1}, &untouched);
        assert_true(slide_board_equal(&untouched, &SOLVED));
        assert_string_equal(slide_partition_format(&(slide_partition){.group_count = 200}, bad[i], text), "");
        if (bad[i] != &TWICE) assert_string_equal(slide_board_format(bad[i], text), "");
    }
    assert_null(slide_moves_format(&SOLVED, (const uint8_t[]){200}, 1, SLIDE_NOTATION_BLANK));
    assert_string_equal(slide_goal_format(&(slide_goal){.kind = (slide_goal_kind)77}, text), "");
    assert_string_equal(slide_store_dir(NULL), "");
    assert_false(slide_preset(0, NULL) || slide_store_survive_fault(*state, text) ||
                 slide_heuristic(99, NULL, NULL));
    assert_null(slide_algorithm_name((slide_algorithm)99));
    slide_partition_goal(NULL, NULL);
    slide_result_free(NULL);
}

static void calls_on_tables(void **state) {
    slide_store *store = *state;
    slide_partition partition = partition_of(store, "default", "2x2", "last");
    const slide_call_options negative = {.timeout = -1};
    assert_refused(slide_store_open(&(slide_store_options){.monitor.reserved = {1}}, &error), "zeroed");
    assert_refused(slide_partition_find(store, NULL, SOLVED.size, NULL, &partition, &error), "spec is NULL");
    assert_refused(slide_partition_find(store, "default", (slide_size){3, 0}, NULL, &partition, &error),
                   "at least 2x2");
    assert_refused(slide_partition_rename(&partition, NULL, &error), "name is NULL");
    assert_refused(slide_store_describe(store, &partition, false, NULL, &error), "tables is NULL");
    assert_refused(slide_store_build(NULL, &partition, NULL, &error), "store is NULL");
    assert_refused(slide_store_build(store, &partition, &(slide_build_options){.call = &negative}, &error),
                   "0 or more");
    assert_refused(slide_store_verify(store, NULL, false, &error), "partition is NULL");
    assert_refused(slide_store_list(store, NULL, &(size_t){0}, &error), "partitions is NULL");
    assert_refused(slide_store_remove(store, &partition, NULL, &error), "freed_bytes is NULL");
    assert_refused(slide_store_tables(store, NULL, &(size_t){0}, &error), "tables is NULL");
    assert_refused(slide_store_clean(store, &(slide_clean_options){.reserved = {1}}, &(uint64_t){0}, &error),
                   "zeroed");
    assert_refused(slide_partition_search(store, "2-1", SOLVED.size, NULL,
                                          &(slide_partition_search_options){.time_limit = NAN},
                                          &(slide_partition_findings){0}, &error),
                   "time limit");
    assert_null(slide_preset_publication(NULL));
    assert_refused(slide_store_export(store, &partition, &SOLVED, NULL, &error), "dir is NULL");
}

static void calls_that_solve(void **state) {
    slide_store *store = *state;
    const slide_solver_options bad[] = {{.algorithm = (slide_algorithm)99},
                                        {.wanted = (slide_wanted)99},
                                        {.direction = (slide_direction)99},
                                        {.weight = NAN},
                                        {.time_limit = NAN},
                                        {.reserved = {[9] = 1}},
                                        {.heuristic = ""},
                                        {.textbook = true},
                                        {.weight = 2, .wanted = SLIDE_COUNT_SOLUTIONS},
                                        {.algorithm = SLIDE_ASTAR, .wanted = SLIDE_ALL_SOLUTIONS}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) assert_refused(slide_solver_open(store, &bad[i], &error), "");
    assert_refused(slide_solver_open(NULL, NULL, &error), "store is NULL");
    slide_solver *solver = solver_with(store, (slide_solver_options){0});
    slide_result result;
    assert_refused(slide_solve(solver, NULL, NULL, &result, &error), "board is NULL");
    assert_refused(slide_solve(solver, &HUGE_BOARD, NULL, &result, &error), "limit");
    assert_refused(
        slide_solve_with(solver, &SOLVED, NULL, &(slide_call_options){.reserved = {1}}, &result, &error),
        "zeroed");
    assert_refused(slide_estimate(solver, &SOLVED, NULL, NULL, &error), "estimation is NULL");
    assert_refused(slide_forecast(solver, &SOLVED, NULL, NULL, NULL, &error), "cost is NULL");
    assert_refused(slide_forecast(solver, &TWICE, NULL, NULL, &(slide_proof_cost){0}, &error), "twice");
    assert_false(slide_auto_partition(HUGE_BOARD.size, NULL, 0, &(slide_partition){0}) ||
                 slide_auto_partition(SOLVED.size, NULL, 0, NULL));
    assert_refused(slide_solve_batch(solver, &(slide_batch){0}, &error), "callbacks");
    assert_refused(slide_serve(solver, &(slide_link){0}, &error), "callbacks");
    assert_true(slide_solve(solver, &SOLVED, NULL, &result, NULL) && result.optimal);
    slide_result_free(&result);
    slide_solver_close(solver);
}

static int set_up(void **state) { return !(*state = scratch_store(SLIDE_ISA_AUTO, 1)); }
static int tear_down(void **state) { return slide_store_close(*state), 0; }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(structs_keep_their_size_and_their_fields_their_place),
                                       cmocka_unit_test(calls_on_boards_and_text),
                                       cmocka_unit_test(calls_on_rules),
                                       cmocka_unit_test(calls_that_have_no_error_to_fill),
                                       cmocka_unit_test(calls_on_tables),
                                       cmocka_unit_test(calls_that_solve)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
