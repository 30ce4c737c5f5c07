/* A board on one line. */
#pragma once

#include "text/boards/source.h"

/* Reads the line's first board, and leaves any others as the source's `rest`. */
bool flat_read(reading *b, record *r, slide_board *board);
