/* Which tokens of a line are the tiles, when an id or results stand beside them. */
#include "puzzle/text/columns.h"

#include "base/error.h"
#include "puzzle/geometry.h"

#include <sys/param.h>

enum { MAX_READINGS = 16 };

bool is_permutation(const token *tokens, size_t count) {
    if (count < 4 || count > SLIDE_MAX_CELLS) return false;
    bool seen[SLIDE_MAX_CELLS] = {false};
    for (size_t i = 0; i < count; i++) {
        if (tokens[i].kind == TOKEN_WORD || tokens[i].value > count || seen[tokens[i].value % count])
            return false;
        seen[tokens[i].value % count] = true;
    }
    return true;
}

static size_t square_root(size_t n) {
    size_t root = 0;
    while ((root + 1) * (root + 1) <= n) root++;
    return root;
}

static bool has_shape(size_t cells) {
    for (size_t width = 2; width * width <= cells; width++)
        if (cells % width == 0) return true;
    return false;
}

static bool has_row_break(const token *tokens, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (tokens[i].starts_row) return true;
    return false;
}

/* The rows between slashes or brackets. The first and last may carry an id and results. */
static bool read_rows(const record *r, reading *rows, slide_error *error) {
    size_t first_break = 0, last_break = 0, width = 0, height = 1;
    for (size_t i = 1; i < r->count; i++) {
        if (!r->tokens[i].starts_row) continue;
        if (width && i - last_break != width)
            return fail_input(error, "row %zu has %zu tiles and row 2 has %zu", height, i - last_break,
                              width);
        if (height++ == 1)
            first_break = i;
        else
            width = i - last_break;
        last_break = i;
    }
    size_t before = 0, after = 0;
    while (before < first_break && r->tokens[first_break - 1 - before].kind != TOKEN_WORD) before++;
    while (last_break + after < r->count && r->tokens[last_break + after].kind != TOKEN_WORD) after++;
    if (!width) width = before == after + 1 && after == 2 ? before : MIN(before, after);
    if (before > width && after > width && height == 2) width = before;
    if (first_break < width || r->count - last_break < width)
        return fail_input(error, "the %s row has %zu tiles and the others have %zu",
                          first_break < width ? "first" : "last",
                          first_break < width ? first_break : r->count - last_break, width);
    *rows = (reading){first_break - width, width * height, width};
    /* With two rows, an id and a result make them look one wider. */
    if (height == 2 && width > 3 && !is_permutation(r->tokens + rows->first, rows->cells) &&
        is_permutation(r->tokens + rows->first + 1, rows->cells - 2) &&
        r->tokens[r->count - 1].value > rows->cells)
        *rows = (reading){rows->first + 1, rows->cells - 2, width - 1};
    return true;
}

/* The tokens that could be tiles of a board that fills the line. */
static size_t tile_like(const record *r) {
    size_t count = 0;
    for (size_t i = 0; i < r->count; i++)
        count += r->tokens[i].kind != TOKEN_WORD && r->tokens[i].kind != TOKEN_EMPTY &&
                 r->tokens[i].value <= r->count + 1;
    return count;
}

/* Without a size, the largest square that the line can hold; an empty cell may be its blank. */
static size_t likely_cells(const record *r, size_t cells) {
    if (cells) return cells;
    const size_t side = square_root(MIN(tile_like(r) + 1, r->count));
    return side * side;
}

static size_t valid_readings(const record *r, size_t given_cells, reading *out) {
    slide_error unused;
    if (has_row_break(r->tokens, r->count) && read_rows(r, out, &unused) &&
        is_permutation(r->tokens + out->first, out->cells))
        return 1;
    const size_t cells = likely_cells(r, given_cells), tiles = tile_like(r);
    size_t count = 0;
    reading run = {0};
    run.cells = longest_run(r, &run.first);
    if (run.cells != cells && run.cells + 1 != cells && has_shape(run.cells) &&
        is_permutation(r->tokens + run.first, run.cells) && !has_row_break(r->tokens + run.first, run.cells))
        out[count++] = run;
    /* So many more small numbers than that are a larger board that is damaged. */
    if (!given_cells && tiles > cells + (cells == 4 ? 0 : (cells - 1) / 2)) return count;
    for (size_t first = 0; first + cells <= r->count && count < MAX_READINGS; first++) {
        const token *t = r->tokens + first;
        if (!is_permutation(t, cells) || has_row_break(t, cells)) continue;
        out[count++] = (reading){first, cells, 0};
        if (first && t[0].starts_list && !t[1].starts_list) return out[0] = out[count - 1], 1;
    }
    return count;
}

static size_t layout_of(const column_votes *votes, size_t tokens, reading where) {
    size_t i = 0;
    while (i < votes->count &&
           (votes->layouts[i].tokens != tokens || votes->layouts[i].first != where.first ||
            votes->layouts[i].cells != where.cells))
        i++;
    return i;
}

static unsigned long lines_for(const column_votes *votes, size_t tokens, reading where) {
    const size_t i = layout_of(votes, tokens, where);
    return i < votes->count ? votes->layouts[i].lines : 0;
}

bool columns_vote(column_votes *votes, const record *r, size_t cells) {
    reading readings[MAX_READINGS];
    const size_t count = valid_readings(r, cells, readings);
    for (const reading *where = readings; votes && where < readings + count; where++) {
        const size_t i = layout_of(votes, r->count, *where);
        if (i == MAX_LAYOUTS || where->width) continue;
        votes->count = MAX(votes->count, i + 1);
        votes->layouts[i].tokens = r->count;
        votes->layouts[i].first = where->first;
        votes->layouts[i].cells = where->cells;
        votes->layouts[i].numbered |= where->first && r->tokens[where->first - 1].kind == TOKEN_NUMBER;
        votes->layouts[i].lines++;
    }
    return count;
}

/* Where the tiles of a line that is no valid board were most likely meant to be. */
static reading damaged_reading(const record *r, size_t cells) {
    reading where = {0, r->count, 0};
    while (where.cells && r->tokens[where.first].kind >= TOKEN_EMPTY) where.first++, where.cells--;
    while (where.cells && r->tokens[where.first + where.cells - 1].kind >= TOKEN_EMPTY) where.cells--;
    cells = likely_cells(r, cells);
    while (where.cells > cells && r->tokens[where.first + where.cells - 1].value > cells + 1) where.cells--;
    return where;
}

/* Fails if the line is shorter than most, and is valid only by luck: its id may stand in for a tile that it
 * lost. */
static bool check_length(const column_votes *votes, const record *r, reading where, slide_error *error) {
    for (size_t i = 0; i < votes->count && !r->is_object; i++)
        if (votes->layouts[i].numbered && votes->layouts[i].cells == where.cells &&
            votes->layouts[i].first > where.first && votes->layouts[i].tokens == r->count + 1 &&
            votes->layouts[i].lines > lines_for(votes, r->count, where) && !where.first &&
            r->tokens[0].kind == TOKEN_NUMBER)
            return fail_input(error,
                              "this line has %zu columns and most have %zu, so a tile or the id is missing",
                              r->count, votes->layouts[i].tokens);
    /* The start of a larger board that was cut short can look like a smaller one with results. */
    for (size_t i = 0; i < votes->count && !r->is_object && !where.width; i++)
        if (votes->layouts[i].cells > where.cells && votes->layouts[i].tokens > r->count &&
            tile_like(r) > where.cells + votes->layouts[i].first &&
            votes->layouts[i].lines >= lines_for(votes, r->count, where))
            return fail_input(error, "this line has %zu columns and others have %zu, so tiles are missing",
                              r->count, votes->layouts[i].tokens);
    return true;
}

bool columns_choose(const column_votes *votes, const record *r, size_t cells, reading *chosen,
                    slide_error *error) {
    reading readings[MAX_READINGS];
    const size_t count = valid_readings(r, cells, readings);
    if (count ? readings[0].width : has_row_break(r->tokens, r->count)) return read_rows(r, chosen, error);
    *chosen = count ? readings[0] : damaged_reading(r, cells);
    unsigned long most = count ? lines_for(votes, r->count, *chosen) : 0;
    const reading *rival = NULL;
    for (size_t i = 1; i < count; i++) {
        const unsigned long lines = lines_for(votes, r->count, readings[i]);
        if (lines == most && readings[i].cells == chosen->cells) rival = &readings[i];
        if (lines <= most) continue;
        *chosen = readings[i];
        most = lines;
        rival = NULL;
    }
    /* A reading that suits more lines of this length holds for this one too, and shows its damage. */
    for (size_t i = 0; i < votes->count; i++)
        if (votes->layouts[i].tokens == r->count && votes->layouts[i].lines > most &&
            (!count || votes->layouts[i].cells == chosen->cells)) {
            *chosen = (reading){votes->layouts[i].first, votes->layouts[i].cells, 0};
            most = votes->layouts[i].lines;
            rival = NULL;
        }
    if (rival)
        return fail_input(error, "the tiles could be columns %zu-%zu or %zu-%zu; say which with --columns",
                          chosen->first + 1, chosen->first + chosen->cells, rival->first + 1,
                          rival->first + rival->cells);
    return check_length(votes, r, *chosen, error);
}

static bool shape_of(const token *tokens, reading where, slide_size given, slide_size *size,
                     slide_error *error) {
    const size_t side = square_root(where.cells);
    if (where.cells > SLIDE_MAX_CELLS)
        return fail_input(error, "%zu tiles are past the limit of %d cells", where.cells, SLIDE_MAX_CELLS);
    if (where.width) {
        if (!size_check(where.width, where.cells / where.width, size, error)) return false;
        return !given.width || size_equal(*size, given) ||
               fail_input(error, "the rows make a %ux%u board, not %ux%u", size->width, size->height,
                          given.width, given.height);
    }
    *size = given;
    if (given.width)
        return where.cells == slide_cells(given) ||
               fail_input(error, "%zu tiles, but a %ux%u board has %u", where.cells, given.width,
                          given.height, slide_cells(given));
    if (side > 1 && side * side == where.cells) return size_check(side, side, size, error);
    if (has_shape(where.cells) && is_permutation(tokens, where.cells))
        return fail_input(error, "the shape of these %zu tiles is unknown; name it with --size", where.cells);
    if (where.cells < 4) return fail_input(error, "too few tiles for a board");
    const size_t nearest = MAX(2, side + (where.cells - side * side > side));
    return fail_input(error,
                      "%zu tiles, but a %zux%zu board has %zu (for another shape, name --size; for extra "
                      "columns, --columns)",
                      where.cells, nearest, nearest, nearest * nearest);
}

bool board_from_tokens(const token *tokens, reading where, slide_size size, slide_board *board,
                       slide_error *error) {
    tokens += where.first;
    *board = (slide_board){0};
    bool has_zero = false;
    for (size_t i = 0; i < where.cells; i++) {
        if (tokens[i].kind == TOKEN_WORD)
            return fail_input(error, "'%.*s' is not a tile", (int)MIN(tokens[i].length, 40), tokens[i].text);
        has_zero |= !tokens[i].value;
    }
    if (!shape_of(tokens, where, size, &board->size, error)) return false;
    for (size_t i = 0; i < where.cells; i++) {
        if (tokens[i].value + (uint64_t)has_zero > where.cells)
            return fail_input(error, "a %ux%u board has no tile %u", board->size.width, board->size.height,
                              tokens[i].value);
        board->tiles[i] = (uint8_t)(tokens[i].value % where.cells);
    }
    return slide_board_check(board, error);
}
