/* Goals, solvability, random boards and the notations of moves. */
#include "support.h"

static void goals_are_drawn_as_documented(void **state) {
    const char *const cases[][3] = {{"last", "3x2", "1 2 3/4 5 0"},
                                    {"first", "2x3", "0 1/2 3/4 5"},
                                    {"spiral", "3x3", "1 2 3/8 0 4/7 6 5"},
                                    {"spiral", "4x4", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"},
                                    {"SPIRAL", "2x4", "1 2/0 3/7 4/6 5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[SLIDE_BOARD_TEXT_BYTES];
        const slide_board goal = goal_board(cases[i][0], size_of(cases[i][1]));
        assert_string_equal(slide_board_format(&goal, text), cases[i][2]);
    }
}

static void sizes_past_the_limits_are_refused(void **state) {
    const char *const bad[] = {"1x5", "17x16", "4", "4x", "x4", "4x4x4", "-4x4", "99999999999999999999x2",
                               ""};
    slide_size size;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(slide_size_parse(bad[i], &size, &(slide_error){0}));
    assert_int_equal(slide_cells(size_of("128X2")), 256);
}

static void solvable_means_reachable(void **state) {
    const char *const goals[] = {"1 2/3 0", "1 2 3/4 5 0", "3 0/5 1/2 4", "0 1 2 3/4 5 6 7",
                                 "1 2 3/8 0 4/7 6 5"};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        const slide_board goal = board_of(goals[i]);
        oracle o = oracle_puzzle(goal.size.width, goal.size.height, goal.tiles);
        for (size_t rank = 0; rank < o.count; rank++) {
            const slide_board board = oracle_board(&o, rank);
            assert_int_equal(slide_board_solvable(&board, &goal), o.distances[rank] != ORACLE_UNREACHED);
        }
        oracle_free(&o);
    }
}

static void scrambles_are_uniform(void **state) {
    enum { BOARDS = 360, EACH = 500 };
    const slide_board goal = board_of("1 2 3/4 5 0");
    oracle o = oracle_puzzle(3, 2, goal.tiles);
    unsigned drawn[2 * BOARDS] = {0};
    uint64_t seed = 1;
    for (unsigned i = 0; i < BOARDS * EACH; i++) {
        slide_board board;
        uint8_t cells[6] = {0};
        slide_scramble(&goal, &seed, &board);
        for (uint8_t cell = 0; cell < 6; cell++) cells[board.tiles[cell]] = cell;
        drawn[oracle_rank(&o, cells)]++;
    }
    double chi_squared = 0;
    for (size_t rank = 0; rank < o.count; rank++) {
        assert_int_equal(drawn[rank] > 0, o.distances[rank] != ORACLE_UNREACHED);
        if (drawn[rank]) chi_squared += ((double)drawn[rank] - EACH) * ((double)drawn[rank] - EACH) / EACH;
    }
    assert_in_range((unsigned)chi_squared, 280, 450); /* the central 99.8% for 359 degrees of freedom */
    oracle_free(&o);
}

static void a_seed_always_gives_the_same_boards(void **state) {
    const slide_board goal = goal_board("last", size_of("4x4"));
    slide_board board;
    char text[SLIDE_BOARD_TEXT_BYTES];
    uint64_t seed = 1;
    slide_scramble(&goal, &seed, &board);
    assert_string_equal(slide_board_format(&board, text), "11 13 4 7/1 0 2 6/15 8 12 5/9 14 3 10");
    seed = 1;
    slide_scramble_walk(&goal, 20, &seed, &board);
    assert_string_equal(slide_board_format(&board, text), "1 2 12 4/6 7 3 8/5 10 9 11/13 0 14 15");
}

static void every_notation_replays(void **state) {
    const slide_board start = board_of("1 2 3/4 5 6/7 8 0"), end = board_of("1 2 3/0 5 6/4 7 8");
    const uint8_t moves[] = {SLIDE_LEFT, SLIDE_LEFT, SLIDE_UP};
    const char *const expected[] = {"LLU", "RRD", "R2D", "8 7 4"};
    for (slide_notation notation = 0; notation < COUNT_OF(expected); notation++) {
        char *text = slide_moves_format(&start, moves, sizeof moves, notation);
        assert_string_equal(text, expected[notation]);
        slide_replay replay;
        must(slide_moves_replay, &start, text, notation, &replay);
        assert_true(slide_board_equal(&replay.board, &end));
        assert_int_equal(replay.length, 3);
        free(text);
    }
}

static void replay_stops_at_an_illegal_move(void **state) {
    const slide_board start = board_of("1 2 3/4 5 6/7 8 0");
    slide_replay replay;
    must(slide_moves_replay, &start, "left, l; L99999999999 u", SLIDE_NOTATION_BLANK, &replay);
    assert_int_equal(replay.length, 2);
    assert_string_equal(replay.illegal, "the blank cannot go left");
    must(slide_moves_replay, &start, "8 1", SLIDE_NOTATION_BLANK, &replay);
    assert_string_equal(replay.illegal, "tile 1 is not beside the blank");
    assert_false(slide_moves_replay(&start, "LQ", SLIDE_NOTATION_BLANK, &replay, &(slide_error){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(goals_are_drawn_as_documented),
                                       cmocka_unit_test(sizes_past_the_limits_are_refused),
                                       cmocka_unit_test(solvable_means_reachable),
                                       cmocka_unit_test(scrambles_are_uniform),
                                       cmocka_unit_test(a_seed_always_gives_the_same_boards),
                                       cmocka_unit_test(every_notation_replays),
                                       cmocka_unit_test(replay_stops_at_an_illegal_move)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
