/* Which tokens of a line are the tiles, when an id or results stand beside them. */
#pragma once

#include "puzzle/text/tokens.h"

enum { MAX_LAYOUTS = 64, SMALLEST_FLAT_LINE = 9 /* a shorter line may well be a row */ };

/* `cells` tokens from `first`, in rows of `width` if the line shows rows. */
typedef struct {
    size_t first, cells, width;
} reading;

/* For each number of tokens in a line and each reading, the lines that it makes a valid board. */
typedef struct {
    size_t count;
    struct {
        size_t tokens, first, cells;
        unsigned long lines;
        bool numbered; /* a number that could be a tile stands before the tiles */
    } layouts[MAX_LAYOUTS];
} column_votes;

/* Whether the tokens hold each tile once, with the blank as 0, a mark, or the number of cells. */
bool is_permutation(const token *tokens, size_t count);

/* Counts the line's valid readings, and returns whether it has one. `cells` is 0 if the size is unknown. */
bool columns_vote(column_votes *votes, const record *r, size_t cells);
/* The reading to take: a valid one, or the one in which the damage shows. Fails if two remain. */
bool columns_choose(const column_votes *votes, const record *r, size_t cells, reading *chosen,
                    slide_error *error);

/* Makes a board of a reading's tokens, or says what is wrong with them. `size` may be 0x0. */
bool board_from_tokens(const token *tokens, reading where, slide_size size, slide_board *board,
                       slide_error *error);
