/* Getting a partition's tables ready for a search: opening those that exist and building the rest. */
#pragma once

#include "pdb/store.h"

typedef enum { TABLES_EXISTING, TABLES_BUILT_IF_MISSING, TABLES_CLASSIC } table_source;

/* What getting a partition's tables would take. It is estimated without laying out any table. */
typedef struct {
    double open_seconds, build_seconds;
    uint64_t missing_bytes; /* of the tables that would have to be built */
    uint64_t build_memory;
} opening_cost;

opening_cost tables_cost(const slide_store *store, const slide_partition *partition);
/* By the clock, on the call's threads, with a margin. */
double tables_seconds(const store_call *call, const opening_cost *cost);

bool tables_are_open(const slide_store *store, const slide_partition *partition);
/* The bytes of all the packed tables that are open. */
uint64_t open_table_bytes(const slide_store *store);

/* Gives each group its entry, with the packed table open or, for TABLES_CLASSIC, the classic one. A packed
 * table that had to be built is written to the folder if it can be, and otherwise lives in memory. */
bool open_or_build(store_call *call, const slide_partition *partition, table_source source,
                   const store_entry **entries, slide_error *error);
