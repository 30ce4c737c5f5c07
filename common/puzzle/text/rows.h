/* Boards that are written as grids, a row to a line. */
#pragma once

#include "puzzle/text/columns.h"

/* The rows read so far. A spreadsheet leaves the blank's cell empty, so each row keeps count of the empty
 * cells beside it until the width is known. */
typedef struct {
    size_t cells, empty_before, empty_after;
} row_shape;

typedef struct {
    size_t height, count;
    token tokens[MAX_TOKENS];
    row_shape rows[SLIDE_MAX_CELLS];
} row_set;

/* The line's tokens, less the empty ones at its ends. */
reading row_of(const record *r);
/* Takes the tokens from `first` on, which skips a label. */
void rows_add(row_set *rows, const record *r, size_t first);
/* Moves the last row to the top. */
void rows_rotate(row_set *rows);
/* Whether the line is the next row: about as wide, with tiles that are new. If `strict`, all must be new. */
bool rows_continue(const row_set *rows, const record *r, bool strict);
bool rows_board(const row_set *rows, slide_size size, slide_board *board, slide_error *error);
