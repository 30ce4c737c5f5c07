/* One board, or one goal, from a string. */
#include "base/arguments.h"
#include "puzzle/geometry.h"
#include "text/boards/boards.h"

#include <stdlib.h>
#include <string.h>

static bool read_only_board(board_source *source, written_board *board, slide_error *error) {
    written_board more;
    const bool found = boards_next(source, (slide_size){0, 0}, board);
    if (found && board->entry.problem[0]) return fail_input(error, "%s", board->entry.problem);
    if (found && boards_next(source, (slide_size){0, 0}, &more))
        return fail_input(error, "the text has more than one board");
    *error = source->in.window.failure;
    return !error->status && (found || fail_input(error, "no board in the text"));
}

static bool parse(const char *text, slide_size size, written_board *board, slide_error *error) {
    if ((size.width || size.height) && !size_check(size.width, size.height, &size, error)) return false;
    FILE *file = fmemopen((void *)text, strlen(text), "r");
    board_source *source = file ? calloc(1, sizeof *source) : NULL;
    if (source) boards_open(source, file, &(slide_read_options){.size = size});
    const bool ok = source ? read_only_board(source, board, error) : fail_memory(error);
    if (source) boards_close(source);
    free(source);
    if (file) fclose(file);
    return ok;
}

bool slide_board_parse(const char *text, slide_size size, slide_board *board, slide_error *error) {
    REQUIRE_ARGUMENTS(false, text, board);
    written_board written;
    if (!parse(text, size, &written, error)) return false;
    *board = written.entry.board;
    return true;
}

bool slide_goal_parse(const char *text, slide_size size, slide_goal *goal, slide_error *error) {
    REQUIRE_ARGUMENTS(false, text, goal);
    if (!strpbrk(text, "0123456789")) return goal_from_text(text, size, goal, error);
    written_board written;
    if (parse(text, size, &written, error) &&
        (!written.has_goal || fail_input(error, "the text has a start as well"))) {
        *goal = (slide_goal){.kind = SLIDE_GOAL_CUSTOM, .custom = written.entry.board};
        return true;
    }
    error_prepend(error, "in the goal: ");
    return false;
}
