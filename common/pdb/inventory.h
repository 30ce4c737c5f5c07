/* What is in a store's folder and who needs it. */
#pragma once

#include "pdb/store.h"

/* Pass both arrays to free(). */
typedef struct {
    slide_stored_table *tables; /* in order of name */
    size_t table_count;
    slide_partition *kept;
    size_t kept_count;
} inventory;

bool take_inventory(const slide_store *store, const observer *o, inventory *in, slide_error *error);
/* The group's table. NULL if the folder lacks it, or an earlier group has it too. */
slide_stored_table *inventory_table(const inventory *in, const slide_partition *partition, unsigned group);
