/* An additive pattern database (Korf and Felner): the sum, over the groups of one partition, of the moves
 * that each group's own tiles need. A node's state is the value of each group. */
#pragma once

#include "base/bytes.h"
#include "heuristic/heuristic.h"
#include "pdb/store.h"

/* In lanes a group's value takes one bit, so a plane, or *bank*, holds eight groups. */
enum { GROUPS_PER_BANK = 8, MAX_BANKS = 4 };

typedef struct {
    const store_entry *entry; /* NULL for tiles that add their Manhattan distance */
    projection projection;
} pdb_group;

typedef struct {
    const slide_store *store;
    slide_partition partition;
    bool reflected, classic;
    unsigned group_count; /* the partition's, then runs of its uncovered tiles */
    unsigned largest;     /* the most tiles in a group that has a table */
    uint32_t shared;      /* bit g is set if an earlier PDB of the heuristic has group g */
    pdb_group groups[SLIDE_MAX_GROUPS];
    /* By group, what lanes need of its table. A group without one points at zeros. */
    const uint64_t *sets[SLIDE_MAX_GROUPS];
    const uint8_t *rows[SLIDE_MAX_GROUPS];
    size_t row_bytes[SLIDE_MAX_GROUPS];
    /* By tile: its group; the parity of that group's goal places; the group's bit in each bank. */
    uint8_t group_of[SLIDE_MAX_TABLE_CELLS], goal_parity[SLIDE_MAX_TABLE_CELLS];
    uint8_t flags[MAX_BANKS][SLIDE_MAX_TABLE_CELLS];
    uint8_t places[GROUPS_PER_BANK * SLIDE_MAX_TABLE_CELLS]; /* the first groups' projections, end to end */
    /* Lanes look a group up once, in the first PDB of the heuristic that has it. */
    uint8_t first_holder[SLIDE_MAX_GROUPS];   /* by shared group, that PDB's number */
    uint8_t is_shared[SLIDE_MAX_TABLE_CELLS]; /* by tile, 255 or 0 */
} additive_pdb;

extern const heuristic_kind ADDITIVE_PDB;

/* `entries` has the open table of each group of the partition. */
void additive_pdb_init(additive_pdb *pdb, const slide_store *store, const slide_partition *partition,
                       const store_entry *const *entries, bool classic);
/* For a PDB that will follow these, and only these, in a heuristic. */
void additive_pdb_follow(additive_pdb *pdb, const additive_pdb *earlier, unsigned count);
/* The groups that it looks up itself. */
static inline unsigned own_groups(const additive_pdb *pdb) {
    return pdb->partition.group_count - bit_count(pdb->shared);
}
component additive_pdb_component(const additive_pdb *pdb);

/* NULL for a component of another kind. */
static inline const additive_pdb *pdb_of(const component *c) {
    return c->kind == &ADDITIVE_PDB ? c->tables : NULL;
}

/* `where` has each tile's cell. */
static inline void group_places(const pdb_group *group, const uint8_t *where,
                                uint8_t places[SLIDE_MAX_GROUP_TILES]) {
    for (unsigned i = 0; i < group->projection.tile_count; i++)
        places[i] = group->projection.place[where[group->projection.tiles[i]]];
}

static inline state_index group_index_at(const pdb_group *group, const uint8_t *where, unsigned blank) {
    uint8_t places[SLIDE_MAX_GROUP_TILES] = {0};
    group_places(group, where, places);
    return layout_index(group->entry->table.layout, places, group->projection.place[blank]);
}

static inline state_index group_index(const pdb_group *group, const position *p) {
    return group_index_at(group, p->where, position_blank(p));
}

/* The group's value, by a walk down its one-bit table; NO_ESTIMATE if that is wrong. */
unsigned group_distance(const pdb_group *group, const position *p);
