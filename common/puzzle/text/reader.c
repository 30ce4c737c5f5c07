/* Reading boards from a stream: telling titles, headers, rows and whole boards apart. */
#include "base/text.h"
#include "puzzle/geometry.h"
#include "puzzle/text/directive.h"
#include "puzzle/text/rows.h"
#include "puzzle/text/source.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { SMALLEST_FLAT_LINE = 9 }; /* a shorter line may well be a row */

struct slide_reader {
    char name[SLIDE_ID_BYTES];
    slide_read_options options;
    slide_goal goal_option;
    source source;
    bool rewindable;
    directives said;
    column_votes votes;
    record next;  /* the record in hand, if `has_next` */
    record whole; /* one that was set aside while looking ahead */
    bool has_next, after_gap, ended;
    bool by_position; /* the next column of numbers gives each tile's cell, not each cell's tile */
    slide_error failure;
    unsigned long boards;
    row_set rows;
};

static bool has_content(const record *r) {
    for (size_t i = 0; i < r->count; i++) {
        const token *t = &r->tokens[i];
        if (t->kind == TOKEN_NUMBER) return true;
        for (size_t c = 0; t->kind == TOKEN_WORD && c < t->length; c++)
            if (isalnum((unsigned char)t->text[c])) return true;
    }
    return r->problem[0] || r->is_object;
}

/* Brings the next line that is not empty, a border or a comment to hand. With `stop_at_gap` it gives up at an
 * empty line instead of waiting for more. */
static bool peek(slide_reader *reader, bool stop_at_gap) {
    if (!reader->has_next) reader->after_gap = false;
    while (!reader->has_next && !reader->ended) {
        record *r = &reader->next;
        directives said = reader->said;
        reader->ended = !source_next(&reader->source, r, &reader->failure);
        reader->has_next = !reader->ended && (has_content(r) || directive_read(r, &said, &(slide_error){0}));
        reader->after_gap |= !reader->has_next && !r->length;
        if (stop_at_gap && reader->after_gap) break;
    }
    return reader->has_next;
}

/* Sets the record in hand aside as `whole`, which frees the reader to look ahead. */
static const record *take(slide_reader *reader) {
    record *whole = &reader->whole, *next = &reader->next;
    char *spare = whole->text;
    const size_t capacity = whole->capacity;
    memcpy(whole->tokens, next->tokens, next->count * sizeof *next->tokens);
    memcpy(&whole->text, &next->text, sizeof *whole - offsetof(record, text));
    whole->line = next->line;
    whole->count = next->count;
    next->text = spare;
    next->capacity = capacity;
    reader->has_next = false;
    return whole;
}

static slide_size known_size(const slide_reader *reader) {
    const slide_goal *goal = reader->options.goal;
    if (reader->options.size.width) return reader->options.size;
    return !reader->said.size.width && goal && goal->kind == SLIDE_GOAL_CUSTOM ? goal->custom.size
                                                                               : reader->said.size;
}

static bool is_word(const token *t, const char *word) {
    return t->kind == TOKEN_WORD && t->length == strlen(word) && strncasecmp(t->text, word, t->length) == 0;
}

static bool mentions(const record *r, const char *word) {
    for (size_t i = 0; i < r->count; i++)
        if (is_word(&r->tokens[i], word)) return true;
    return false;
}

/* A header whose tile columns are called 0, 1, 2, ... or 1, 2, 3, ... */
static bool is_numbered_header(const record *r) {
    const token *first = r->tokens;
    if (r->count <= SMALLEST_FLAT_LINE || !(is_word(first, "id") || is_word(first, "name") ||
                                            is_word(first, "no") || first->kind == TOKEN_EMPTY))
        return false;
    size_t end = 2;
    while (end < r->count && r->tokens[end].kind == TOKEN_NUMBER &&
           r->tokens[end].value == r->tokens[end - 1].value + 1)
        end++;
    return end > SMALLEST_FLAT_LINE && r->tokens[1].value <= (first->kind != TOKEN_EMPTY) &&
           (end == r->count || r->tokens[end].kind >= TOKEN_EMPTY);
}

/* A title has words and no run of four numbers. What is mostly numbers is a damaged board instead. */
static bool is_title(const record *r) {
    const reading row = row_of(r);
    size_t words = 0, run = 0, digits = 0;
    for (const token *t = r->tokens + row.first; t < r->tokens + row.first + row.cells; t++) {
        words += t->kind == TOKEN_WORD;
        run = t->kind == TOKEN_NUMBER ? run + 1 : t->kind == TOKEN_WORD ? 0 : run;
        if (run == 4) return false;
    }
    const token *first = r->tokens + row.first;
    for (size_t c = 0; c < first->length; c++) digits += isdigit((unsigned char)first->text[c]) != 0;
    if (row.cells == 1)
        return words && (digits < 7 || memchr(first->text, '-', first->length) ||
                         memchr(first->text, '.', first->length));
    return words && (first->kind == TOKEN_WORD ? row.cells < 4 * words + 2 : row.cells < 3 * words);
}

/* Whether a header numbers its tile columns, as in p0 p1 p2, and has them in another order. */
static bool is_shuffled_header(const record *r) {
    size_t numbered = 0, descents = 0;
    for (const token *t = r->tokens, *last = NULL; t < r->tokens + r->count; t++) {
        size_t stem = t->length;
        while (stem && isdigit((unsigned char)t->text[stem - 1])) stem--;
        if (t->kind != TOKEN_WORD || stem == t->length) continue;
        if (last && last->length > stem && strncmp(last->text, t->text, stem) == 0 &&
            isdigit((unsigned char)last->text[stem])) {
            numbered++;
            descents += strtoul(t->text + stem, NULL, 10) < strtoul(last->text + stem, NULL, 10);
        }
        last = t;
    }
    return numbered >= 5 && descents;
}

static bool is_lone_number(const record *r) {
    const reading row = row_of(r);
    return row.cells == 1 && r->tokens[row.first].kind == TOKEN_NUMBER && r->tokens[row.first].length < 8 &&
           !r->is_object;
}

/* A line such as "2 3" above a board of those dimensions. */
static bool is_header(slide_reader *reader, const record *r) {
    const reading row = row_of(r);
    const token *t = r->tokens + row.first;
    slide_size size;
    slide_error unused;
    if (row.cells != 2 || !size_check(t[0].value, t[1].value, &size, &unused) || !peek(reader, false))
        return false;
    const size_t width = row_of(&reader->next).cells;
    if (width == 2 ? size.width != size.height
                   : width != size.width && width != size.height && width + 1 < slide_cells(size) &&
                         !is_title(&reader->next) && reader->next.count != size.width &&
                         reader->next.count != size.height)
        return false;
    return true;
}

/* Whether a line that could be a whole board may instead be the first row of one. */
static bool may_be_row(const slide_reader *reader, const record *r) {
    const reading row = row_of(r);
    const slide_size size = known_size(reader);
    if (r->is_object || reader->options.first_column || row.cells > SLIDE_MAX_CELLS / 2) return false;
    size_t large = 0;
    for (size_t i = row.first; i < row.first + row.cells; i++) {
        if (r->tokens[i].starts_row && i > row.first) return false;
        large += r->tokens[i].value > row.cells;
    }
    if (size.width) return row.cells <= size.width + 1U && r->count != slide_cells(size);
    /* On a pipe, looking ahead would keep a whole board waiting for the next. */
    return reader->rewindable || r->count < SMALLEST_FLAT_LINE ||
           (3 * large >= row.cells && !columns_vote(NULL, r, 0));
}

static bool read_grid(slide_reader *reader, slide_board *board, slide_error *error) {
    const slide_size size = known_size(reader);
    for (;;) {
        const bool valid = rows_board(&reader->rows, size, board, error);
        if (size.width && reader->rows.height == size.height && (!valid || !reader->rewindable)) return valid;
        const bool has_blank =
            valid && reader->rows.tokens[MIN(board_blank(board), reader->rows.count - 1)].value !=
                         slide_cells(board->size);
        if (has_blank && !reader->rewindable && board->size.height >= board->size.width) return true;
        if (!peek(reader, valid && !reader->rewindable) ||
            !rows_continue(&reader->rows, &reader->next, valid || reader->after_gap))
            return valid;
        rows_add(&reader->rows, take(reader));
    }
}

static void read_id(const record *r, size_t first_tile, slide_entry *entry) {
    size_t first = 0, last = 0;
    while (first < first_tile && r->tokens[first].kind == TOKEN_EMPTY) first++;
    if (first == first_tile || r->is_object) return;
    for (last = first; last + 1 < first_tile && !r->tokens[last + 1].starts_field;) last++;
    const token *from = &r->tokens[first], *to = &r->tokens[last];
    const bool in_line = from->text >= r->text && to->text < r->text + r->length;
    copy_as_text(entry->id, sizeof entry->id, from->text,
                 in_line ? (size_t)(to->text - from->text) + to->length : from->length);
}

static bool read_flat(slide_reader *reader, const record *r, slide_entry *entry, slide_error *error) {
    slide_size size = known_size(reader);
    if (r->size[0] && !reader->options.size.width && !size_read(r->size, &size, error)) return false;
    const slide_read_options *o = &reader->options;
    reading where = {0};
    if (o->first_column && !r->is_object) {
        if (o->last_column > r->count) return fail_input(error, "the line has only %zu columns", r->count);
        where = (reading){o->first_column - 1, o->last_column - o->first_column + 1, 0};
        for (size_t i = where.cells - 1; i; i--)
            if (r->tokens[where.first + i].starts_row && where.cells % i == 0) where.width = i;
    } else {
        if (!reader->rewindable && !r->is_object) columns_vote(&reader->votes, r, slide_cells(size));
        if (!columns_choose(&reader->votes, r, slide_cells(size), &where, error)) return false;
        /* A JSON board has no extra columns. */
        if (r->is_object && where.cells != r->count) where = (reading){0, r->count, 0};
    }
    read_id(r, where.first, entry);
    return board_from_tokens(r->tokens, where, size, &entry->board, error);
}

/* Reads a run of lines of one number each into the rows' tokens. */
static void gather_column(slide_reader *reader) {
    row_set *rows = &reader->rows;
    while (peek(reader, false) && is_lone_number(&reader->next) && rows->count < MAX_TOKENS) {
        const record *r = take(reader);
        rows->tokens[rows->count++] = r->tokens[row_of(r).first];
    }
}

static bool column_board(const slide_reader *reader, bool by_position, slide_board *board,
                         slide_error *error) {
    slide_board listed;
    if (!board_from_tokens(reader->rows.tokens, (reading){0, reader->rows.count, 0}, known_size(reader),
                           &listed, error))
        return false;
    *board = listed;
    for (unsigned tile = 0; by_position && tile < slide_cells(listed.size); tile++)
        board->tiles[listed.tiles[tile]] = (uint8_t)tile;
    return true;
}

/* A list of each tile's position may be followed by another for the goal. */
static bool read_column(slide_reader *reader, slide_entry *entry, slide_error *error) {
    const bool by_position = reader->by_position;
    reader->by_position = false;
    const bool valid = column_board(reader, by_position, &entry->board, error);
    if (!by_position || !peek(reader, false) || !mentions(&reader->next, "goal")) return valid;
    take(reader);
    reader->rows.count = 0;
    gather_column(reader);
    slide_board goal;
    if (!valid || !column_board(reader, true, &goal, error)) return false;
    slide_board_format(&goal, reader->whole.goal);
    return true;
}

typedef enum { NO_BOARD, VALID, INVALID } finding;

static finding found(bool valid) { return valid ? VALID : INVALID; }

static finding read_board(slide_reader *reader, slide_entry *entry, slide_error *error) {
    reader->rows.count = reader->rows.height = 0;
    if (is_lone_number(&reader->next) && !reader->next.problem[0]) {
        gather_column(reader); /* a few of them are sizes or counts */
        return reader->rows.count < 4 ? NO_BOARD : found(read_column(reader, entry, error));
    }
    const record *r = take(reader);
    memcpy(entry->id, r->id, sizeof entry->id);
    if (r->problem[0]) return found(fail_input(error, "%s", r->problem));
    if (r->is_object) return found(read_flat(reader, r, entry, error));
    if (directive_read(r, &reader->said, &reader->failure)) {
        reader->ended = reader->failure.status;
        return NO_BOARD;
    }
    if (is_title(r) || (!reader->boards && is_numbered_header(r))) {
        if (!reader->options.first_column && is_shuffled_header(r))
            reader->ended =
                !fail_input(&reader->failure, "the header has its tile columns out of order; sort them, or "
                                              "take them as they are with --columns");
        reader->by_position |= mentions(r, "positions") && mentions(r, "tile");
        return NO_BOARD;
    }
    if (is_header(reader, r)) return NO_BOARD;
    if (may_be_row(reader, r)) {
        rows_add(&reader->rows, r);
        if (peek(reader, !reader->rewindable && columns_vote(NULL, r, 0)) &&
            rows_continue(&reader->rows, &reader->next, reader->after_gap))
            return found(read_grid(reader, &entry->board, error));
    }
    return found(read_flat(reader, r, entry, error));
}

static bool choose_goal(const slide_reader *reader, slide_entry *entry, slide_error *error) {
    const char *text = reader->whole.goal[0] ? reader->whole.goal : reader->said.goal;
    if (reader->options.goal)
        entry->goal = *reader->options.goal;
    else if (text[0] && !slide_goal_parse(text, entry->board.size, &entry->goal, error))
        return false;
    slide_board unused;
    return slide_goal_board(&entry->goal, entry->board.size, &unused, error);
}

bool slide_reader_next(slide_reader *reader, slide_entry *entry, slide_error *error) {
    while (peek(reader, false)) {
        const unsigned long line = reader->next.line;
        *entry = (slide_entry){0};
        const finding result = read_board(reader, entry, error);
        if (result == NO_BOARD) continue;
        reader->boards++;
        if (result == VALID && choose_goal(reader, entry, error)) return true;
        if (reader->name[0]) error_prepend(error, "%s, line %lu: ", reader->name, line);
        copy_as_text(entry->problem, sizeof entry->problem, error->message, strlen(error->message));
        return true;
    }
    *error = reader->failure;
    if (!error->status && !reader->boards)
        error_set(error, SLIDE_ERROR_INPUT, "no board in %s", reader->name[0] ? reader->name : "the text");
    else if (error->status && reader->name[0])
        error_prepend(error, "%s, line %lu: ", reader->name, MAX(reader->next.line, reader->whole.line));
    return false;
}

/* The first pass settles the columns, and finds the first size and goal wherever in the file they stand. */
static bool survey(slide_reader *reader, long start) {
    directives said = {0};
    slide_error unused;
    for (record *r = &reader->next; source_next(&reader->source, r, &unused);) {
        if (directive_read(r, &said, &unused)) {
            if (!reader->said.size.width) reader->said.size = said.size;
            if (!reader->said.goal[0]) memcpy(reader->said.goal, said.goal, sizeof said.goal);
        } else if (!r->is_object && (r->count >= SMALLEST_FLAT_LINE || known_size(reader).width)) {
            columns_vote(
                &reader->votes, r,
                slide_cells(reader->options.size.width || !said.size.width ? known_size(reader) : said.size));
        }
    }
    source_free(&reader->source);
    reader->source = (source){.file = reader->source.file, .line = 1};
    clearerr(reader->source.file);
    return fseek(reader->source.file, start, SEEK_SET) == 0;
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
    reader->source = (source){.file = file, .line = 1};
    const long start = ftell(file);
    reader->rewindable = start >= 0;
    if (!reader->rewindable || survey(reader, start)) return reader;
    error_set_errno(error, "cannot read %s", name);
    slide_reader_close(reader);
    return NULL;
}

void slide_reader_close(slide_reader *reader) {
    if (!reader) return;
    source_free(&reader->source);
    free(reader->next.text);
    free(reader->whole.text);
    free(reader);
}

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
