/* One board as a batch of one. */
#include "base/error.h"

#include <slide/solve.h>

typedef struct {
    slide_entry entry;
    bool given;
    slide_result *result;
    slide_error *error;
} single;

static bool give_single(void *context, slide_entry *entry) {
    single *s = context;
    *entry = s->entry;
    return !s->given && (s->given = true);
}

static bool take_single(void *context, const slide_entry *entry, const slide_result *result) {
    const single *s = context;
    if (result->outcome == SLIDE_INVALID) return fail_input(s->error, "%s", entry->problem);
    slide_result *owned = (slide_result *)result; /* the batch frees only what is left in it */
    *s->result = *owned;
    owned->moves = owned->solutions = NULL;
    return true;
}

bool slide_solve(slide_solver *solver, const slide_board *board, const slide_goal *goal, slide_result *result,
                 slide_error *error) {
    slide_error refusal = {SLIDE_OK, ""};
    single s = {.entry = {.board = *board, .goal = goal ? *goal : (slide_goal){0}},
                .result = result,
                .error = &refusal};
    *result = (slide_result){.outcome = SLIDE_LIMIT, .limit = SLIDE_CANCELLED};
    if (!slide_solve_batch(solver, &(slide_batch){.context = &s, .next = give_single, .done = take_single},
                           error))
        return false;
    *error = refusal;
    return !refusal.status;
}
