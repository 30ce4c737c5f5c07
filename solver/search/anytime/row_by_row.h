/* Solving as a person does, a row or column at a time. It cannot fail and takes milliseconds, but its
 * solutions are about two and a half times as long as they need be. */
#pragma once

#include "search/move_list.h"

/* Gives an empty list the moves that solve the problem. */
void solve_row_by_row(const problem *p, move_list *moves);
