/* Other ways to read a line's tokens, which are tried only where the plain way does not already give a board.
 */
#pragma once

#include "puzzle/text/tokens.h"

/* Unpacks a board of one digit a tile, drops tabs that only align, and sees rows in "1 2 3; 4 5 0". */
void respell(record *r);
