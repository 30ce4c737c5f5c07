/* The heuristics that are ready for one board size and goal: the one that was named, or those that `auto`
 * uses for easy boards. */
#pragma once

#include "heuristic/kinds/additive_pdb.h"
#include "heuristic/names.h"
#include "open_or_build.h"

typedef struct {
    board_lines lines;
    heuristic base;         /* all that was named; under `auto`, linear conflict */
    heuristic first;        /* under `auto`, the partition that was taken first, with its reflection, */
    _Atomic bool has_first; /* which any thread may read once this is set */
    additive_pdb *pdbs;     /* of either */
    unsigned pdb_count;
} heuristic_set;

/* Frees what it has made if it fails. */
bool heuristic_set_init(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                        const heuristic_names *names, const slide_board *goal, slide_error *error);
void heuristic_set_free(heuristic_set *set);

/* Sets `first`. */
bool heuristic_set_take_first(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                              const slide_partition *partition, slide_error *error);

/* What serves easy boards, best-first searches and estimates. */
static inline const heuristic *heuristic_set_usual(const heuristic_set *set) {
    return set->has_first ? &set->first : &set->base;
}

/* Where the options let tables come from. */
table_source table_source_of(const slide_solver_options *options);
/* Makes pdbs[count] the partition's PDB, to follow those before it. */
bool pdb_open(store_call *tables, table_source source, const slide_partition *partition, additive_pdb *pdbs,
              unsigned count, slide_error *error);
