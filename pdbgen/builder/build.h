/* Building one table in memory, packed or classic. */
#pragma once

#include "pdb/store.h"

/* The peak memory of each build. */
uint64_t build_table_bytes(const table *t);
uint64_t build_classic_bytes(const layout *l);

/* Gives `t`, whose pattern and layout are set, a sealed image. */
bool build_table(store_call *call, table *t, slide_error *error);

/* Gives `classic` the distances of t's pattern, from pages_alloc(classic_bytes()). */
bool build_classic(store_call *call, const table *t, classic_table *classic, slide_error *error);
