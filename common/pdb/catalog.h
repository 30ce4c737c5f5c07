/* The partitions that a store keeps by name, each as a drawing in NAME.WxH.BLANK.partition. */
#pragma once

#include "pdb/store.h"

/* Records the partition. One that had its name, board and blank stays, under a name made from its groups. */
bool catalog_keep(const store_call *call, const slide_partition *partition, slide_error *error);
