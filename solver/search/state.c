/* How far the search of one board has come. */
#include "search/state.h"

#include <stdlib.h>

void slide_result_free(slide_result *result) {
    if (!result) return;
    free(result->moves);
    free(result->solutions);
    result->moves = result->solutions = NULL;
}

void search_state_free(search_state *state) {
    slide_result_free(&state->result);
    free(state->subtrees.done);
    *state = (search_state){0};
}
