/* Lines that are about the boards: titles, and headers that name columns. */
#pragma once

#include "puzzle/text/tokens.h"

/* The fields that a header calls id, board, size and goal, from 1; 0 for one that it lacks. */
typedef struct {
    size_t fields, id, board, size, goal;
} named_columns;

/* A title has at least as many words as numbers or, above the first board, any words and under four numbers.
 */
bool is_title(const record *r, bool above_boards);
/* A header that calls its tile columns 0, 1, 2, ... */
bool is_numbered_header(const record *r);
/* A header that calls them p0, p1, p2 or the like, and has them in another order. */
bool is_shuffled_header(const record *r);
/* "Goal:" on a line of its own. */
bool is_goal_title(const record *r);
bool mentions(const record *r, const char *word);

/* Changes `columns` only if the line has several fields and one of them names the board. */
void header_read(const record *r, named_columns *columns);
/* Makes a line that has the header's fields into an object. */
void header_apply(const named_columns *columns, record *r);

/* Copies the text of tokens `first` to `last`. */
void copy_tokens(const record *r, size_t first, size_t last, char *to, size_t bytes);
