/* The partitions that a store keeps by name, each as a drawing in NAME.WxH.BLANK.partition. */
#pragma once

#include "pdb/store.h"

/* Records the partition. One that had its name, board and blank stays, under a name made from its groups. */
bool catalog_keep(const slide_store *store, const slide_partition *partition, slide_error *error);

/* Fails, with a suggestion, if `spec` names no partition of any size. */
bool catalog_knows(const slide_store *store, const char *spec, slide_error *error);

/* Appends to a table's error the command that builds the partition's missing tables or, given one that is
 * `damaged`, that one afresh. */
void catalog_advise(const slide_store *store, const slide_partition *partition, const pattern *damaged,
                    slide_error *error);
