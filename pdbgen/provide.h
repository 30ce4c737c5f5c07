/* Getting a partition's tables ready for a search: opening those that exist and building the rest. */
#pragma once

#include "pdb/store.h"

typedef enum { PROVIDE_EXISTING, PROVIDE_BUILDING, PROVIDE_CLASSIC } provision;

/* What providing a partition would take. It is estimated without laying out any table. */
typedef struct {
    double open_seconds, build_seconds;
    uint64_t missing_bytes; /* of the tables that would have to be built */
    uint64_t build_memory;
} provision_cost;

provision_cost provide_cost(slide_store *store, const slide_partition *partition);

/* The bytes of all the packed tables that are open. */
uint64_t provided_bytes(slide_store *store);

/* Gives each group its entry, with the packed table open or, for PROVIDE_CLASSIC, the classic one. A packed
 * table that had to be built is kept in the folder if it can be, and otherwise lives in memory. */
bool provide(slide_store *store, const slide_partition *partition, provision how, const store_entry **entries,
             slide_error *error);
