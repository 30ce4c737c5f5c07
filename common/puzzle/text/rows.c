/* Boards that are written as grids, a row to a line. */
#include "puzzle/text/rows.h"

#include "base/error.h"

#include <string.h>
#include <sys/param.h>

reading row_of(const record *r) {
    reading row = {0, r->count, 0};
    while (row.cells && r->tokens[row.first].kind == TOKEN_EMPTY) row.first++, row.cells--;
    while (row.cells && r->tokens[row.first + row.cells - 1].kind == TOKEN_EMPTY) row.cells--;
    return row;
}

void rows_add(row_set *rows, const record *r, size_t first) {
    reading row = row_of(r);
    if (first > row.first) row = (reading){first, row.first + row.cells - first, 0};
    for (size_t i = 0; i < row.cells; i++) {
        token *t = &rows->tokens[rows->count++];
        *t = r->tokens[row.first + i];
        t->text = "a word"; /* the line's text does not last */
        t->length = (uint32_t)strlen(t->text);
    }
    rows->rows[rows->height].cells = row.cells;
    rows->rows[rows->height].empty_before = first ? 0 : row.first;
    rows->rows[rows->height++].empty_after = r->count - row.first - row.cells;
}

void rows_rotate(row_set *rows) {
    const size_t last = rows->height - 1, cells = rows->rows[last].cells;
    for (size_t i = 0; i < cells; i++) {
        const token moved = rows->tokens[rows->count - 1];
        memmove(rows->tokens + 1, rows->tokens, (rows->count - 1) * sizeof moved);
        rows->tokens[0] = moved;
    }
    const row_shape shape = rows->rows[last];
    memmove(rows->rows + 1, rows->rows, last * sizeof shape);
    rows->rows[0] = shape;
}

bool rows_continue(const row_set *rows, const record *r, bool strict) {
    const reading row = row_of(r);
    const size_t width = rows->rows[0].cells;
    if (r->is_object || r->count < 2 || row.cells > width + 1 || row.cells + 1 < width ||
        rows->count + row.cells + 2 > MAX_TOKENS || rows->height + 1 >= SLIDE_MAX_CELLS)
        return false;
    bool seen[SLIDE_MAX_CELLS + 1] = {false};
    for (size_t i = 0; i < rows->count; i++)
        if (token_is_cell(&rows->tokens[i])) seen[rows->tokens[i].value] = true;
    size_t stale = 0;
    for (const token *t = r->tokens + row.first; t < r->tokens + row.first + row.cells; t++) {
        if (t->starts_row && t != r->tokens + row.first) return false;
        stale += t->kind == TOKEN_WORD || (token_is_cell(t) && seen[t->value]);
    }
    return strict ? !stale : 2 * stale < row.cells;
}

bool rows_board(const row_set *rows, slide_size size, slide_board *board, slide_error *error) {
    size_t width = 0, margin = SIZE_MAX;
    for (size_t y = 0; y < rows->height; y++) {
        width = MAX(width, rows->rows[y].cells);
        margin = MIN(margin, rows->rows[y].empty_before);
    }
    token cells[MAX_TOKENS + SLIDE_MAX_CELLS];
    size_t count = 0;
    for (size_t y = 0, taken = 0; y < rows->height; taken += rows->rows[y++].cells) {
        const size_t length = rows->rows[y].cells;
        const bool blank_first = length < width && rows->rows[y].empty_before > margin;
        const bool blank_last = length < width && !blank_first && rows->rows[y].empty_after;
        if (length + (blank_first || blank_last) != width)
            return fail_input(error, "row %zu has %zu tiles and another has %zu", y + 1, length, width);
        if (blank_first) cells[count++] = (token){.kind = TOKEN_EMPTY};
        memcpy(cells + count, rows->tokens + taken, length * sizeof *cells);
        count += length;
        if (blank_last) cells[count++] = (token){.kind = TOKEN_EMPTY};
    }
    return board_from_tokens(cells, (reading){0, count, width}, size, board, error);
}
