/* What the name of a partition stands for: a preset, typed groups, a file, or one that a store keeps. */
#pragma once

#include "base/text.h"
#include "pdb/store.h"

typedef enum { LOOKUP_FOUND, LOOKUP_UNKNOWN, LOOKUP_FAILED } lookup_outcome;

/* As slide_partition_find. For an unknown name it offers the known ones to `meant`, and leaves `error` alone.
 */
lookup_outcome partition_lookup(const slide_store *store, const char *spec, slide_size size,
                                const slide_goal *goal, slide_partition *partition, suggestion *meant,
                                slide_error *error);
/* The same, asking only whether it names a partition of some size. One that needs a size is left zeroed. */
lookup_outcome partition_lookup_any(const slide_store *store, const char *spec, slide_partition *partition,
                                    suggestion *meant, slide_error *error);

/* Fails if a partition cannot be kept under this name, or if it stands for another. */
bool partition_name_check(const char *name, slide_error *error);
#define fail_name_taken(error, name)                                                                         \
    fail_input(error, "the name %s already has a meaning; choose another", name)

/* Records in a table's error how to build the partition's missing tables or, given one that is `damaged`,
 * that one afresh. */
void set_remedy(const slide_store *store, const slide_partition *partition, const pattern *damaged,
                slide_error *error);
/* Says that this table of the partition is wrong, with that remedy. */
void blame_table(const slide_store *store, const slide_partition *partition, const pattern *wrong,
                 slide_error *error);
