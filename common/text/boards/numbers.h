/* Lines of one or two numbers: a count, a size, a board as a column, or the top of a board two wide. */
#pragma once

#include "text/boards/source.h"

/* The line's only cell, or NULL. */
const token *lone_cell(const record *r);
/* Three or more lines of one number are a board. Fewer are a heading. */
finding numbers_read_column(reading *b, const record *r);
/* Takes a line of two numbers into the heading if they are the sides of what follows. */
bool numbers_read_sides(board_source *s, const record *r);
