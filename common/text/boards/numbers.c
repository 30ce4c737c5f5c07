/* Lines of one or two numbers: a count, a size, a board as a column, or the top of a board two wide. */
#include "text/boards/numbers.h"

#include <sys/param.h>

static const token *first_cell(const record *r) {
    return r->tokens.tokens + span_trimmed(r->tokens.tokens, (span){0, r->tokens.count}).first;
}

const token *lone_cell(const record *r) {
    return r->kind != RECORD_BOARD && r->cells == 1 && !first_cell(r)->is_key ? first_cell(r) : NULL;
}

/* Within a column, a word is a slip. An empty line ends a valid one. */
static bool column_goes_on(const board_source *s, const record *r) {
    const row_set *rows = &s->rows;
    if (!r || !lone_cell(r)) return false;
    if (lone_cell(r)->kind > TOKEN_BLANK)
        return !s->in.after_gap && (rows->count > 2 || r->kind == RECORD_LINE);
    return !s->in.after_gap || !is_permutation(rows->cells, rows->count);
}

finding numbers_read_column(reading *b, const record *r) {
    board_source *s = b->source;
    row_set *rows = &s->rows;
    rows_start(rows, false);
    rows_add(rows, r, 0);
    while (column_goes_on(s, r = source_peek_row(s, true)) && rows_add(rows, r, 0)) source_take(s);
    s->has_lone_numbers |= !s->last_was_flat;
    if (rows->count <= 2 && s->has_lone_numbers) {
        s->heading.lone_number = rows->cells[rows->count - 1].value;
        s->heading.lone_line = rows->rows[rows->count - 1].line;
        return NO_BOARD;
    }
    token_line column;
    tokens_clear(&column);
    for (; column.count < rows->count; column.count++) {
        column.tokens[column.count] = rows->cells[column.count];
        column.tokens[column.count].joint = JOINT_SPACE;
    }
    tokens_unpack(&column);
    /* The files that list positions have the width first. */
    if (s->heading.by_position && !b->size.width) b->size.width = b->size.sides[0];
    s->last_was_flat = false;
    return reading_board(b, column.tokens, column.count, &b->out->entry.board) ? VALID : INVALID;
}

/* Whether a pair that could be the top of a board two wide is its size instead: the rows below are that
 * board, and the pair is not the start of two boards that touch. */
static bool pair_heads_grid(board_source *s, const record *pair, size_t height) {
    row_set *rows = &s->rows;
    rows_start(rows, false);
    rows_add(rows, pair, 0);
    record_cursor ahead = s->in.cursor;
    const record *r = s->in.next;
    for (; r && rows->height <= height; r = records_look_ahead(&s->in, &ahead, NULL))
        if (r->kind > RECORD_NOTE && (r->kind != RECORD_LINE || !rows_add(rows, r, 0))) break;
    const bool goes_on = r && r->kind == RECORD_LINE && r->cells == 2;
    return rows->count == 2 * height + 2 && is_permutation(rows->cells + 2, 2 * height) &&
           !(goes_on && is_permutation(rows->cells, 2 * height));
}

bool numbers_read_sides(board_source *s, const record *r) {
    const token *t = first_cell(r);
    const bool spelt = r->cells == 3 && token_is(t + 1, "x");
    if (r->numbers != 2 || r->cells != 2U + spelt || t[1 + spelt].kind != TOKEN_NUMBER) return false;
    const unsigned first = t->value, second = t[1 + spelt].value;
    const size_t narrow = MIN(first, second), wide = MAX(first, second);
    const record *next = narrow >= 2 && narrow * wide <= SLIDE_MAX_CELLS ? records_peek(&s->in, true) : NULL;
    if (!next) return false;
    if (next->kind == RECORD_LINE && !next->label && next->cells < SMALLEST_FLAT_LINE) {
        const size_t below = next->cells;
        const bool is_row_with_blank =
            below >= 2U + !spelt && next->tokens.count == r->tokens.count && below <= 3;
        const bool fits = below == 2 ? narrow == 2 && pair_heads_grid(s, r, wide)
                                     : below == 1 || below == narrow || below + 1 >= wide;
        if (is_row_with_blank || !fits) return false;
    }
    s->heading.size_line = r->line;
    s->heading.size =
        spelt ? (stated_size){.width = first, .height = second} : (stated_size){.sides = {first, second}};
    return true;
}
