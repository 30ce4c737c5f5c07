/* Whatever moves are replayed leave a board that can be solved, and lead from their origin to the goal. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_of(data, size, 1);
    slide_board start;
    slide_replay replay;
    slide_error error;
    require(slide_goal_board(&(slide_goal){.kind = SLIDE_GOAL_SPIRAL}, (slide_size){4, 3}, &start, &error));
    if (slide_moves_replay(&start, text, (slide_notation)(size % 4), &replay, &error))
        require(slide_board_check(&replay.board, &error) && slide_board_solvable(&replay.board, &start));
    slide_board origin;
    if (slide_moves_origin(&start, text, (slide_notation)(size % 4), &origin, &error))
        require(slide_moves_replay(&origin, text, (slide_notation)(size % 4), &replay, &error) &&
                slide_board_equal(&replay.board, &start));
    free(text);
    return 0;
}
