/* Which tokens of a line are the tiles, when an id, results or more boards stand beside them. */
#pragma once

#include "text/tokens/tiles.h"

enum { MAX_LAYOUTS = 64, SMALLEST_FLAT_LINE = 9 /* a shorter line may well be a row */ };

/* A place for the tiles in lines of so many tokens, and how many such lines it makes valid boards. */
typedef struct {
    size_t tokens;
    span tiles;
    unsigned long lines;
    bool number_before, number_after; /* that could be taken for a tile */
} column_layout;

typedef struct {
    size_t count;
    column_layout layouts[MAX_LAYOUTS];
} column_votes;

/* `cells` is 0 where the size is unknown. */

/* Counts the ways in which the line is a valid board. With `votes`, it adds them there. */
size_t columns_vote(column_votes *votes, const token_line *line, size_t cells);

typedef enum { COLUMNS_CHOSEN, COLUMNS_TIED, COLUMNS_REFUSED } column_choice;

/* Gives the tiles: a valid board, or the span in which the damage shows. Otherwise `error` says why not. */
column_choice columns_choose(const column_votes *votes, const token_line *line, size_t cells, span *tiles,
                             slide_error *error);

/* Where the line's second board starts, or the words before that; 0 if it has only one. */
size_t columns_second_board(const token_line *line);
