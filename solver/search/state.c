/* How far the search of one board has come. */
#include "search/state.h"

#include <stdlib.h>

void slide_result_free(slide_result *result) {
    if (!result) return;
    free(result->moves);
    free(result->solutions);
    result->moves = result->solutions = NULL;
}

void subtrees_done_free(subtrees_done *record) {
    free(record->done);
    solution_list_free(&record->found);
    *record = (subtrees_done){0};
}

void search_state_free(search_state *state) {
    slide_result_free(&state->result);
    subtrees_done_free(&state->subtrees);
    *state = (search_state){0};
}
