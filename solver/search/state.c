/* How far the search of one board has come. */
#include "search/state.h"

#include <stdlib.h>

void slide_result_free(slide_result *result) {
    if (!result) return;
    free(result->moves);
    free(result->solutions);
    free(result->iterations);
    result->moves = result->solutions = NULL;
    result->iterations = NULL;
    result->iteration_count = 0;
}

bool result_add_iteration(slide_result *result, slide_iteration added) {
    enum { AT_ONCE = 16 };
    const unsigned count = result->iteration_count;
    slide_iteration *room = count % AT_ONCE ? result->iterations
                                            : reallocarray(result->iterations, count + AT_ONCE, sizeof *room);
    if (!room) return false;
    result->iterations = room;
    room[result->iteration_count++] = added;
    return true;
}

void search_state_conclude(search_state *state, const slide_solver_options *options, slide_limit halt) {
    slide_result *result = &state->result;
    const bool solved = state->finished || (options->fast && result->moves &&
                                            (halt == SLIDE_TIME_LIMIT || halt == SLIDE_NODE_LIMIT));
    state->halt = state->finished ? SLIDE_NO_LIMIT : halt;
    result->outcome = solved ? SLIDE_SOLVED : SLIDE_LIMIT;
    result->limit = solved ? SLIDE_NO_LIMIT : halt;
    result->optimal = result->moves && result->length == result->lower_bound;
}

void subtrees_done_free(subtrees_done *record) {
    free(record->done);
    solution_list_free(&record->found);
    *record = (subtrees_done){0};
}

void search_state_free(search_state *state) {
    slide_result_free(&state->result);
    solution_list_free(&state->openings);
    subtrees_done_free(&state->subtrees);
    *state = (search_state){0};
}
