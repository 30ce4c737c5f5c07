/* A board as a grid, a row to a line: where it starts and where it ends.
 *
 * The top or the bottom of a grid can be a valid board by itself. So a line is taken for a row whenever it
 * could be one, and a grid that may have lost a row is refused. */
#include "text/boards/grid.h"

#include "base/error.h"
#include "text/records/lines.h"

#include <sys/param.h>

static bool has_unknown_word(const char *text, size_t length) {
    return phrase_meaning(text, length) & SAYS_UNKNOWN;
}

/* Whether all the lines from the one that was peeked to the next empty one have new tiles. */
static bool paragraph_is_fresh(board_source *s) {
    record_cursor ahead = s->in.cursor;
    for (unsigned rows = 0; rows < SLIDE_MAX_CELLS; rows++) {
        const record *r = records_look_ahead(&s->in, &ahead, NULL);
        if (!r || r->kind != RECORD_LINE || r->label) break;
        if (rows_fit(&s->rows, r).stale) return false;
    }
    return true;
}

/* Whether the line is the next row. That may have one slip; the first row of another board has more. */
static bool continues(board_source *s, const record *r, bool valid) {
    const row_set *rows = &s->rows;
    const row_fit fit = rows_fit(rows, r);
    const size_t grids = 1U + rows->side_by_side, width = rows_width(rows);
    const bool exact = fit.cells == width, near = fit.cells + grids >= width;
    const bool looks_cut = valid && rows->height < width / grids;
    if (!fit.fresh || fit.cells > width + grids || line_has_key(r) ||
        has_rows(r->tokens.tokens, r->tokens.count))
        return false;
    if (s->in.after_gap)
        return r->kind == RECORD_LINE && r->numbers && near && fit.cells > 1 && !fit.stale &&
               paragraph_is_fresh(s);
    if (r->kind == RECORD_TITLE)
        return exact && !fit.stale && has_unknown_word(r->text.bytes, r->text.length) &&
               (r->numbers || looks_cut || (!valid && rows->height > 1));
    if (!near) return looks_cut && !fit.stale;
    return fit.stale <= 1 || (exact ? fit.fresh >= fit.stale : !valid && fit.fresh > fit.stale);
}

/* Whether the line can be answered before the next one comes: it is a board in one way only, or no row. */
static bool stands_alone(const reading *b, const record *r) {
    const token_line *line = &r->tokens;
    const size_t grids = 1U + b->source->rows.side_by_side, side = square_root(line->count);
    if (b->size.width && b->size.height) return r->cells > grids * b->size.width + r->lead + 1;
    if (line->count < grids * SMALLEST_FLAT_LINE) return false;
    if (line->count > SLIDE_MAX_CELLS / 2 || count_repeats(line->tokens, line->count)) return true;
    return columns_vote(NULL, line, 0) == 1 &&
           (side * side == line->count || !is_permutation(line->tokens, line->count));
}

/* The tokens before the first row that label it. A word without a colon does so if the row is as wide as the
 * next without it. */
static size_t label_length(const record *r, const record *next) {
    if (line_has_key(r) || label_has_role(r->label)) return r->lead;
    const size_t words = MAX(r->lead, r->tokens.tokens->kind > TOKEN_EMPTY);
    return r->cells == next->cells + words ? words : 0;
}

bool grid_starts(reading *b, const record *r) {
    board_source *s = b->source;
    const token_line *line = &r->tokens;
    rows_start(&s->rows, s->beside);
    if (s->columns.count || line->unpacked || r->id[0] ||
        has_rows(line->tokens + r->lead, line->count - r->lead))
        return false;
    const record *next = source_peek_row(s, !stands_alone(b, r));
    const size_t lead = next ? label_length(r, next) : r->lead;
    if (!rows_add(&s->rows, r, lead) || !next || !s->rows.count) return false;
    /* What may be a title needs a row of just its width right below it, and no whole board. */
    const bool doubtful =
        line_is_wordy(r, TOKEN_LETTER) || (line->tokens->kind > TOKEN_EMPTY && !label_has_role(r->label));
    const bool fits = next->cells == s->rows.count && !s->in.after_gap && next->kind == RECORD_LINE &&
                      (next->cells < SMALLEST_FLAT_LINE || !columns_vote(NULL, &next->tokens, 0));
    if ((doubtful && !fits) || !continues(s, next, false)) return false;
    reading_id(b, r, lead);
    return true;
}

/* The word of the title right above the grid, if that could as well be its first row with a slip. */
static const token *slip_in_title(const board_source *s) {
    const row_set *title = &s->title, *rows = &s->rows;
    const size_t width = rows_width(rows);
    if (!title->height || title->rows->line + 1 != rows->rows->line || title->count != width) return NULL;
    const token *slip = NULL;
    for (const token *t = title->cells + width; t-- > title->cells;) {
        const bool fresh =
            t->value <= MIN(width * (rows->height + 1), SLIDE_MAX_CELLS) && !rows->seen[t->value];
        if (t->is_key || (t->kind == TOKEN_NUMBER && !fresh)) return NULL;
        if (t->kind >= TOKEN_WORD && !has_unknown_word(t->text, t->length)) return NULL;
        if (t->kind > TOKEN_EMPTY) slip = t;
    }
    return 2 * count_up_to(title->cells, width, TOKEN_BLANK) >= width ? slip : NULL;
}

/* Fails if the grid, which is valid, may be the top or the bottom of a damaged one. */
static bool check_ends(reading *b, bool adjoins_last) {
    board_source *s = b->source;
    const slide_size size = b->out->entry.board.size;
    const bool usual = size.width == size.height && size.width > 2;
    if (stated_cells(&b->size) || usual) return true;
    if (adjoins_last && s->after_damaged_rows)
        return fail_input(&b->error,
                          "these rows may belong to the damaged grid above; an empty line would part them");
    const heading *h = &s->heading;
    const bool fresh_number = !h->lone_number || h->lone_number - slide_cells(size) <= 2;
    if (h->lone_line && h->lone_line + 1 == s->rows.rows->line && size.width == 2 && fresh_number)
        return fail_input(&b->error,
                          "the %u above may be a row that lacks a tile; an empty line would part them",
                          s->heading.lone_number);
    if (size.width == s->heading.lone_number && size.height < size.width && !source_peek_row(s, true))
        return fail_input(&b->error, "the line above says %u, and the grid has only %u rows", size.width,
                          size.height);
    return true;
}

static bool make_board(reading *b) {
    return rows_board(&b->source->rows, 0, &b->size, &b->out->entry.board, &b->out->line, &b->error);
}

bool grid_read(reading *b, bool adjoins_last) {
    board_source *s = b->source;
    row_set *rows = &s->rows;
    bool valid = false;
    for (bool more = true; more && rows_add(rows, source_take(s), 0);) {
        valid = make_board(b);
        const bool full = b->size.width && b->size.height && rows->height >= b->size.height;
        const record *r = source_peek_row(s, !full);
        more = r && !(full && (s->in.after_gap || rows_fit(rows, r).stale)) && continues(s, r, valid);
    }
    const token *slip = slip_in_title(s);
    if (slip) {
        b->out->line = s->title.rows->line;
        valid = fail_input(&b->error, "'%.*s' is not a tile; if this line is a title, put # before it",
                           (int)slip->length, slip->text);
    } else if (!valid && rows_drop_header(rows)) {
        valid = make_board(b);
    }
    valid = valid && check_ends(b, adjoins_last);
    s->after_damaged_rows = !valid;
    s->last_was_flat = false;
    return valid;
}
