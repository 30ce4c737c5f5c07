/* One board, or one goal, from a string. */
#include "base/text.h"

#include <slide/text.h>

#include <string.h>
#include <strings.h>

bool slide_board_parse(const char *text, slide_size size, slide_board *board, slide_error *error) {
    FILE *file = fmemopen((void *)text, strlen(text), "r");
    if (!file) return fail_memory(error);
    /* With a goal given, no goal in the text is read, so goals cannot nest. */
    slide_reader *reader =
        slide_reader_open(file, "", &(slide_read_options){size, &(slide_goal){0}, 0, 0}, error);
    slide_entry entry, more;
    bool ok = reader && slide_reader_next(reader, &entry, error);
    if (ok && entry.problem[0]) ok = fail_input(error, "%s", entry.problem);
    if (ok && slide_reader_next(reader, &more, error))
        ok = fail_input(error, "the text has more than one board");
    ok = ok && !error->status;
    if (ok) *board = entry.board;
    slide_reader_close(reader);
    fclose(file);
    return ok;
}

bool slide_goal_parse(const char *text, slide_size size, slide_goal *goal, slide_error *error) {
    suggestion meant = suggestion_for(text);
    char unused[SLIDE_BOARD_TEXT_BYTES];
    for (*goal = (slide_goal){0}; goal->kind < SLIDE_GOAL_CUSTOM; goal->kind++) {
        if (strcasecmp(text, slide_goal_format(goal, unused)) == 0) return true;
        suggestion_offer(&meant, slide_goal_format(goal, unused));
    }
    if (!strpbrk(text, "0123456789")) {
        error_set(error, SLIDE_ERROR_INPUT, "the goal '%.40s' is not last, first, spiral or a board", text);
        suggestion_append(&meant, "", error);
        return false;
    }
    if (slide_board_parse(text, size, &goal->custom, error)) return true;
    error_prepend(error, "in the goal: ");
    return false;
}
