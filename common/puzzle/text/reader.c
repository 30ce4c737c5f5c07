/* Reading boards from a stream: putting its lines together as flat boards, grids and columns. */
#include "base/text.h"
#include "puzzle/geometry.h"
#include "puzzle/text/lines.h"
#include "puzzle/text/rows.h"

#include <string.h>
#include <sys/param.h>

struct slide_reader {
    char name[SLIDE_ID_BYTES];
    slide_read_options options;
    slide_goal goal_option;
    lines in;
    row_set rows;
    unsigned long boards;
    slide_size header; /* of a line such as "2 3", in an order that it does not tell */
    bool by_position;  /* the next column of numbers gives each tile's cell, not each cell's tile */
    bool has_counts;   /* lines of one number are part of this input's layout */
    bool last_was_flat;
    char goal[SLIDE_BOARD_TEXT_BYTES]; /* the last board's own, or empty */
};

typedef enum { NO_BOARD, VALID, INVALID } finding;

static finding found(bool valid) { return valid ? VALID : INVALID; }

static slide_size known_size(const slide_reader *reader) {
    const slide_goal *goal = reader->options.goal;
    if (reader->options.size.width) return reader->options.size;
    return !reader->in.said.size.width && goal && goal->kind == SLIDE_GOAL_CUSTOM ? goal->custom.size
                                                                                  : reader->in.said.size;
}

/* On a pipe, looking ahead would keep a whole board waiting for the next. */
static bool may_look_ahead(const slide_reader *reader) {
    return reader->in.rewindable || reader->in.source.depth;
}

static bool is_lone_number(const record *r) {
    const reading row = row_of(r);
    return row.cells == 1 && r->tokens[row.first].kind == TOKEN_NUMBER && !r->is_object && !r->problem[0];
}

/* Whether a line that could be a whole board may instead be the first row of one. */
static bool may_be_row(const slide_reader *reader, const record *r) {
    const reading row = row_of(r);
    const slide_size size = known_size(reader);
    if (reader->options.first_column || row.cells > SLIDE_MAX_CELLS / 2) return false;
    size_t large = 0;
    for (size_t i = row.first; i < row.first + row.cells; i++) {
        if (r->tokens[i].starts_row && i > row.first) return false;
        large += r->tokens[i].value > row.cells;
    }
    if (size.width) return row.cells <= size.width + 1U && r->count != slide_cells(size);
    return r->count < SMALLEST_FLAT_LINE || reader->in.rewindable ||
           (3 * large >= row.cells && !columns_vote(NULL, r, 0));
}

/* Reads on from the rows in hand. An empty line ends a valid grid, unless its rows are spaced so. */
static bool read_grid(slide_reader *reader, bool spaced, slide_board *board, slide_error *error) {
    lines *in = &reader->in;
    row_set *rows = &reader->rows;
    const slide_size size = known_size(reader);
    reader->last_was_flat = false;
    for (;;) {
        const bool valid = rows_board(rows, size, board, error), prompt = valid && !may_look_ahead(reader);
        if (size.width && rows->height == size.height && (!valid || prompt)) return valid;
        const bool has_blank =
            valid && rows->tokens[MIN(board_blank(board), rows->count - 1)].value != slide_cells(board->size);
        if (prompt && has_blank && board->size.height >= board->size.width &&
            slide_cells(board->size) >= slide_cells(reader->header))
            return true;
        if (!lines_peek(in, prompt && !spaced) || (valid && in->after_gap && !spaced) ||
            !rows_continue(rows, in->next, valid || in->after_gap))
            return valid;
        rows_add(rows, lines_take(in), 0);
    }
}

static void read_id(const record *r, size_t first_tile, slide_entry *entry) {
    size_t first = 0, last = 0;
    while (first < first_tile && r->tokens[first].kind == TOKEN_EMPTY) first++;
    if (first == first_tile || r->is_object) return;
    for (last = first; last + 1 < first_tile && !r->tokens[last + 1].starts_field;) last++;
    copy_tokens(r, first, last, entry->id, sizeof entry->id);
}

static bool choose_columns(slide_reader *reader, const record *r, slide_size size, reading *where,
                           slide_error *error) {
    const slide_read_options *o = &reader->options;
    if (o->first_column && !r->is_object) {
        if (o->last_column > r->count) return fail_input(error, "the line has only %zu columns", r->count);
        *where = (reading){o->first_column - 1, o->last_column - o->first_column + 1, 0};
        for (size_t i = where->cells - 1; i; i--)
            if (r->tokens[where->first + i].starts_row && where->cells % i == 0) where->width = i;
        return true;
    }
    if (!reader->in.rewindable && !r->is_object) columns_vote(&reader->in.votes, r, slide_cells(size));
    if (!columns_choose(&reader->in.votes, r, slide_cells(size), where, error)) return false;
    if (r->is_object && where->cells != r->count)
        *where = (reading){0, r->count, 0}; /* it has no extra columns */
    return true;
}

static bool read_flat(slide_reader *reader, const record *r, slide_entry *entry, slide_error *error) {
    slide_size size = known_size(reader);
    const bool counts_cells = !strpbrk(r->size, "xX") && strtoul(r->size, NULL, 10) == r->count;
    if (r->size[0] && !counts_cells && !reader->options.size.width && !size_read(r->size, &size, error))
        return false;
    reading where = {0};
    reader->last_was_flat = true;
    if (!choose_columns(reader, r, size, &where, error)) return false;
    read_id(r, where.first, entry);
    if (!size.width && !where.width && reader->header.width != reader->header.height &&
        where.cells == slide_cells(reader->header))
        return fail_input(error, "the header does not say which of its numbers is the width; name --size");
    return board_from_tokens(r->tokens, where, size, &entry->board, error);
}

static bool read_column(slide_reader *reader, slide_board *board, slide_error *error) {
    slide_board listed;
    const bool by_position = reader->by_position;
    reader->by_position = reader->last_was_flat = false;
    if (!board_from_tokens(reader->rows.tokens, (reading){0, reader->rows.count, 0}, known_size(reader),
                           &listed, error))
        return false;
    *board = listed;
    for (unsigned tile = 0; by_position && tile < slide_cells(listed.size); tile++)
        board->tiles[listed.tiles[tile]] = (uint8_t)tile;
    return true;
}

/* Lines of one number each: a board, or a count and a size. */
static finding read_lone_numbers(slide_reader *reader, slide_entry *entry, slide_error *error) {
    lines *in = &reader->in;
    row_set *rows = &reader->rows;
    while (lines_peek(in, false) && is_lone_number(in->next) && rows->count < MAX_TOKENS &&
           !(in->after_gap && is_permutation(rows->tokens, rows->count))) {
        const record *r = lines_take(in);
        rows->tokens[rows->count++] = r->tokens[row_of(r).first];
    }
    reader->has_counts |= !reader->last_was_flat;
    return rows->count <= 2 && reader->has_counts ? NO_BOARD
                                                  : found(read_column(reader, &entry->board, error));
}

/* A line of two numbers may give the dimensions of what follows, or be its first row. */
static bool read_header(slide_reader *reader, const record *r, finding *result, slide_entry *entry,
                        slide_error *error) {
    lines *in = &reader->in;
    const reading row = row_of(r);
    const token *t = r->tokens + row.first;
    slide_size size;
    if (row.cells != 2 || r->is_element || !size_check(t[0].value, t[1].value, &size, &(slide_error){0}) ||
        !lines_peek(in, false))
        return false;
    const size_t width = row_of(in->next).cells;
    if (width == 3 && r->count == in->next->count && size.width != size.height)
        return false; /* a row with an empty blank */
    if (width == 2 && MIN(size.width, size.height) == 2 && size.width != size.height) {
        const token pair[2] = {t[0], t[1]};
        rows_add(&reader->rows, lines_take(in), 0);
        *result = found(read_grid(reader, in->after_gap, &entry->board, error));
        if (*result == VALID) return true;
        memcpy(in->taken->tokens, pair, sizeof pair);
        in->taken->count = 2;
        rows_add(&reader->rows, in->taken, 0);
        rows_rotate(&reader->rows);
        *result = found(rows_board(&reader->rows, known_size(reader), &entry->board, error));
        return true;
    }
    const bool fits = width == size.width || width == size.height || in->next->count == size.width ||
                      in->next->count == size.height || width + 1 >= slide_cells(size) ||
                      is_title(in->next, true);
    if (fits) reader->header = size;
    *result = NO_BOARD;
    return fits;
}

/* Starts a grid with this line, past a label if it has one, if the next line goes on with it. */
static bool starts_grid(slide_reader *reader, const record *r, slide_entry *entry) {
    lines *in = &reader->in;
    size_t first = 0;
    const size_t run = longest_run(r, &first);
    const reading row = row_of(r);
    const bool labelled =
        first > row.first && run >= 2 && run < SMALLEST_FLAT_LINE && first + run == row.first + row.cells;
    if (labelled ? reader->options.first_column || columns_vote(NULL, r, slide_cells(known_size(reader)))
                 : is_title(r, !reader->boards) || !may_be_row(reader, r))
        return false;
    rows_add(&reader->rows, r, labelled ? first : 0);
    if (!lines_peek(in, !may_look_ahead(reader) && columns_vote(NULL, r, 0)) ||
        !rows_continue(&reader->rows, in->next, in->after_gap || labelled) ||
        (labelled && row_of(in->next).cells != run))
        return false;
    if (labelled) read_id(r, first, entry);
    return true;
}

static void note_title(slide_reader *reader, const record *r) {
    lines *in = &reader->in;
    reader->by_position |= mentions(r, "positions") && mentions(r, "tile");
    if (!reader->options.first_column && is_shuffled_header(r))
        lines_fail(in, &(slide_error){SLIDE_ERROR_INPUT, "the header has its tile columns out of order; sort "
                                                         "them, or take them as they are with --columns"});
}

static finding read_board(slide_reader *reader, slide_entry *entry, slide_error *error) {
    reader->rows.count = reader->rows.height = 0;
    if (is_lone_number(reader->in.next)) return read_lone_numbers(reader, entry, error);
    const record *r = lines_take(&reader->in);
    memcpy(entry->id, r->id, sizeof entry->id);
    memcpy(reader->goal, r->goal, sizeof reader->goal);
    if (r->problem[0]) return found(fail_input(error, "%s", r->problem));
    if (r->is_object) return found(read_flat(reader, r, entry, error));
    if (!reader->boards && is_numbered_header(r)) return NO_BOARD;
    finding result;
    if (read_header(reader, r, &result, entry, error)) return result;
    if (starts_grid(reader, r, entry)) {
        const unsigned promised = slide_cells(reader->header);
        const bool valid = read_grid(reader, reader->in.after_gap, &entry->board, error);
        reader->header = (slide_size){0};
        return found(valid && (!promised || promised == slide_cells(entry->board.size) ||
                               fail_input(error, "the header says %u cells and the rows have %u", promised,
                                          slide_cells(entry->board.size))));
    }
    if (!is_title(r, !reader->boards)) return found(read_flat(reader, r, entry, error));
    note_title(reader, r);
    return NO_BOARD;
}

/* Reads the board under a title such as "Goal:", as text. */
static bool read_titled_goal(slide_reader *reader, char goal[SLIDE_BOARD_TEXT_BYTES], slide_error *error) {
    slide_entry entry = {0};
    lines_take(&reader->in);
    const finding result = lines_peek(&reader->in, false) ? read_board(reader, &entry, error) : NO_BOARD;
    if (result == VALID) slide_board_format(&entry.board, goal);
    if (result == INVALID) error_prepend(error, "in the goal: ");
    return result == VALID ||
           (result == NO_BOARD && fail_input(error, "no board follows the title of a goal"));
}

static bool choose_goal(slide_reader *reader, bool by_position, slide_entry *entry, slide_error *error) {
    lines *in = &reader->in;
    char text[SLIDE_BOARD_TEXT_BYTES];
    memcpy(text, reader->goal[0] ? reader->goal : in->said.goal, sizeof text);
    if ((in->rewindable || by_position) && !in->said.goal[0] && lines_peek(in, false) &&
        (by_position ? mentions(in->next, "goal") : is_goal_title(in->next))) {
        reader->by_position = by_position;
        if (!read_titled_goal(reader, text, error)) return false;
    }
    if (reader->options.goal)
        entry->goal = *reader->options.goal;
    else if (text[0] && !slide_goal_parse(text, entry->board.size, &entry->goal, error))
        return false;
    slide_board unused;
    return slide_goal_board(&entry->goal, entry->board.size, &unused, error);
}

/* Takes in any goal that stands before the next board, and returns whether a line is left. */
static bool reach_board(slide_reader *reader) {
    lines *in = &reader->in;
    /* Boards that were given without a goal may have been meant for this one. */
    const bool late = reader->boards && !in->said.goal[0] && !reader->options.goal;
    const bool titled = lines_peek(in, false) && is_goal_title(in->next);
    if (late && (titled || in->pending.goal[0])) lines_refuse_late_goal(in);
    slide_error error;
    if (titled && in->has_next && !read_titled_goal(reader, in->pending.goal, &error)) lines_fail(in, &error);
    return lines_peek(in, false);
}

bool slide_reader_next(slide_reader *reader, slide_entry *entry, slide_error *error) {
    const lines *in = &reader->in;
    while (reach_board(reader)) {
        const unsigned long line = in->next->line;
        const bool by_position = reader->by_position;
        *entry = (slide_entry){0};
        reader->goal[0] = 0;
        const finding result = read_board(reader, entry, error);
        if (result == NO_BOARD) continue;
        reader->boards++;
        if (result == VALID && choose_goal(reader, by_position, entry, error)) return true;
        if (reader->name[0]) error_prepend(error, "%s, line %lu: ", reader->name, line);
        copy_as_text(entry->problem, sizeof entry->problem, error->message, strlen(error->message));
        return true;
    }
    *error = in->failure;
    if (!error->status && !reader->boards)
        error_set(error, SLIDE_ERROR_INPUT, "no board in %s", reader->name[0] ? reader->name : "the text");
    else if (error->status && reader->name[0])
        error_prepend(error, "%s, line %lu: ", reader->name, in->failed_line);
    return false;
}

slide_reader *slide_reader_open(FILE *file, const char *name, const slide_read_options *options,
                                slide_error *error) {
    if (options &&
        (options->first_column > options->last_column || !options->first_column != !options->last_column))
        return (void)fail_input(error, "columns count from 1, and the first comes before the last"), NULL;
    slide_reader *reader = calloc(1, sizeof *reader);
    if (!reader) return (void)fail_memory(error), NULL;
    copy_as_text(reader->name, sizeof reader->name, name, strlen(name));
    if (options) reader->options = *options;
    if (reader->options.goal) {
        reader->goal_option = *reader->options.goal;
        reader->options.goal = &reader->goal_option;
    }
    if (lines_open(&reader->in, file, known_size(reader), reader->options.goal)) return reader;
    error_set_errno(error, "cannot read %s", name);
    slide_reader_close(reader);
    return NULL;
}

void slide_reader_close(slide_reader *reader) {
    if (reader) lines_close(&reader->in);
    free(reader);
}
