/* Checking that all ranks have the same copy of each table. */
#pragma once

#include "distributed/protocol.h"
#include "pdb/pattern.h"

typedef struct {
    pattern_text name;
    uint64_t fingerprint;
    unsigned rank; /* that first told of it */
} known_table;

/* Start it zeroed, and free `tables`. */
typedef struct {
    known_table *tables;
    size_t count;
} table_checksums;

/* Takes rank 0's word for the tables of its own store, and the list that `rank` sent. Fails if any differs
 * from what is known. */
bool checksums_compare(table_checksums *checksums, const slide_store *own, cursor *table_list, unsigned rank,
                       slide_error *error);
