/* The sampler's estimates, and the beams that are cut by them, against the searches that they stand for. */
#include "rig.h"

static const char BOARD[] = "0 4 2 1/10 3 9 14/7 13 6 5/11 8 15 12", WEAK[] = "1,2,3,4/5,6,7/9,10,13,lc";
enum { OPTIMUM = 54, SEEDS = 16 };

static double sampled(rig *r, sample_request request) {
    sample s;
    request.root = r->root;
    assert_true(sample_iteration(&r->worker, &request, &s));
    return s.generated;
}

static void samples_are_near_the_count_and_right_on_average(void **state) {
    const slide_board board = board_of(BOARD);
    for (unsigned choice = 0; choice < 4; choice++) {
        slide_solver *solver = solver_with(
            *state, (slide_solver_options){.heuristic = WEAK,
                                           .no_prune = choice & 1,
                                           .direction = choice & 2 ? SLIDE_REVERSE : SLIDE_FORWARD});
        rig r;
        rig_init(&r, solver, &board, 0);
        const double real = (double)rig_exhaust(&r, (iteration_request){PASS_PROOF, OPTIMUM - 2}, false);
        assert_true(real > 1e5);
        double mean = 0, estimate = 0;
        for (unsigned seed = 0; seed < SEEDS; seed++) {
            const sample_request request = {
                .bound = OPTIMUM - 2, .size = 500, .seed = seed, .unpruned = choice & 1};
            assert_true(sampled(&r, request) != estimate);
            estimate = sampled(&r, request);
            assert_true(sampled(&r, request) == estimate);
            assert_in_range(100 * estimate / real, 60, 160);
            mean += estimate / SEEDS;
        }
        assert_in_range(100 * mean / real, 92, 108);
        rig_free(&r);
        slide_solver_close(solver);
    }
}

static void drawn_nodes_are_in_the_iteration(void **state) {
    const slide_board board = board_of(BOARD);
    slide_solver *solver = solver_with(*state, (slide_solver_options){.heuristic = WEAK});
    rig r;
    rig_init(&r, solver, &board, 0);
    sample s;
    assert_true(sample_iteration(&r.worker, &(sample_request){r.root, OPTIMUM - 2, 100, .draws = 200}, &s));
    iteration it;
    assert_true(iteration_init(&it, r.root, (iteration_request){PASS_PROOF, OPTIMUM - 2}));
    size_t draws = 0;
    for (size_t i = 0; i < s.drawn_count; draws += s.drawn[i++].draws) {
        uint8_t moves[OPTIMUM];
        for (const drawn_node *d = &s.drawn[i]; d->depth; d = &s.drawn[d->parent])
            moves[d->depth - 1] = d->move;
        assert_true(iteration_walk(&it, moves, s.drawn[i].depth, 0, &(node_tally){0}, &(tree_node){0}));
    }
    assert_in_range(draws, 199, 200);
    iteration_free(&it);
    rig_free(&r);
    slide_solver_close(solver);
}

static void a_cut_beam_has_its_width_on_any_number_of_threads(void **state) {
    const slide_board board = board_of(BOARD);
    slide_solver *solver = solver_with(*state, (slide_solver_options){.heuristic = WEAK});
    for (unsigned width = 1000; width <= 8000; width *= 8) {
        uint64_t nodes[2];
        for (unsigned i = 0; i < 2; i++) {
            rig r;
            rig_init(&r, solver, &board, 5 * i);
            beam_cut cuts[OPTIMUM];
            const double expected = sampled(
                &r, (sample_request){.bound = OPTIMUM - 2, .size = 1000, .beam_width = width, .cuts = cuts});
            nodes[i] = rig_exhaust(&r, (iteration_request){PASS_BEAM, OPTIMUM - 2, .cuts = cuts}, false);
            assert_in_range(nodes[i], expected / 2, expected * 2);
            assert_in_range(nodes[i], width * 10, width * 2 * OPTIMUM);
            rig_free(&r);
        }
        assert_int_equal(nodes[0], nodes[1]);
    }
    slide_solver_close(solver);
}

static int set_up(void **state) { return !(*state = scratch_store(SLIDE_ISA_AUTO, 2)); }
static int tear_down(void **state) { return slide_store_close(*state), 0; }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(samples_are_near_the_count_and_right_on_average),
                                       cmocka_unit_test(drawn_nodes_are_in_the_iteration),
                                       cmocka_unit_test(a_cut_beam_has_its_width_on_any_number_of_threads)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
