/* Every heuristic and algorithm against breadth-first search of whole small puzzles. */
#include "solve/call.h"
#include "support.h"

typedef struct {
    const char *goal;
    const char *partitions[2]; /* weak ones, so that there is a search */
} puzzle;

static const puzzle PUZZLES[] = {{"1 2 3/4 5 0", {"1,2/3,4,5", "3,5"}},
                                 {"3 0/5 1/2 4", {"1,3/2,4,5", "1/2/3"}},
                                 {"0 1 2/3 4 5", {"1,3/2,5", "default"}},
                                 {"1 2 3 4/5 6 7 0", {"1,2,5,6/3,4,7", "4,7/1,2"}},
                                 {"0 1/2 3/4 5/6 7", {"1,2,3/4,5,6,7", "2,3/6,7"}},
                                 {"1 2 3 4/0 7 6 5", {"1,7/2,3,4,5,6", "2,7"}},
                                 {"1 2 3/4 5 6/7 8 0", {"1,2,3,4/5,6,7,8", "6,8/1,2,3"}},
                                 {"0 1 2/3 4 5/6 7 8", {"1,3/5,7/2,4,6,8", "1,2,5/3,4"}},
                                 {"1 2 3/8 0 4/7 6 5", {"1,2,3,4/5,6,7,8", "2,4,6,8"}},
                                 {"4 0 7/2 8 1/6 3 5", {"4,2,6,8/7,1,5,3", "default"}}};

static oracle oracles[COUNT_OF(PUZZLES)];

typedef struct {
    const oracle *oracle;
    slide_goal goal;
    slide_solver_options options;
    size_t next, step, checked, reversed, recombined;
    _Atomic size_t wrong;
} sweep;

static bool next_board(void *context, slide_entry *entry) {
    sweep *s = context;
    while (s->next < s->oracle->count && s->oracle->distances[s->next] == ORACLE_UNREACHED) s->next++;
    if (s->next >= s->oracle->count) return false;
    *entry = (slide_entry){.board = oracle_board(s->oracle, s->next), .goal = s->goal};
    snprintf(entry->id, sizeof entry->id, "%zu", s->next);
    s->next += s->step;
    return true;
}

static bool solutions_are_right(const sweep *s, size_t rank, const slide_result *r) {
    bool ok = r->count == oracle_paths(s->oracle, rank) && r->listed == r->count &&
              memcmp(r->moves, r->solutions, r->length) == 0;
    for (uint64_t i = 1; ok && i < r->listed; i++)
        ok = memcmp(r->solutions + (i - 1) * r->length, r->solutions + i * r->length, r->length) < 0;
    return ok;
}

/* It runs on the library's threads, where cmocka cannot fail a test. */
static bool check_result(void *context, const slide_entry *entry, const slide_result *r) {
    sweep *s = context;
    const size_t rank = strtoul(entry->id, NULL, 10);
    const unsigned optimum = s->oracle->distances[rank];
    const bool ok = r->outcome == SLIDE_SOLVED && r->h0 <= optimum && r->lower_bound <= optimum &&
                    (s->options.weight > 1 ? r->length <= s->options.weight * optimum
                                           : r->length == optimum && r->optimal) &&
                    (!s->options.wanted || solutions_are_right(s, rank, r));
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (!ok)
        print_error("%s by %s: %u moves, optimum %u %s\n", slide_board_format(&entry->board, text),
                    r->heuristic, r->length, optimum, entry->problem);
    s->wrong += !ok;
    s->reversed += r->direction == SLIDE_REVERSE;
    s->recombined += strstr(r->heuristic, "recombined") != NULL;
    s->checked++;
    return ok;
}

/* `step` thins the puzzles of nine cells, and those of eight a ninth as much. `forced` may be NULL. */
static sweep solve_tuned(slide_store *store, size_t p, slide_solver_options options, size_t step,
                         const tuning *forced) {
    sweep s = {&oracles[p], goal_of(PUZZLES[p].goal), options,
               .step = 1 + (step * thinning() - 1) * oracles[p].count / 362880};
    slide_solver *solver = solver_with(store, options);
    if (forced) solver->tuning = *forced;
    must(slide_solve_batch, solver,
         (&(slide_batch){.context = &s, .next = next_board, .done = check_result}));
    assert_int_equal(s.wrong, 0);
    assert_true(s.step > 1 ? s.checked > 0 : s.checked == s.oracle->count / 2);
    slide_solver_close(solver);
    return s;
}

static void solve_all(slide_store *store, size_t p, slide_solver_options options, size_t step) {
    solve_tuned(store, p, options, step, NULL);
}

enum { HEURISTICS = 8, WEAKEST = 2 };

static const char *heuristic_name(size_t p, size_t i) {
    static char joined[128];
    snprintf(joined, sizeof joined, "%s,wd,%s,lc", PUZZLES[p].partitions[0], PUZZLES[p].partitions[1]);
    const char *const names[HEURISTICS] = {
        "zero", "hamming", "manhattan", "lc", "wd", PUZZLES[p].partitions[0], PUZZLES[p].partitions[1],
        joined};
    return names[i];
}

static void every_heuristic_is_admissible_on_every_board(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) {
        const slide_goal goal = goal_of(PUZZLES[p].goal);
        slide_solver *solvers[HEURISTICS];
        for (size_t i = 0; i < HEURISTICS; i++)
            solvers[i] = solver_with(*state, (slide_solver_options){.heuristic = heuristic_name(p, i)});
        for (size_t rank = 0, step = thinning(); rank < oracles[p].count; rank += step) {
            if (oracles[p].distances[rank] == ORACLE_UNREACHED) continue;
            const slide_board board = oracle_board(&oracles[p], rank);
            unsigned most = 0;
            for (size_t i = 0; i < HEURISTICS; i++) {
                slide_estimation e;
                must(slide_estimate, solvers[i], &board, &goal, &e);
                assert_in_range(e.value, i > WEAKEST ? e.manhattan : 0, oracles[p].distances[rank]);
                if (i == HEURISTICS - 1) assert_int_equal(e.value, most);
                if (e.value > most) most = e.value;
            }
        }
        for (size_t i = 0; i < HEURISTICS; i++) slide_solver_close(solvers[i]);
    }
}

/* It takes the heuristics from the library's list, so it covers one that is added. */
static void every_named_heuristic_is_0_at_the_goal_and_changes_by_at_most_1(void **state) {
    const char *name = NULL;
    for (size_t i = 0; slide_heuristic(i, &name, NULL); i++) {
        slide_solver *solver = solver_with(*state, (slide_solver_options){.heuristic = name});
        for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) {
            const slide_goal goal = goal_of(PUZZLES[p].goal);
            slide_estimation here, there;
            must(slide_estimate, solver, &goal.custom, &goal, &here);
            assert_int_equal(here.value, 0);
            for (size_t rank = 0, step = 1 + thinning() * oracles[p].count / 20000; rank < oracles[p].count;
                 rank += step) {
                if (oracles[p].distances[rank] == ORACLE_UNREACHED) continue;
                slide_board board = oracle_board(&oracles[p], rank);
                must(slide_estimate, solver, &board, &goal, &here);
                assert_true(here.value <= oracles[p].distances[rank]);
                if (!slide_board_move(&board, (slide_move)(rank / step % 4))) continue;
                must(slide_estimate, solver, &board, &goal, &there);
                assert_in_range(there.value + 1, here.value, here.value + 2);
            }
            solve_all(*state, p, (slide_solver_options){.heuristic = name}, 9001);
        }
        slide_solver_close(solver);
    }
    assert_non_null(name);
}

static void ida_is_optimal_on_every_board(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++)
        solve_all(*state, p, (slide_solver_options){.heuristic = PUZZLES[p].partitions[0]}, 1);
}

static void every_algorithm_is_optimal_with_every_heuristic(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++)
        for (slide_algorithm algorithm = SLIDE_IDA; algorithm <= SLIDE_BIDIRECTIONAL; algorithm++) {
            for (size_t i = 0; i < HEURISTICS; i++)
                solve_all(*state, p,
                          (slide_solver_options){.heuristic = heuristic_name(p, i), .algorithm = algorithm},
                          i < WEAKEST ? 9001 : 251);
            solve_all(*state, p, (slide_solver_options){.algorithm = algorithm}, 251);
        }
}

static void every_switch_and_kernel_keeps_it_optimal(void **state) {
    slide_store *portable = scratch_store(SLIDE_ISA_PORTABLE, 3);
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) {
        const char *all = heuristic_name(p, HEURISTICS - 1);
        solve_all(portable, p, (slide_solver_options){.heuristic = all}, 101);
        solve_all(*state, p, (slide_solver_options){.heuristic = all, .textbook = true}, 101);
        solve_all(
            *state, p,
            (slide_solver_options){.heuristic = all, .no_prune = true, .no_reflect = true, .no_scout = true},
            101);
    }
    slide_store_close(portable);
}

static void all_solutions_are_listed_once_and_in_order(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) {
        solve_all(
            *state, p,
            (slide_solver_options){.heuristic = PUZZLES[p].partitions[0], .wanted = SLIDE_ALL_SOLUTIONS}, 23);
        solve_all(*state, p,
                  (slide_solver_options){.heuristic = "lc", .wanted = SLIDE_ALL_SOLUTIONS, .textbook = true},
                  251);
    }
}

static void the_reverse_direction_is_optimal_on_every_board(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) {
        slide_solver_options options = {.heuristic = PUZZLES[p].partitions[0], .direction = SLIDE_REVERSE};
        const sweep s = solve_tuned(*state, p, options, 1, NULL);
        assert_int_equal(s.reversed, s.checked);
        options.wanted = SLIDE_ALL_SOLUTIONS;
        solve_all(*state, p, options, 101);
        for (slide_algorithm algorithm = SLIDE_IDA; algorithm <= SLIDE_BIDIRECTIONAL; algorithm++)
            solve_all(*state, p,
                      (slide_solver_options){.heuristic = heuristic_name(p, HEURISTICS - 1),
                                             .algorithm = algorithm,
                                             .direction = SLIDE_REVERSE},
                      251);
    }
}

/* Every board counts as hard, and has tiny subtrees. Its beams start too narrow to succeed: the first of
 * these tries many, and the second leaves most solutions to the proofs. */
static const tuning FORCED[] = {
    {.subtree_nodes = 2, .beam_share = 10, .first_beam_width = 1, .selection_care = 1e5},
    {.subtree_nodes = 2, .beam_share = 0.2, .first_beam_width = 1, .selection_care = 1e5}};

static void the_methods_for_hard_boards_are_optimal_in_each_direction(void **state) {
    for (slide_direction direction = SLIDE_DIRECTION_AUTO; direction <= SLIDE_REVERSE; direction++) {
        size_t reversed = 0, checked = 0;
        for (size_t p = 0; p < COUNT_OF(PUZZLES); p++)
            for (size_t i = 0; i < 2 * COUNT_OF(FORCED); i++) {
                const slide_solver_options options = {
                    .heuristic = i % 2 ? "manhattan" : PUZZLES[p].partitions[0],
                    .direction = direction,
                    .wanted = i == 2 ? SLIDE_ALL_SOLUTIONS : SLIDE_ONE_SOLUTION};
                const sweep s = solve_tuned(*state, p, options, 701, &FORCED[i / 2]);
                reversed += s.reversed;
                checked += s.checked;
            }
        assert_true(direction == SLIDE_DIRECTION_AUTO ? reversed > checked / 10 && reversed < checked
                                                      : reversed == checked * (direction == SLIDE_REVERSE));
    }
}

/* Keeps partitions into pairs of tiles, for every cell of the blank, and nothing stronger. */
static slide_store *store_of_pairs(slide_size size) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    uint64_t seed = 1;
    const unsigned cells = slide_cells(size);
    for (unsigned n = 0; n < 2 * cells; n++) {
        slide_partition partition = {
            .size = size, .blank = (uint8_t)(n / 2), .group_count = (uint8_t)(cells / 2)};
        snprintf(partition.name, sizeof partition.name, "pairs%u", n);
        for (unsigned placed = 0, taken = 1U << partition.blank; placed + 1 < cells;) {
            const unsigned cell = 1U << random_below(&seed, cells);
            if (!(taken & cell)) partition.groups[placed++ / 2] |= cell;
            taken |= cell;
        }
        must(slide_store_build, store, &partition,
             &(slide_build_options){.compression = SLIDE_COMPRESS_NONE});
    }
    return store;
}

static void partitions_that_auto_puts_together_are_optimal(void **state) {
    for (slide_direction direction = SLIDE_DIRECTION_AUTO; direction <= SLIDE_REVERSE; direction++) {
        size_t recombined = 0;
        for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) {
            if (oracles[p].items < 8) continue;
            slide_store *store = store_of_pairs(board_of(PUZZLES[p].goal).size);
            const slide_solver_options options = {.no_build = true,
                                                  .direction = direction,
                                                  .wanted = p % 2 ? SLIDE_ALL_SOLUTIONS : SLIDE_ONE_SOLUTION};
            recombined += solve_tuned(store, p, options, 2003, &FORCED[p / 2 % 2]).recombined;
            slide_store_close(store);
        }
        assert_true(recombined);
    }
}

static void a_weight_bounds_the_length(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++)
        for (slide_algorithm algorithm = SLIDE_IDA; algorithm <= SLIDE_BIDIRECTIONAL; algorithm++)
            for (unsigned tenths = 11; tenths < 30; tenths += 7)
                solve_all(*state, p,
                          (slide_solver_options){
                              .heuristic = "lc", .algorithm = algorithm, .weight = tenths / 10.0},
                          251);
}

static int set_up(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) {
        const slide_board goal = board_of(PUZZLES[p].goal);
        oracles[p] = oracle_puzzle(goal.size.width, goal.size.height, goal.tiles);
    }
    *state = scratch_store(SLIDE_ISA_AUTO, 2);
    return 0;
}

static int tear_down(void **state) {
    for (size_t p = 0; p < COUNT_OF(PUZZLES); p++) oracle_free(&oracles[p]);
    slide_store_close(*state);
    return 0;
}

/* An argument is a pattern for the tests to run. */
int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_heuristic_is_admissible_on_every_board),
        cmocka_unit_test(every_named_heuristic_is_0_at_the_goal_and_changes_by_at_most_1),
        cmocka_unit_test(ida_is_optimal_on_every_board),
        cmocka_unit_test(every_algorithm_is_optimal_with_every_heuristic),
        cmocka_unit_test(every_switch_and_kernel_keeps_it_optimal),
        cmocka_unit_test(all_solutions_are_listed_once_and_in_order),
        cmocka_unit_test(the_reverse_direction_is_optimal_on_every_board),
        cmocka_unit_test(the_methods_for_hard_boards_are_optimal_in_each_direction),
        cmocka_unit_test(partitions_that_auto_puts_together_are_optimal),
        cmocka_unit_test(a_weight_bounds_the_length)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
