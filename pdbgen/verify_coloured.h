/* Recomputing every distance of a colouring's table. */
#pragma once

#include "pdb/store.h"

/* Gives the true histogram, and the number of entries that are wrong. */
bool recount_coloured(store_call *call, const table *t, uint64_t *histogram, uint64_t *wrong,
                      slide_error *error);
