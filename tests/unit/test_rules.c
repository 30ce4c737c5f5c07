/* Multi-tile moves and partial goals against breadth-first search of whole small puzzles. */
#include "pdb/partition.h"
#include "solve/call.h"
#include "support.h"

typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): in the order in which rows read best
    const char *goal, *alike;
    slide_stage stage;
    const char *of_cells, *of_tiles; /* the same for the oracle */
    const char *colouring;           /* a weak one that serves it, so that there is a search */
    unsigned longest_multi;          /* as published; else 0 */
} puzzle;

static const puzzle PUZZLES[] = {
    {"1 2/3 0", NULL, 0, "1230", "0123", "aa/b_", 6},
    {"1 2/3 0", "1-3", 0, "aaa0", "0aaa", "aa/a_", 0},
    {"1 2 3/4 5 0", "2,4", 0, "1a3a50", "01a3a5", "bab/ac_", 0}, /* a whole goal, in one order or the other */
    {"1 2 3/4 5 0", NULL, 0, "123450", "012345", "aab/cb_", 20},
    {"1 2 3/? ? ?", NULL, 0, "123???", "?123??", "aab/...", 0},
    {"1 2 3/4 5 0", "1,2/3,5", 0, "aab4b0", "0aab4b", "aab/ab_", 0},
    {"1 2 3/4 ? ?", NULL, 0, "1234??", "?1234?", "aab/b..", 0}, /* the parity rule holds */
    {"1 2 3/? 5 ?", NULL, 0, "123?5?", "?123?5", "aab/.b.", 0}, /* and here it does not */
    {"1 2 3 4/5 6 7 0", NULL, 0, "12345670", "01234567", "aabb/ccd_", 25},
    {"0 1/2 3/4 5/6 7", NULL, SLIDE_STAGE_FRINGE, "?1?3?567", "?1?3?567", ".a/.a/.b/cb", 0},
    {"1 2 3 4/5 6 7 0", "1-4", 0, "aaaa5670", "0aaaa567", "aaaa/bbc_", 0},
    {"? 0 ? ?/7 ? ? 1", NULL, 0, "?0??7??1", "01?????7", "._../a..a", 0},
    {"1 2 3/4 5 6/7 8 0", NULL, 0, "123456780", "012345678", "aab/cdb/cd_", 24},
    {"1 2 3/4 5 6/7 8 0", NULL, SLIDE_STAGE_FRINGE, "1234??7??", "?1234??7?", "abc/.../...", 0},
    {"1 2 3/8 0 4/7 6 5", "1,3,5/2,8", 0, "abab0476a", "0aba4a67b", "aba/b_c/cca", 0},
};

static rules_oracle oracles[COUNT_OF(PUZZLES)][2];

/* One puzzle in one metric. */
typedef struct {
    const puzzle *puzzle;
    const rules_oracle *oracle;
    slide_goal goal;
    slide_rules rules;
    bool partial;
    char weak[64], exact[SLIDE_NAME_BYTES]; /* colourings */
} variant;

enum { VARIANTS = 2 * COUNT_OF(PUZZLES) };

static variant variant_at(size_t index) {
    const puzzle *p = &PUZZLES[index / 2];
    variant v = {p, &oracles[index / 2][index % 2], goal_of(p->goal), {(slide_metric)(index % 2), p->stage}};
    if (p->alike) must(slide_alike_parse, p->alike, &v.rules);
    slide_target target;
    slide_partition own;
    must(slide_target_of, &v.goal, &v.rules, v.goal.custom.size, &target);
    v.partial = rules_of(target.metric, &target.board, target.colours).partial;
    snprintf(v.weak, sizeof v.weak, "%s:%s", slide_metric_name(v.rules.metric), p->colouring);
    assert_true(slide_auto_partition_for(&target, 0, &own));
    if (own.coloured) return slide_partition_format(&own, &target.board, v.exact), v;
    snprintf(v.exact, sizeof v.exact, "default");
    return v;
}

typedef struct {
    const variant *variant;
    slide_solver_options options;
    bool exact_estimate;
    size_t next, step, checked;
    _Atomic size_t wrong;
} sweep;

static bool next_board(void *context, slide_entry *entry) {
    sweep *s = context;
    const oracle *o = &s->variant->oracle->boards;
    if (s->next >= o->count) return false;
    *entry = (slide_entry){.board = oracle_board(o, s->next), .goal = s->variant->goal};
    snprintf(entry->id, sizeof entry->id, "%zu", s->next);
    s->next += s->step;
    return true;
}

/* By the oracle's rules: the moves of a solution, or UINT_MAX for none. `first` gets the blank's cell after
 * the first. */
static unsigned replay(const variant *v, slide_board board, const uint8_t *steps, unsigned count,
                       unsigned *first) {
    int blank = (int)strlen((const char *)board.tiles);
    unsigned moves = 0;
    for (unsigned i = 0; i < count; i++) {
        const int next = oracle_beside(board.size.width, board.size.height, (unsigned)blank, steps[i]);
        if (next < 0) return UINT_MAX;
        board.tiles[blank] = board.tiles[next];
        board.tiles[blank = next] = 0;
        moves += !i || !v->oracle->multi_tile || steps[i] != steps[i - 1];
        if (moves == 1) *first = (unsigned)blank;
    }
    for (unsigned cell = 0; cell < slide_cells(board.size); cell++)
        if (v->puzzle->of_cells[cell] != v->puzzle->of_tiles[board.tiles[cell]]) return UINT_MAX;
    return moves;
}

static bool list_is_right(const sweep *s, const slide_board *board, size_t rank, const slide_result *r) {
    const rules_oracle *o = s->variant->oracle;
    unsigned firsts = 0, steps, first = 0;
    bool ok = true;
    for (uint64_t i = 0; ok && i < r->listed; i++) {
        const uint8_t *solution = slide_result_solution(r, i, &steps);
        ok = replay(s->variant, *board, solution, steps, &first) == r->length &&
             (!i || memcmp(solution - r->stride, solution, r->stride) < 0);
        firsts |= r->length ? 1U << first : 0;
    }
    if (s->options.wanted == SLIDE_COUNT_SOLUTIONS) return r->count == o->paths[rank];
    return ok && firsts == o->firsts[rank] && r->listed == r->count &&
           r->count == (s->options.wanted == SLIDE_NEXT_MOVES ? (unsigned)__builtin_popcount(firsts)
                                                              : o->paths[rank]);
}

/* It runs on the library's threads, where cmocka cannot fail a test. */
static bool check_result(void *context, const slide_entry *entry, const slide_result *r) {
    sweep *s = context;
    const size_t rank = strtoul(entry->id, NULL, 10);
    const unsigned optimum = s->variant->oracle->boards.distances[rank];
    const bool hurried = s->options.fast && !r->optimal,
               ok = optimum == ORACLE_UNREACHED
                        ? r->outcome == SLIDE_UNSOLVABLE
                        : r->outcome == SLIDE_SOLVED && r->lower_bound <= optimum &&
                              (s->exact_estimate ? r->h0 == optimum : r->h0 <= optimum) &&
                              replay(s->variant, entry->board, r->moves, r->steps, &(unsigned){0}) ==
                                  r->length &&
                              (s->options.weight > 1 ? r->length <= s->options.weight * optimum
                                                     : hurried || (r->length == optimum && r->optimal)) &&
                              (!s->options.wanted || list_is_right(s, &entry->board, rank, r));
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (!ok)
        print_error("%s to %s, metric %u, by %s: %u moves, optimum %u %s\n",
                    slide_board_format(&entry->board, text), s->variant->puzzle->goal,
                    s->variant->rules.metric, r->heuristic, r->length, optimum, entry->problem);
    s->wrong += !ok;
    s->checked++;
    return ok;
}

/* `step` thins the puzzles of nine cells, and those of eight a ninth as much. `forced` may be NULL. */
static void solve_tuned(slide_store *store, const variant *v, slide_solver_options options, size_t step,
                        const tuning *forced) {
    const size_t count = v->oracle->boards.count;
    options.rules = &v->rules;
    sweep s = {v, options, options.heuristic == v->exact && strchr(v->exact, ':'),
               .step = 1 + (step * thinning() - 1) * count / 362880};
    slide_solver *solver = solver_with(store, options);
    if (forced) solver->tuning = *forced;
    must(slide_solve_batch, solver,
         (&(slide_batch){.context = &s, .next = next_board, .done = check_result}));
    assert_int_equal(s.wrong, 0);
    assert_int_equal(s.checked, (count + s.step - 1) / s.step);
    slide_solver_close(solver);
}

static void solve_all(slide_store *store, const variant *v, slide_solver_options options, size_t step) {
    solve_tuned(store, v, options, step, NULL);
}

static const char *table_free(const variant *v) {
    return v->rules.metric == SLIDE_MULTI_TILE ? "crossings" : "lc";
}

static void lengths_and_counts_of_every_board(void **state) {
    for (size_t i = 0; i < VARIANTS; i++) {
        const variant v = variant_at(i);
        solve_all(*state, &v, (slide_solver_options){v.exact, .threads = 1, .wanted = SLIDE_COUNT_SOLUTIONS},
                  1);
        unsigned longest = 0;
        for (size_t rank = 0; rank < v.oracle->boards.count; rank++)
            if (v.oracle->boards.distances[rank] != ORACLE_UNREACHED)
                longest = MAX(longest, v.oracle->boards.distances[rank]);
        if (v.rules.metric == SLIDE_MULTI_TILE && v.puzzle->longest_multi)
            assert_int_equal(longest, v.puzzle->longest_multi);
    }
}

static void weak_heuristics_in_both_engines(void **state) {
    for (size_t i = 0; i < VARIANTS; i++) {
        const variant v = variant_at(i);
        char both[128];
        snprintf(both, sizeof both, "%s,%s", table_free(&v), v.weak);
        for (slide_wanted wanted = SLIDE_ONE_SOLUTION; wanted <= SLIDE_NEXT_MOVES; wanted++) {
            if (wanted == SLIDE_COUNT_SOLUTIONS) continue;
            solve_all(*state, &v, (slide_solver_options){v.weak, .wanted = wanted}, 1009);
            solve_all(*state, &v, (slide_solver_options){both, .textbook = true, .wanted = wanted}, 4001);
            solve_all(*state, &v, (slide_solver_options){.wanted = wanted}, 1009);
        }
    }
}

static void techniques_for_hard_boards(void **state) {
    const tuning forced = {
        .hard_nodes = 1, .subtree_nodes = 4, .beam_share = 30, .first_beam_width = 1, .selection_care = 1e4};
    for (size_t i = 0; i < VARIANTS; i++) {
        const variant v = variant_at(i);
        for (slide_wanted wanted = SLIDE_ONE_SOLUTION;
             wanted <= SLIDE_NEXT_MOVES && slide_cells(v.goal.custom.size) > 6; wanted++)
            solve_tuned(*state, &v,
                        (slide_solver_options){v.weak, .threads = 3, .wanted = wanted,
                                               .direction = SLIDE_DIRECTION_AUTO},
                        20011, &forced);
    }
}

static void other_algorithms_and_directions(void **state) {
    for (size_t i = 0; i < VARIANTS; i++) {
        const variant v = variant_at(i);
        solve_all(*state, &v, (slide_solver_options){v.weak, SLIDE_ASTAR}, 4001);
        solve_all(*state, &v, (slide_solver_options){v.weak, SLIDE_ASTAR, .weight = 1.5}, 4001);
        solve_all(*state, &v, (slide_solver_options){table_free(&v), .weight = 1.5}, 8009);
        solve_all(*state, &v,
                  (slide_solver_options){table_free(&v), .fast = true, .time_limit = 1e6, .node_limit = 20},
                  4001);
        if (v.partial) continue;
        solve_all(*state, &v, (slide_solver_options){v.weak, SLIDE_BIDIRECTIONAL}, 4001);
        solve_all(*state, &v,
                  (slide_solver_options){v.weak, .wanted = SLIDE_ALL_SOLUTIONS, .direction = SLIDE_REVERSE},
                  4001);
        solve_all(*state, &v,
                  (slide_solver_options){v.weak, .wanted = SLIDE_NEXT_MOVES, .direction = SLIDE_REVERSE},
                  4001);
    }
}

static void check_consistent(slide_solver *solver, const variant *v) {
    const oracle *o = &v->oracle->boards;
    for (size_t rank = 0, step = 1 + thinning() * o->count / 4000; rank < o->count; rank += step) {
        slide_board board = oracle_board(o, rank);
        slide_estimation here, there;
        must(slide_estimate, solver, &board, &v->goal, &here);
        assert_true(here.value <= o->distances[rank]);
        for (bool may_slide = true; may_slide && slide_board_move(&board, (slide_move)(rank / step % 4));
             may_slide = v->oracle->multi_tile) {
            must(slide_estimate, solver, &board, &v->goal, &there);
            assert_in_range(there.value + 1, here.value, here.value + 2);
        }
    }
}

/* It takes the heuristics from the library's list, so it covers one that is added. */
static void a_named_heuristic_is_refused_or_consistent(void **state) {
    const char *name = NULL;
    for (size_t i = 0; i < VARIANTS; i++) {
        const variant v = variant_at(i);
        for (size_t h = 0; slide_heuristic(h, &name, NULL); h++) {
            slide_error error;
            slide_solver *solver =
                slide_solver_open(*state, &(slide_solver_options){name, .rules = &v.rules}, &error);
            if (solver && slide_estimate(solver, &v.goal.custom, &v.goal, &(slide_estimation){0}, &error)) {
                check_consistent(solver, &v);
            } else {
                assert_string_not_equal(name, table_free(&v));
                assert_contains(error.message, "can overestimate");
            }
            slide_solver_close(solver);
        }
    }
}

static void tables_that_could_overestimate_are_refused(void **state) {
    const struct {
        const char *heuristic;
        slide_rules rules;
    } cases[] = {{"default", {SLIDE_MULTI_TILE}},
                 {"single:aab/cb_", {SLIDE_MULTI_TILE}},
                 {"1,2/3", {.stage = SLIDE_STAGE_ROW}},
                 {"single:abc/dd_", {.stage = SLIDE_STAGE_ROW}},
                 {"single:ab./c..", {.stage = SLIDE_STAGE_ROW}},
                 {"multi:abb/cc_", {.alike = {0, 1, 1, 1}}}};
    const slide_board board = board_of("1 2 3/4 0 5");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        slide_error error;
        slide_solver *solver = slide_solver_open(
            *state, &(slide_solver_options){cases[i].heuristic, .rules = &cases[i].rules}, &error);
        assert_false(solver && slide_solve(solver, &board, NULL, &(slide_result){0}, &error));
        assert_contains(error.message, "can overestimate");
        slide_solver_close(solver);
    }
}

/* Each colouring that `auto` would build must serve the goal that it is for. */
static void coarser_colourings_are_admissible(void **state) {
    const char *const sizes[] = {"4x4", "5x5", "5x3", "2x8", "6x5", "4x8"}, *const groups[] = {
                                                                                "1,2", "1-4/5-8",
                                                                                "1-7,9,14/10-12"};
    size_t offered = 0;
    for (size_t i = 0; i < COUNT_OF(sizes) * 7 * 2 * 3; i++) {
        const size_t kind = i / COUNT_OF(sizes) % 7;
        slide_rules given = {(slide_metric)(i / COUNT_OF(sizes) / 7 % 2), kind < 4 ? (slide_stage)kind : 0};
        if (kind >= 4) must(slide_alike_parse, groups[kind - 4], &given);
        slide_target target;
        must(slide_target_of, &(slide_goal){(slide_goal_kind)(i / COUNT_OF(sizes) / 14)}, &given,
             size_of(sizes[i % COUNT_OF(sizes)]), &target);
        const rules r = rules_of(target.metric, &target.board, target.colours);
        slide_partition p;
        for (size_t n = 0; !rules_are_usual(&r) && slide_auto_partition_for(&target, n, &p); n++, offered++) {
            must(partition_check, &p);
            assert_true(p.coloured && p.metric == given.metric &&
                        partition_serves(&p, board_blank(&target.board), &r));
        }
    }
    assert_true(offered > 300);
}

/* The sum that the diagnosis quotes is odd, and its swap is a cure. */
static void every_unsolvable_board_has_a_reason_and_a_cure(void **state) {
    for (size_t i = 0; i < VARIANTS; i += 2) {
        const variant v = variant_at(i);
        const oracle *o = &v.oracle->boards;
        slide_target target;
        must(slide_target_of, &v.goal, &v.rules, v.goal.custom.size, &target);
        for (size_t rank = 0; rank < o->count; rank += thinning()) {
            const slide_board board = oracle_board(o, rank);
            slide_parity why;
            assert_int_equal(slide_target_reached(&target, &board), !o->distances[rank]);
            assert_int_equal(slide_target_why_unsolvable(&target, &board, &why),
                             o->distances[rank] == ORACLE_UNREACHED);
            if (o->distances[rank] != ORACLE_UNREACHED) continue;
            assert_true((why.inversions + (o->width % 2 ? 0 : why.blank_row + why.goal_row)) % 2);
            uint8_t cells[ORACLE_MAX_ITEMS];
            oracle_cells(o, rank, cells);
            const uint8_t cell = cells[why.swap[0]];
            cells[why.swap[0]] = cells[why.swap[1]];
            cells[why.swap[1]] = cell;
            assert_true(why.swap[0] && why.swap[1] &&
                        o->distances[oracle_rank(o, cells)] != ORACLE_UNREACHED);
        }
    }
}

static unsigned distance_of(const variant *v, const slide_board *board) {
    uint8_t cells[ORACLE_MAX_ITEMS] = {0};
    for (unsigned cell = 0; cell < slide_cells(board->size); cell++)
        cells[board->tiles[cell]] = (uint8_t)cell;
    return v->oracle->boards.distances[oracle_rank(&v->oracle->boards, cells)];
}

static void reviews_and_scrambles_have_the_true_distances(void **state) {
    uint64_t random = 5;
    for (size_t i = 0; i < VARIANTS; i++) {
        const variant v = variant_at(i);
        slide_solver *solver = solver_with(*state, (slide_solver_options){v.exact, .rules = &v.rules});
        unsigned longest = 0;
        for (size_t rank = 0; rank < v.oracle->boards.count; rank++)
            if (v.oracle->boards.distances[rank] != ORACLE_UNREACHED)
                longest = MAX(longest, v.oracle->boards.distances[rank]);
        slide_board start, board;
        for (unsigned length = 0; length <= longest - (thinning() > 1); length++) {
            must(slide_scramble_to_length, solver, &v.goal, v.goal.custom.size, length, NULL, &random,
                 &start);
            assert_int_equal(distance_of(&v, &start), length);
        }
        uint8_t steps[40];
        slide_distance distances[COUNT_OF(steps) + 1];
        board = start;
        for (size_t n = 0; n < COUNT_OF(steps);)
            n += slide_board_move(&board, steps[n] = (uint8_t)random_below(&random, MOVES));
        must(slide_review, solver, &start, &v.goal, steps, COUNT_OF(steps), NULL, distances);
        board = start;
        for (size_t n = 0, move = 0; n <= COUNT_OF(steps); n++) {
            if (!n || n == COUNT_OF(steps) || !v.oracle->multi_tile || steps[n] != steps[n - 1]) {
                assert_int_equal(distances[move].lower_bound, distance_of(&v, &board));
                assert_int_equal(distances[move++].length, distance_of(&v, &board));
            }
            if (n < COUNT_OF(steps)) slide_board_move(&board, steps[n]);
        }
        slide_solver_close(solver);
    }
}

static int set_up(void **state) {
    for (size_t i = 0; i < VARIANTS; i++) {
        const puzzle *p = &PUZZLES[i / 2];
        const slide_size size = goal_of(p->goal).custom.size;
        oracles[i / 2][i % 2] = rules_oracle_search(size.width, size.height, p->of_cells, p->of_tiles, i % 2);
    }
    *state = scratch_store(SLIDE_ISA_AUTO, 2);
    return 0;
}

static int tear_down(void **state) {
    for (size_t i = 0; i < VARIANTS; i++) rules_oracle_free(&oracles[i / 2][i % 2]);
    slide_store_close(*state);
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(lengths_and_counts_of_every_board),
                                       cmocka_unit_test(weak_heuristics_in_both_engines),
                                       cmocka_unit_test(techniques_for_hard_boards),
                                       cmocka_unit_test(other_algorithms_and_directions),
                                       cmocka_unit_test(a_named_heuristic_is_refused_or_consistent),
                                       cmocka_unit_test(tables_that_could_overestimate_are_refused),
                                       cmocka_unit_test(coarser_colourings_are_admissible),
                                       cmocka_unit_test(every_unsolvable_board_has_a_reason_and_a_cure),
                                       cmocka_unit_test(reviews_and_scrambles_have_the_true_distances)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
