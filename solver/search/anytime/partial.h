/* Partial goals for the improver, whose methods send each tile to a cell of its own. */
#pragma once

#include "search/move_list.h"

enum { NO_COLOUR = SLIDE_MAX_CELLS };

/* The colour whose tiles are left to end where the others leave room: the blank's, or else one that fills a
 * third of the board. */
unsigned filler_colour(const problem *p);

/* The problem's start, with alike tiles renamed so that each has a near cell. It stays solvable. */
position match_tiles(const problem *p);

/* Drops the moves after the first board that meets the goal. */
void cut_at_goal(const problem *p, move_list *moves);
