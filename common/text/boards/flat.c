/* A board on one line, with whatever stands beside it. */
#include "text/boards/flat.h"

#include "base/error.h"
#include "text/records/lines.h"

#include <string.h>

/* Tabs leave an empty cell only where the line needs a blank. */
static void drop_alignment(record *r, size_t cells) {
    token_line *line = &r->tokens;
    if (r->cells >= line->count) return;
    for (const token *t = line->tokens + 1; t < line->tokens + line->count; t++)
        if (t->kind == TOKEN_EMPTY && t->joint != JOINT_TAB) return;
    if (columns_vote(NULL, line, cells)) return;
    size_t kept = 0;
    for (size_t i = 0; i < line->count; i++)
        if (line->tokens[i].kind != TOKEN_EMPTY) line->tokens[kept++] = line->tokens[i];
    line->count = kept;
}

static bool choose_columns(reading *b, record *r, span *tiles) {
    board_source *s = b->source;
    const size_t cells = stated_cells(&b->size);
    *tiles = s->columns;
    if (tiles->count)
        return tiles->first + tiles->count <= r->tokens.count ||
               fail_input(&b->error, "the line has only %zu columns", r->tokens.count);
    survey_line(&s->survey, r, cells);
    drop_alignment(r, cells);
    column_choice choice;
    do choice = columns_choose(survey_votes(&s->survey, r), &r->tokens, cells, tiles, &b->error);
    while (choice == COLUMNS_TIED && survey_further(&s->survey, &s->in, r, cells));
    return choice == COLUMNS_CHOSEN;
}

/* Two numbers before the tiles, whose product is their count, may be the sides. */
static void note_sides(reading *b, const token *tiles, span where) {
    if (where.first < 2 || size_is_stated(&b->size) || count_up_to(tiles - 2, 2, TOKEN_NUMBER) < 2) return;
    const unsigned sides[] = {tiles[-2].value, tiles[-1].value};
    if (sides[0] > 1 && sides[1] > 1 && (uint64_t)sides[0] * sides[1] == where.count)
        memcpy(b->size.sides, sides, sizeof sides);
}

/* After the tiles: "length: 31", or else the first column. */
static void note_length(slide_entry *entry, const token *after, const token *end) {
    const token *value = after;
    for (const token *t = after; t + 1 < end; t++)
        if (t->is_key && field_role_of(t->text, t->length) == FIELD_LENGTH) value = t + 1;
    entry->has_length = value < end && value->kind == TOKEN_NUMBER;
    entry->length = entry->has_length ? value->value : 0;
}

bool flat_read(reading *b, record *r, slide_board *board) {
    board_source *s = b->source;
    token_line *line = &r->tokens;
    const size_t count = line->count, second = s->columns.count ? 0 : columns_second_board(line);
    if (second) r->cells = line->count = second;
    span tiles;
    bool valid = choose_columns(b, r, &tiles);
    if (valid) {
        reading_id(b, r, tiles.first);
        note_sides(b, line->tokens + tiles.first, tiles);
        if (!r->own.names_length)
            note_length(&b->out->entry, line->tokens + tiles.first + tiles.count, line->tokens + line->count);
        valid = reading_board(b, line->tokens + tiles.first, tiles.count, board);
    }
    s->last_was_flat = true;
    s->after_damaged_rows = !valid && count < SMALLEST_FLAT_LINE;
    s->rest = second ? r : NULL;
    if (second) {
        r->cells = line->count = count - second;
        memmove(line->tokens, line->tokens + second, line->count * sizeof *line->tokens);
        r->id[0] = 0;
        line_relabel(r);
    }
    return valid;
}
