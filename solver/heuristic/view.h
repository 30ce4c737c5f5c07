/* A view is one additive sum over the tiles: a partition, or its reflection, with its tables. */
#pragma once

#include "heuristic/position.h"
#include "pdb/store.h"

enum { GROUPS_PER_BANK = 8, MAX_BANKS = 4 };

typedef struct {
    const store_entry *entry; /* NULL for tiles that add their Manhattan distance */
    projection projection;
} view_group;

typedef struct {
    const slide_store *store;
    slide_partition partition;
    bool reflected, classic;
    unsigned group_count; /* the partition's, then runs of its uncovered tiles */
    unsigned largest;     /* the most tiles in a group that has a table */
    view_group groups[SLIDE_MAX_GROUPS];
    /* By group, what a kernel needs of its table. A group without one points at zeros. */
    const uint64_t *sets[SLIDE_MAX_GROUPS];
    const uint8_t *rows[SLIDE_MAX_GROUPS];
    size_t row_bytes[SLIDE_MAX_GROUPS];
    /* By tile: its group; the parity of that group's goal places; the group's bit in each bank. */
    uint8_t group_of[SLIDE_MAX_TABLE_CELLS], goal_parity[SLIDE_MAX_TABLE_CELLS];
    uint8_t flags[MAX_BANKS][SLIDE_MAX_TABLE_CELLS];
    uint8_t places[GROUPS_PER_BANK * SLIDE_MAX_TABLE_CELLS]; /* the first groups' projections, end to end */
} view;

/* `entries` has the open table of each group of the partition. */
void view_init(view *v, const slide_store *store, const slide_partition *partition,
               const store_entry *const *entries, bool classic);

/* The partition's mirror image through the blank's goal cell. False if it has none but itself. */
bool view_reflection(const slide_partition *partition, slide_partition *reflection);

static inline void group_places(const view_group *group, const position *p,
                                uint8_t places[SLIDE_MAX_GROUP_TILES]) {
    for (unsigned i = 0; i < group->projection.tile_count; i++)
        places[i] = group->projection.place[p->where[group->projection.tiles[i]]];
}

static inline state_index group_index(const view_group *group, const position *p) {
    uint8_t places[SLIDE_MAX_GROUP_TILES] = {0};
    group_places(group, p, places);
    return layout_index(group->entry->table.layout, places, group->projection.place[position_blank(p)]);
}
