/* The last check of a result, on the board as it was given and with none of the search's code. */
#pragma once

#include <slide/solve.h>

/* Fails unless every solution leads to the goal in as many moves as the result says, and none is shorter than
 * the proven bound. */
bool replay_result(const slide_entry *entry, const slide_rules *given, const slide_result *result,
                   slide_error *error);
