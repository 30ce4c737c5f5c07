/* Goals under other rules, for boards and targets that have been checked. */
#pragma once

#include "puzzle/geometry.h"

#include <slide/rules.h>

bool rules_check(const slide_rules *rules, slide_error *error);

/* A board that meets the target and that `board` can reach. False if there is none. */
bool target_reachable_board(const slide_target *target, const slide_board *board, slide_board *goal);
