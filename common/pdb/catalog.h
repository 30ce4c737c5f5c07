/* The partitions that a store keeps by name, each as a drawing in NAME.WxH.BLANK.partition. */
#pragma once

#include "pdb/store.h"

/* Records the partition, and whether these options ask for its images. One that had its name, board and blank
 * stays, under a name made from its groups. */
bool catalog_keep(const store_call *call, const slide_partition *partition,
                  const slide_build_options *options, slide_error *error);
/* Whether the kept partition's images were asked for, and so are more than expanded copies. */
bool catalog_keeps_images(const slide_store *store, const slide_partition *partition);

/* As slide_store_list. The observer, which may be NULL, hears of records that are damaged. */
bool catalog_list(const slide_store *store, const observer *o, slide_partition **partitions, size_t *count,
                  slide_error *error);
/* Whether a file of the folder is a record by its name. */
int catalog_is_record(const struct dirent *entry);
