/* The methods that give an answer without a proof: row by row, the score, the wide beam, and `fast`. */
#include "base/pages.h"
#include "search/anytime/row_by_row.h"
#include "search/anytime/wide_beam.h"
#include "support.h"

#include <pthread.h>

static slide_store *store;
static score_models models;
static score_tables tables;

static int set_up(void **state) {
    store = scratch_store(SLIDE_ISA_AUTO, 1);
    return 0;
}

static int tear_down(void **state) {
    score_models_free(&models);
    return slide_store_close(store), 0;
}

/* By the oracle's rules, not the product's. */
static void assert_solves(const slide_board *start, const slide_board *goal, const uint8_t *moves,
                          unsigned length) {
    slide_board board = *start;
    int blank = 0;
    while (board.tiles[blank]) blank++;
    for (unsigned i = 0; i < length; i++) {
        const int next = oracle_beside(board.size.width, board.size.height, (unsigned)blank, moves[i]);
        assert_true(next >= 0);
        board.tiles[blank] = board.tiles[next];
        board.tiles[blank = next] = 0;
    }
    assert_memory_equal(board.tiles, goal->tiles, slide_cells(board.size));
}

static problem random_problem(unsigned width, unsigned height, uint64_t *random) {
    slide_board goal = {.size = {(uint8_t)width, (uint8_t)height}}, board;
    for (unsigned cell = 0; cell < width * height; cell++) {
        const unsigned other = random_below(random, cell + 1);
        goal.tiles[cell] = goal.tiles[other];
        goal.tiles[other] = (uint8_t)cell;
    }
    slide_scramble(&goal, random, &board);
    return problem_of(&board, &goal, SLIDE_SINGLE_TILE, NULL);
}

static void check_row_by_row(const problem *p) {
    move_list way = {0};
    solve_row_by_row(p, &way);
    assert_false(way.failed);
    assert_solves(&p->board, &p->goal, way.moves, way.length);
    assert_true(way.length <= 4 * slide_cells(p->board.size) * (p->board.size.width + p->board.size.height));
    move_list_free(&way);
}

static void row_by_row_solves_every_shape_for_any_goal(void **state) {
    uint64_t random = 1;
    for (unsigned width = 2; width <= SLIDE_MAX_CELLS / 2; width++)
        for (unsigned height = 2; width * height <= SLIDE_MAX_CELLS; height++)
            for (unsigned i = 0; i < (thinning() > 1 ? 1 : 3); i++) {
                const problem p = random_problem(width, height, &random);
                check_row_by_row(&p);
            }
}

static const char *const SMALL_GOALS[] = {"1 2/3 0",         "1 0 2/3 4 5",       "3 0/5 1/2 4",
                                          "1 2 3 4/5 0 6 7", "1 2 3/8 0 4/7 6 5", "4 0 7/2 8 1/6 3 5"};

/* Calls `check` for every `step`-th solvable board of the largest of those puzzles, and more of the others.
 */
static void for_small_boards(size_t step, void (*check)(const problem *p, unsigned optimum)) {
    for (size_t g = 0; g < COUNT_OF(SMALL_GOALS); g++) {
        const slide_board goal = board_of(SMALL_GOALS[g]);
        oracle o = oracle_puzzle(goal.size.width, goal.size.height, goal.tiles);
        for (size_t rank = 0; rank < o.count; rank += 1 + (step * thinning() - 1) * o.count / 362880) {
            const slide_board board = oracle_board(&o, rank);
            const problem p = problem_of(&board, &goal, SLIDE_SINGLE_TILE, NULL);
            if (o.distances[rank] != ORACLE_UNREACHED) check(&p, o.distances[rank]);
        }
        oracle_free(&o);
    }
}

static void check_small_row_by_row(const problem *p, unsigned optimum) { check_row_by_row(p); }
static void row_by_row_solves_every_small_board(void **state) { for_small_boards(1, check_small_row_by_row); }

static int whole_score(const position *p) {
    static pair_table pairs;
    if (!pairs[0][0][0]) score_pair_terms(pairs);
    int score = 0;
    for (unsigned cell = 0; cell < tables.cells; cell++) {
        score += tables.tile_scores[cell][p->at[cell]];
        for (unsigned i = 0; i < NEAR_CELLS; i++) {
            const unsigned other = tables.near[cell][i];
            const unsigned code = other < tables.cells ? tables.codes[other][p->at[other]] : WALL_CODE;
            if (other > cell) score += tables.model->weights[pairs[i][tables.codes[cell][p->at[cell]]][code]];
        }
    }
    return score;
}

static void a_move_changes_the_score_by_the_difference_of_the_sums(void **state) {
    const slide_size sizes[] = {{2, 2}, {3, 5}, {7, 7}, {16, 16}, {128, 2}, {3, 85}};
    uint64_t random = 2;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        position p = random_problem(sizes[i].width, sizes[i].height, &random).start;
        score_tables_init(&tables, score_model_for(&models, p.size), p.size, p.home);
        for (unsigned tries = 0; tries < 500; tries++) {
            const unsigned move = random_below(&random, MOVES), blank = position_blank(&p);
            if (!(position_moves(&p) >> move & 1)) continue;
            uint8_t at[SLIDE_MAX_CELLS + 1] = {0};
            memcpy(at, p.at, sizeof p.at);
            const near_codes around = score_near_codes(&tables, at, blank);
            const int expected = whole_score(&p) + score_change(&tables, at, blank, &around, move);
            position_move(&p, move);
            assert_int_equal(whole_score(&p), expected);
        }
    }
}

static size_t keep_width(void *context, const beam_level *level) { return *(size_t *)context; }

/* The length of its solution, or 0. */
static unsigned beam_length(const problem *p, unsigned bound, size_t width) {
    score_tables_init(&tables, score_model_for(&models, p->start.size), p->start.size, p->start.home);
    const wide_beam_request request = {&tables, &p->start, bound, width, keep_width, &width, p->rules.metric};
    const size_t bytes = wide_beam_bytes(&request);
    void *memory = pages_alloc(bytes);
    move_list way = {0};
    const unsigned length = wide_beam_search(&request, memory, &way) ? way.length : 0;
    if (length) assert_solves(&p->board, &p->goal, way.moves, length);
    const size_t moves = slide_moves_length(way.moves, length, p->rules.metric);
    move_list_free(&way);
    pages_free(memory, bytes);
    return (unsigned)moves;
}

static void check_beam(const problem *p, unsigned optimum) {
    if (!optimum) return;
    assert_int_equal(beam_length(p, optimum, 20000), optimum);
    assert_int_equal(beam_length(p, optimum - 1, 20000), 0);
}

static void a_beam_with_room_finds_the_optimum_and_nothing_under_it(void **state) {
    for_small_boards(1001, check_beam);
}

static void a_beam_of_multi_tile_moves_does_too(void **state) {
    const slide_board goal = board_of("1 2 3/4 5 6/7 8 0");
    rules_oracle o = rules_oracle_search(3, 3, "123456780", "012345678", true);
    for (size_t rank = 1; rank < o.boards.count; rank += 4001 * thinning()) {
        const slide_board board = oracle_board(&o.boards, rank);
        const problem p = problem_of(&board, &goal, SLIDE_MULTI_TILE, NULL);
        if (o.boards.distances[rank] != ORACLE_UNREACHED) check_beam(&p, o.boards.distances[rank]);
    }
    rules_oracle_free(&o);
}

static slide_solver *fast_solver;

/* With a node limit, so that the results repeat. */
static slide_result solve_fast(const problem *p, uint64_t nodes) {
    slide_result r;
    must(slide_solve_with, fast_solver, &p->board, &(slide_goal){SLIDE_GOAL_CUSTOM, p->goal},
         &(slide_call_options){.node_limit = nodes}, &r);
    assert_int_equal(r.outcome, SLIDE_SOLVED);
    assert_int_equal(r.limit, SLIDE_NO_LIMIT);
    assert_int_equal(r.optimal, r.length == r.lower_bound);
    assert_solves(&p->board, &p->goal, r.moves, r.length);
    slide_result_free(&r);
    return r;
}

static int open_fast_solver(void **state) {
    fast_solver = solver_with(store, (slide_solver_options){"lc", .fast = true, .time_limit = 1e6});
    return 0;
}

static int close_fast_solver(void **state) { return slide_solver_close(fast_solver), 0; }

static void check_fast(const problem *p, unsigned optimum) {
    const slide_result hurried = solve_fast(p, 20), proven = solve_fast(p, 100000000);
    assert_in_range(optimum, hurried.lower_bound, hurried.length);
    assert_true(proven.optimal && proven.length == optimum);
}

static void fast_is_optimal_when_it_says_so(void **state) { for_small_boards(1001, check_fast); }

static void fast_answers_every_shape_for_any_goal(void **state) {
    uint64_t random = 4;
    size_t shape = 0;
    for (unsigned width = 2; width <= SLIDE_MAX_CELLS / 2; width++)
        for (unsigned height = 2; width * height <= SLIDE_MAX_CELLS; height++) {
            const problem p = random_problem(width, height, &random);
            if (shape++ % thinning() == 0)
                assert_true(solve_fast(&p, 50000).lower_bound >= position_manhattan(&p.start));
        }
}

/* The limits leave a margin over what the weights give, and are far below what row by row does. */
static void more_nodes_give_shorter_solutions(void **state) {
    const struct {
        slide_size size;
        double most; /* times the Manhattan distance */
    } cases[] = {{{7, 7}, 1.5}, {{10, 10}, 1.55}, {{16, 16}, 1.75}, {{40, 3}, 2.2}, {{2, 64}, 2.8}};
    uint64_t random = 5;
    for (size_t i = 0; i < (thinning() > 1 ? 1 : COUNT_OF(cases)); i++) {
        const problem p = random_problem(cases[i].size.width, cases[i].size.height, &random);
        const unsigned length = solve_fast(&p, 5000000).length;
        assert_true(length < solve_fast(&p, 50000).length);
        assert_true(length <= cases[i].most * position_manhattan(&p.start));
    }
}

typedef struct {
    pthread_t owner;
    _Atomic size_t calls_of_helpers;
} thread_log;

static bool log_thread(void *context) {
    thread_log *log = context;
    log->calls_of_helpers += !pthread_equal(pthread_self(), log->owner);
    return false;
}

static void threads_improve_one_solution_together(void **state) {
    uint64_t random = 3;
    const problem p = random_problem(8, 8, &random);
    thread_log log = {pthread_self()};
    fast_solver =
        solver_with(store, (slide_solver_options){"lc", .threads = 4, .fast = true, .time_limit = 1e6,
                                                  .monitor = {&log, log_thread}});
    const slide_result r = solve_fast(&p, 5000000);
    assert_in_range(r.generated, 4500000, 5200000);
    assert_true(log.calls_of_helpers > 20 && r.length <= 1.6 * position_manhattan(&p.start));
    slide_solver_close(fast_solver);
}

#define with_fast_solver(test) cmocka_unit_test_setup_teardown(test, open_fast_solver, close_fast_solver)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(row_by_row_solves_every_shape_for_any_goal),
        cmocka_unit_test(row_by_row_solves_every_small_board),
        cmocka_unit_test(a_move_changes_the_score_by_the_difference_of_the_sums),
        cmocka_unit_test(a_beam_with_room_finds_the_optimum_and_nothing_under_it),
        cmocka_unit_test(a_beam_of_multi_tile_moves_does_too),
        cmocka_unit_test(threads_improve_one_solution_together),
        with_fast_solver(fast_is_optimal_when_it_says_so),
        with_fast_solver(fast_answers_every_shape_for_any_goal),
        with_fast_solver(more_nodes_give_shorter_solutions)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
