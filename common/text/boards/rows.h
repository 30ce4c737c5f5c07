/* The rows of a grid, as they are gathered line by line. */
#pragma once

#include "text/records/record.h"

enum { ROW_WORD_BYTES = 40 };

/* The cells that are not empty. A spreadsheet leaves the blank's cell empty, so each keeps its column until
 * all rows are known. */
typedef struct {
    bool side_by_side; /* each row holds one of the start and one of the goal */
    size_t height, count;
    struct {
        size_t cells, columns;
        unsigned long line;
    } rows[SLIDE_MAX_CELLS];
    token cells[MAX_TOKENS];
    uint16_t columns[MAX_TOKENS];
    char words[MAX_TOKENS][ROW_WORD_BYTES]; /* the cells' text, since that of their lines does not last */
    bool seen[SLIDE_MAX_CELLS + 1];
} row_set;

/* How a line compares with the rows so far. */
typedef struct {
    size_t cells;
    size_t fresh, stale; /* tiles that the grid lacks or words, and tiles that it has */
} row_fit;

void rows_start(row_set *g, bool side_by_side);
/* Takes the tokens from `first` on. False if the grid is full. */
bool rows_add(row_set *g, const record *r, size_t first);
row_fit rows_fit(const row_set *g, const record *r);
/* The cells of the widest row, without an empty blank. */
size_t rows_width(const row_set *g);

/* Drops a first row of nothing but short words, such as A B C, if the rest is square. Returns whether it did.
 */
bool rows_drop_header(row_set *g);

/* The board, or of two side by side the left (0) or right (1) one. On failure, `line` is that of the fault.
 */
bool rows_board(const row_set *g, unsigned side, const stated_size *size, slide_board *board,
                unsigned long *line, slide_error *error);
