/* One board, or one goal, from a string. */
#include "base/arguments.h"
#include "base/text.h"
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

/* "???" is three cells. */
static void add_cells(token_line *all, token t, unsigned joint) {
    const size_t cells = t.length && strspn(t.text, "?") >= t.length ? t.length : 1;
    if (cells > 1) t = (token){TOKEN_SLIP, t.joint, .length = 1, .text = t.text};
    t.joint |= (uint16_t)joint;
    for (size_t i = 0; i < cells && all->count < MAX_TOKENS; i++, t.joint = JOINT_SPACE)
        all->tokens[all->count++] = t;
}

/* The reader of boards takes "?" for a slip, so such a goal is read here: each line that has tiles is a row.
 */
static bool parse_partial(const char *text, slide_size size, slide_goal *goal, slide_error *error) {
    token_line line, all;
    tokens_clear(&all);
    for (size_t length; *text; text += length + (text[length] != 0)) {
        length = strcspn(text, "\r\n");
        tokens_read(&line, text, length);
        span row = span_trimmed(line.tokens, (span){0, line.count});
        if (row.count && line.tokens[row.first].is_key) row = (span){row.first + 1, row.count - 1};
        const size_t before = all.count;
        for (size_t i = 0; i < row.count; i++) add_cells(&all, line.tokens[row.first + i], i ? 0 : JOINT_ROW);
        const size_t cells = count_up_to(all.tokens + before, all.count - before, TOKEN_SLIP),
                     words = count_up_to(all.tokens + before, all.count - before, TOKEN_SIZE) - cells;
        if (words && (!before || !cells)) all.count = before; /* a title or a border */
    }
    return goal_from_tokens(all.tokens, all.count, size, goal, error);
}

/* One in a comment or at the end of a word is no cell. */
static bool has_unnamed_cell(const char *text) {
    for (const char *at = text; (at = strpbrk(at, "?#")); at += *at == '#' ? strcspn(at, "\r\n") : 1)
        if (*at == '?' && (at == text || !ascii_letter(at[-1]))) return true;
    return false;
}

bool slide_goal_parse(const char *text, slide_size size, slide_goal *goal, slide_error *error) {
    REQUIRE_ARGUMENTS(false, text, goal);
    if (has_unnamed_cell(text)) return parse_partial(text, size, goal, error);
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
