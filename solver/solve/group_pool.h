/* The partitions that can be put together from the tables that are open.
 *
 * A table serves every mirror image of its group, so a few dozen tables give hundreds of groups, and those
 * fit together in far more ways than the presets that they were built for. */
#pragma once

#include "heuristic/kinds/additive_pdb.h"

enum { MAX_COVER_GROUPS = 8 };

/* Groups of the pool, by number, that cover every tile once. */
typedef struct {
    uint16_t count, groups[MAX_COVER_GROUPS];
} cover;

typedef struct {
    slide_size size;
    uint8_t home;
    size_t group_count, cover_count;
    uint32_t *cells; /* of each group. Only those that are in some cover are kept */
    pdb_group *groups;
    cover *covers;
} group_pool;

/* Lists the covers of at most `most_groups`. False if memory fails; free it either way. */
bool group_pool_init(group_pool *pool, const slide_store *store, slide_size size, unsigned home,
                     unsigned most_groups);
void group_pool_free(group_pool *pool);

/* The cover as a partition without a name, and its groups' entries. */
slide_partition cover_partition(const group_pool *pool, const cover *c,
                                const store_entry *entries[MAX_COVER_GROUPS]);
