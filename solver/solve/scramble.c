/* Random boards of a given optimal length, by a walk that climbs away from the goal.
 *
 * Each turn makes as many random moves as the board is short of the length, so that it cannot pass that, and
 * solves the result. It is kept unless it is nearer to the goal. The longer the walk is stuck, the more moves
 * it makes and the more it may lose. Only lengths decide, so a seed gives the same board however they are
 * found. */
#include "base/arguments.h"
#include "base/bytes.h"
#include "solve/solve_board.h"

enum { MOST_TURNS = 200000, TURNS_PER_EXTRA_MOVE = 2, TURNS_PER_LOST_MOVE = 12 };

/* The longest optimal solutions that exhaustive searches have found, for a blank that ends in a corner; 0 if
 * unknown. docs/teaching.md has the sources. */
static unsigned longest_known(const problem *p) {
    static const struct {
        uint8_t longer, shorter, lengths[2];
    } known[] = {{2, 2, {6, 6}},  {3, 2, {21, 20}}, {4, 2, {36, 25}}, {3, 3, {31, 24}},
                 {5, 2, {55, 0}}, {4, 3, {53, 33}}, {4, 4, {80, 43}}};
    const slide_size size = p->start.size;
    if (bit_count(legal_moves(size, p->start.home)) > 2) return 0;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].longer == MAX(size.width, size.height) &&
            known[i].shorter == MIN(size.width, size.height))
            return known[i].lengths[p->rules.metric];
    return 0;
}

/* The walk has one observer, so that a timeout is for all of it and is seen however easy its boards are. */
static bool measure(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                    const slide_call_options *call, const observer *whole, unsigned *length,
                    slide_error *error) {
    slide_call_options each = call ? *call : (slide_call_options){0};
    if (each.timeout > 0) each.timeout = MAX(observer_seconds_left(whole), 1e-9);
    slide_result result;
    if (!slide_solve_with(solver, board, goal, &each, &result, error)) return false;
    slide_result_free(&result);
    *length = result.length;
    if (observer_cancelled(whole)) return fail_cancelled(error);
    return result.optimal ||
           fail(error, SLIDE_ERROR_CANCELLED,
                "the length of a board on the way, %u to %u, could not be proven%s", result.lower_bound,
                result.length, result.limit == SLIDE_OUT_OF_REACH ? " in a year" : " within the limits");
}

bool slide_scramble_to_length(slide_solver *solver, const slide_goal *goal, slide_size size, unsigned length,
                              const slide_call_options *call, uint64_t *state, slide_board *board,
                              slide_error *error) {
    REQUIRE_ARGUMENTS(false, solver, state, board);
    slide_target target;
    if (!check_call_options(call, error) || !slide_target_of(goal, &solver->rules, size, &target, error))
        return false;
    const problem solved = problem_of(&target.board, &target.board, target.metric, target.colours);
    const unsigned longest = longest_known(&solved);
    if (longest && length > longest)
        return fail_input(error, "no %ux%u board needs more than %u moves", size.width, size.height, longest);
    if (length > SLIDE_MAX_MOVES) return fail_input(error, "the limit is %d moves", SLIDE_MAX_MOVES);
    const observer whole = observer_of_call(call, &solver->observer);
    slide_board now = target.board;
    unsigned distance = 0, furthest = 0;
    for (unsigned turn = 0, stuck = 0; distance != length; turn++) {
        if (turn == MOST_TURNS)
            return fail_input(error, "no board of length %u was found in %d tries; the longest had %u",
                              length, MOST_TURNS, furthest);
        slide_board next;
        slide_scramble_walk_in(&now, target.metric, length - distance + stuck / TURNS_PER_EXTRA_MOVE, state,
                               &next);
        unsigned reached;
        if (!measure(solver, &next, goal, call, &whole, &reached, error)) return false;
        const bool kept = reached <= length && reached + stuck / TURNS_PER_LOST_MOVE >= distance;
        stuck = kept && reached != distance ? 0 : stuck + 1;
        if (kept) now = next, distance = reached;
        furthest = MAX(furthest, distance);
    }
    *board = now;
    return true;
}
