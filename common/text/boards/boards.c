/* Records put together as boards: which form the next one has, and what was stated about its size. */
#include "text/boards/boards.h"

#include "base/text.h"
#include "text/boards/flat.h"
#include "text/boards/grid.h"
#include "text/boards/numbers.h"
#include "text/records/lines.h"

#include <string.h>

static finding found(bool valid) { return valid ? VALID : INVALID; }

void boards_open(board_source *s, FILE *file, const slide_read_options *options) {
    records_open(&s->in, file);
    s->size_option = stated_exactly(options->size);
    if (options->first_column)
        s->columns = (span){options->first_column - 1, options->last_column - options->first_column + 1};
}

void boards_close(board_source *s) { records_close(&s->in); }

label boards_next_label(board_source *s, bool wait) {
    const record *r = source_reach_tiles(s, wait);
    return r ? source_label(s, r) : s->heading.label == LABEL_GOAL ? LABEL_GOAL : LABEL_NONE;
}

/* What the record or its heading states must agree with the option. Either outweighs the directives. */
static bool find_size(reading *b, const record *r, slide_size like) {
    const board_source *s = b->source;
    const stated_size *option = &s->size_option;
    const stated_size *own = size_is_stated(&r->own.size) ? &r->own.size : &s->heading.size;
    stated_size *size = &b->size;
    *size = (stated_size){.mentioned = {like.width, like.height}};
    size_update(size, &s->survey.size);
    size_update(size, &s->directives.size);
    size_update(size, &r->own.size);
    /* A pair in either order leaves it to a directive to say which is the width. */
    if (own->sides[0])
        memcpy(size->sides, own->sides, sizeof own->sides);
    else if (size_is_stated(own))
        *size = *own;
    if (!option->width) return true;
    *size = *own;
    size->width = option->width;
    size->height = option->height;
    return ((!own->width || own->width == option->width) &&
            (!own->height || own->height == option->height)) ||
           fail_input(&b->error, "it states another size than the %ux%u of `size`", option->width,
                      option->height);
}

/* Under a heading that names both, the goal is the right half of the rows, or the line's second board. */
static bool read_goal_beside(reading *b, bool in_rows) {
    board_source *s = b->source;
    slide_entry *entry = &b->out->entry;
    slide_board other;
    b->size = stated_exactly(entry->board.size);
    if (!in_rows && !s->rest)
        return fail_input(&b->error, "the heading names a start and a goal, and this line has only one");
    if (!(in_rows ? rows_board(&s->rows, 1, &b->size, &other, &b->out->line, &b->error)
                  : flat_read(b, s->rest, &other)))
        return false;
    const bool swapped = s->beside == LABEL_GOAL_BESIDE_START;
    entry->goal = (slide_goal){SLIDE_GOAL_CUSTOM, .custom = swapped ? entry->board : other};
    if (swapped) entry->board = other;
    return b->out->has_goal = true;
}

/* Above the first board, a title may have more numbers than words. */
static bool is_title_after_all(const board_source *s, const record *r) {
    const token *first = r->tokens.tokens;
    if (r->id[0] || label_has_role(r->label) || first->kind == TOKEN_SIZE) return false;
    const bool as_board = first->joint & JOINT_OPEN || (r->cells == 4 && has_rows(first + 1, 2));
    return line_is_wordy(r, TOKEN_LETTER) ||
           (!s->count && r->numbers < 4 && first->kind > TOKEN_EMPTY && !as_board);
}

static finding read_line(reading *b, record *r, bool adjoins_last) {
    board_source *s = b->source;
    slide_board *board = &b->out->entry.board;
    if (s->rest) return found(flat_read(b, r, board));
    if (lone_cell(r) && lone_cell(r)->kind <= TOKEN_BLANK) return numbers_read_column(b, r);
    if (numbers_read_sides(s, r)) return NO_BOARD;
    const bool in_grid = grid_starts(b, r), has_goal_beside = s->beside && !r->own.goal[0];
    if (!in_grid && is_title_after_all(s, r)) {
        line_make_title(r);
        source_add_title(s, r);
        return NO_BOARD;
    }
    /* Two flat boards with only a space between them are one row. */
    const bool in_row = has_goal_beside && !in_grid && s->rows.height && s->rows.count % 2 == 0 &&
                        count_repeats(r->tokens.tokens, r->tokens.count) > 2 &&
                        !columns_second_board(&r->tokens);
    bool valid = in_grid  ? grid_read(b, adjoins_last)
                 : in_row ? rows_board(&s->rows, 0, &b->size, board, &b->out->line, &b->error)
                          : flat_read(b, r, board);
    if (has_goal_beside) {
        valid = valid && read_goal_beside(b, in_grid || in_row);
        s->rest = NULL;
    }
    return found(valid);
}

static finding read_board(reading *b, record *r, slide_size like) {
    board_source *s = b->source;
    written_board *out = b->out;
    const bool adjoins_last = !s->in.after_gap && !s->heading.label;
    if (!s->rest) source_take(s);
    *out = (written_board){
        .line = r->line, .label = source_label(s, r), .rules = r->own.rules | s->directives.rules};
    memcpy(out->entry.id, r->id, sizeof r->id);
    out->entry.has_length = r->own.has_length;
    out->entry.length = r->own.has_length ? r->own.length : 0;
    if (label_has_role(out->label)) s->beside = label_is_pair(out->label) ? out->label : LABEL_NONE;
    /* Positions come as a column, or under the board's sides. The goal of such a board is written likewise.
     */
    s->heading.by_position = (s->heading.by_position && (lone_cell(r) || stated_cells(&s->heading.size))) ||
                             (s->last_by_position && out->label == LABEL_GOAL);
    char goal[sizeof r->own.goal]; /* the record does not outlast the next row */
    memcpy(goal, r->own.goal, strlen(r->own.goal) + 1);
    if (r->problem[0]) error_set(&b->error, SLIDE_ERROR_INPUT, "%s", r->problem);
    if (r->problem[0] || !find_size(b, r, like)) {
        s->rest = NULL;
        return INVALID;
    }
    const finding result = r->kind == RECORD_BOARD
                               ? found(reading_board(b, r->tokens.tokens, r->tokens.count, &out->entry.board))
                               : read_line(b, r, adjoins_last);
    if (result != VALID || !goal[0]) return result;
    return found(out->has_goal = goal_from_text(goal, out->entry.board.size, &out->entry.goal, &b->error));
}

bool boards_next(board_source *s, slide_size like, written_board *out) {
    reading b = {.source = s, .out = out};
    finding result = NO_BOARD;
    while (result == NO_BOARD) {
        record *r = source_reach_tiles(s, true);
        if (!r && s->heading.size_line && !s->in.window.failure.status)
            records_fail(&s->in, s->heading.size_line, "no board follows this size");
        if (!r) return false;
        if (!s->surveyed)
            survey_opening(&s->survey, &s->in, s->size_option.width ? &s->size_option : &s->directives.size);
        s->surveyed = true;
        const bool by_position = s->heading.by_position;
        result = read_board(&b, r, like);
        s->heading.by_position |= by_position && result == NO_BOARD;
    }
    if (result == INVALID)
        text_copy_clean(out->entry.problem, sizeof out->entry.problem, b.error.message,
                        strlen(b.error.message));
    s->count++;
    s->title.height = 0;
    s->last_by_position = s->heading.by_position;
    /* Sides that left a flat board's shape open leave that of the next open too. */
    const bool open =
        result == INVALID && s->last_was_flat && s->heading.size.sides[0] != s->heading.size.sides[1];
    s->heading = (heading){.size = open ? s->heading.size : (stated_size){0}};
    return true;
}
