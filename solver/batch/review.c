/* The distance of every board along someone's moves, by solving those boards as a batch. */
#include "base/arguments.h"
#include "solve/solve_board.h"

typedef struct {
    slide_entry entry; /* the next board to give */
    const uint8_t *steps;
    size_t steps_left;
    slide_metric metric;
    slide_distance *distances;
    size_t count, given, taken;
    slide_error refusal;
} review;

static bool next_board(void *context, slide_entry *entry) {
    review *r = context;
    if (r->given == r->count) return false;
    snprintf(r->entry.id, sizeof r->entry.id, "after move %zu", r->given++);
    *entry = r->entry;
    for (size_t steps = slide_move_steps(r->steps, r->steps_left, r->metric); steps--; r->steps_left--)
        slide_board_move(&r->entry.board, (slide_move)*r->steps++);
    return true;
}

static bool take_result(void *context, const slide_entry *entry, const slide_result *result) {
    review *r = context;
    r->distances[r->taken++] =
        (slide_distance){result->lower_bound, result->moves ? result->length : SLIDE_MAX_MOVES};
    if (result->limit == SLIDE_CANCELLED) return fail_cancelled(&r->refusal);
    return result->outcome != SLIDE_INVALID || fail_input(&r->refusal, "%s", entry->problem);
}

/* Boards that are one move apart differ in distance by at most 1. */
static void narrow_by(slide_distance *d, const slide_distance *neighbour) {
    d->length = MIN(d->length, neighbour->length + 1);
    d->lower_bound = MAX(d->lower_bound + 1, neighbour->lower_bound) - 1;
}

bool slide_review(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                  const uint8_t *steps, size_t count, const slide_call_options *call,
                  slide_distance *distances, slide_error *error) {
    REQUIRE_ARGUMENTS(false, solver, board, distances);
    if (count && !steps) return fail_input(error, "steps is NULL");
    const slide_metric metric = solver->rules.metric;
    review r = {{.board = *board, .goal = goal ? *goal : (slide_goal){0}}, steps, count, metric, distances,
                .count = slide_moves_length(steps, count, metric) + 1};
    if (!board_require_solvable(&r.entry, &solver->rules, &(problem){0}, error)) return false;
    slide_board last = *board;
    for (size_t i = 0; i < count; i++)
        if (!slide_board_move(&last, (slide_move)steps[i]))
            return fail_input(error, "step %zu is illegal", i + 1);
    const bool ok =
        slide_solve_batch(solver, &(slide_batch){&r, next_board, take_result, .call = call}, error);
    if (r.refusal.status) return *error = r.refusal, false;
    if (!ok || r.taken < r.count) return ok && fail_cancelled(error);
    for (size_t i = 1; i < r.count; i++) narrow_by(&distances[i], &distances[i - 1]);
    for (size_t i = r.count - 1; i--;) narrow_by(&distances[i], &distances[i + 1]);
    return true;
}
