/* The rows of a grid, as they are gathered line by line. */
#include "text/boards/rows.h"

#include "base/error.h"

#include <string.h>
#include <sys/param.h>

void rows_start(row_set *g, bool side_by_side) {
    g->side_by_side = side_by_side;
    g->height = g->count = 0;
    memset(g->seen, 0, sizeof g->seen);
}

/* An arrow between two grids is no cell. */
static bool is_cell(const row_set *g, const token *t) {
    return t->kind != TOKEN_EMPTY &&
           !(g->side_by_side && t->kind >= TOKEN_SLIP && phrase_meaning(t->text, t->length) == SAYS_ARROW);
}

static size_t count_cells(const row_set *g, const token *tokens, size_t count) {
    size_t cells = 0;
    for (size_t i = 0; i < count; i++) cells += is_cell(g, &tokens[i]);
    return cells;
}

/* Of two grids, the left one tells where they end. */
static size_t telling_cells(const row_set *g, size_t cells) { return g->side_by_side ? cells / 2 : cells; }

/* Where `seen` has the token's tile, or SIZE_MAX. Letters may be a header's, so they do not count. */
static size_t seen_at(const token *t) {
    if (t->kind > TOKEN_BLANK || t->value > SLIDE_MAX_CELLS) return SIZE_MAX;
    return token_is(t, "-1") ? SLIDE_MAX_CELLS : t->value;
}

bool rows_add(row_set *g, const record *r, size_t first) {
    const token *tokens = r->tokens.tokens + first;
    const size_t count = r->tokens.count - first, cells = count_cells(g, tokens, count), start = g->count;
    if (g->height == SLIDE_MAX_CELLS || g->count + cells > MAX_TOKENS) return false;
    for (size_t column = 0; column < count; column++) {
        if (!is_cell(g, &tokens[column])) continue;
        token *cell = &g->cells[g->count];
        *cell = tokens[column];
        cell->length = MIN(cell->length, ROW_WORD_BYTES);
        cell->text = memcpy(g->words[g->count], cell->text, cell->length);
        if (g->count - start < telling_cells(g, cells) && seen_at(cell) != SIZE_MAX)
            g->seen[seen_at(cell)] = true;
        g->columns[g->count++] = (uint16_t)column;
    }
    g->rows[g->height].cells = cells;
    g->rows[g->height].columns = count;
    g->rows[g->height++].line = r->line;
    return true;
}

row_fit rows_fit(const row_set *g, const record *r) {
    row_fit fit = {.cells = count_cells(g, r->tokens.tokens, r->tokens.count)};
    for (const token *t = r->tokens.tokens; fit.fresh + fit.stale < telling_cells(g, fit.cells); t++)
        if (is_cell(g, t)) ++*(seen_at(t) != SIZE_MAX && g->seen[seen_at(t)] ? &fit.stale : &fit.fresh);
    return fit;
}

size_t rows_width(const row_set *g) {
    size_t width = 0;
    for (size_t y = 0; y < g->height; y++) width = MAX(width, g->rows[y].cells);
    return width;
}

bool rows_drop_header(row_set *g) {
    const size_t cells = g->rows[0].cells;
    if (count_up_to(g->cells, cells, TOKEN_BLANK) || g->height != cells + 1) return false;
    g->count -= cells;
    memmove(g->cells, g->cells + cells, g->count * sizeof *g->cells);
    memmove(g->columns, g->columns + cells, g->count * sizeof *g->columns);
    memmove(g->rows, g->rows + 1, --g->height * sizeof *g->rows);
    return true;
}

/* Lays the rows out with an empty cell wherever another row has a cell in that column. Returns the width, or
 * 0 if that does not make them equal. */
static size_t fill_empty_cells(const row_set *g, token *cells) {
    bool used[MAX_TOKENS] = {false};
    size_t width = 0, count = 0;
    for (size_t i = 0; i < g->count; i++) width += !used[g->columns[i]], used[g->columns[i]] = true;
    if (width * g->height > MIN(MAX_TOKENS, g->count + 2)) return 0;
    for (size_t y = 0, next = 0; y < g->height; y++) {
        const size_t end = next + g->rows[y].cells;
        for (size_t column = 0; column < g->rows[y].columns; column++)
            if (used[column])
                cells[count++] = next < end && g->columns[next] == column ? g->cells[next++]
                                                                          : (token){.kind = TOKEN_EMPTY};
        if (count != (y + 1) * width || g->rows[y].columns != g->rows[0].columns) return 0;
    }
    return width;
}

bool rows_board(const row_set *g, unsigned side, const stated_size *size, slide_board *board,
                unsigned long *line, slide_error *error) {
    token cells[MAX_TOKENS];
    size_t width = rows_width(g), y = 0;
    while (y < g->height && g->rows[y].cells == width) y++;
    if (y == g->height) {
        memcpy(cells, g->cells, g->count * sizeof *cells);
    } else if (!(width = fill_empty_cells(g, cells))) {
        const size_t usual = g->rows[g->height > 2 && g->rows[1].cells == g->rows[2].cells].cells;
        for (y = 0; g->rows[y].cells == usual;) y++;
        *line = g->rows[y].line;
        return fail_input(error, "row %zu has %zu tiles and another has %zu", y + 1, g->rows[y].cells, usual);
    }
    *line = g->rows[0].line;
    if (g->side_by_side && width % 2)
        return fail_input(error, "a start beside its goal needs rows of an even length, not %zu", width);
    const size_t columns = telling_cells(g, width);
    for (size_t i = 0; i < columns * g->height; i++) {
        cells[i] = cells[i / columns * width + side * columns + i % columns];
        cells[i].joint = i % columns ? JOINT_SPACE : JOINT_ROW;
    }
    size_t culprit = 0;
    if (board_from_tokens(cells, columns * g->height, size, board, &culprit, error)) return true;
    *line = g->rows[culprit / MAX(columns, 1)].line;
    return false;
}
