/* A board as a grid, a row to a line: where it starts and where it ends. */
#pragma once

#include "text/boards/source.h"

/* Makes the line the first of the source's rows, and returns whether the next line goes on with it. */
bool grid_starts(reading *b, const record *r);
/* Reads the other rows. `adjoins_last` is whether nothing parts the grid from the board above. */
bool grid_read(reading *b, bool adjoins_last);
