/* The last check of a result, on the board as it was given and with none of the search's code. */
#pragma once

#include <slide/solve.h>

/* Fails unless every solution leads to the goal, and none is shorter than the proven bound. */
bool replay_result(const slide_entry *entry, const slide_result *result, slide_error *error);
