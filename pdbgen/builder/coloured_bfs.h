/* Building a colouring's table. */
#pragma once

#include "pdb/store.h"

/* The peak memory. */
uint64_t build_coloured_bytes(const table *t);
/* As build_table. */
bool build_coloured(store_call *call, table *t, slide_error *error);
