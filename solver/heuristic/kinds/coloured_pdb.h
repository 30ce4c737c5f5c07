/* A coloured pattern database: the moves that a board needs if the tiles of each colour are alike. A node's
 * state is that distance. */
#pragma once

#include "heuristic/heuristic.h"
#include "pdb/coloured_table.h"
#include "pdb/store.h"

typedef struct {
    const slide_store *store;
    slide_partition partition;
    bool reflected;
    const store_entry *entry;
    uint8_t place[SLIDE_MAX_TABLE_CELLS];   /* each cell of the board as one of the table */
    uint8_t colours[SLIDE_MAX_TABLE_CELLS]; /* by tile */
    /* For lanes: the inverse of `place`, and what a tile adds to a syllable as each of its digits. */
    uint8_t cell_at[SLIDE_MAX_TABLE_CELLS], digits[MAX_SYLLABLE_TILES][SLIDE_MAX_TABLE_CELLS];
} coloured_pdb;

extern const heuristic_kind COLOURED_PDB;

/* `entry` has the colouring's open table. */
void coloured_pdb_init(coloured_pdb *pdb, const slide_store *store, const slide_partition *partition,
                       const store_entry *entry);

/* NULL for a component of another kind. */
static inline const coloured_pdb *coloured_pdb_of(const component *c) {
    return c->kind == &COLOURED_PDB ? c->tables : NULL;
}
