/* Choosing, for one board, the views whose lazy maximum searches it fastest. */
#pragma once

#include "arsenal.h"

/* Measures views on an iteration with the given `bound`, which is already proven to hold no solution. `views`
 * holds the current choice and gets the new one. Sets `gain` to the factor by which that multiplies nodes. */
bool choose_views(const slide_solver *solver, worker *w, attempt *a, const armament *arms, unsigned bound,
                  uint32_t *views, double *gain, slide_error *error);
