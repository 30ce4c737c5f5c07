/* The heuristics that are ready for one board size and goal: the one that was named, or the PDBs that `auto`
 * has taken up. */
#pragma once

#include "heuristic/kinds/additive_pdb.h"
#include "heuristic/names.h"
#include "open_or_build.h"

/* A choice among a set's PDBs: bit i stands for number i. The empty choice stands for its base. */
typedef uint32_t pdb_choice;

/* It only grows. One thread at a time adds to it, while any may read what is there. */
typedef struct {
    board_lines lines;
    heuristic base; /* all that was named; under `auto`, linear conflict */
    additive_pdb *pdbs[SLIDE_MAX_VIEWS];
    _Atomic unsigned pdb_count;
    _Atomic pdb_choice first; /* under `auto`, the partition that was taken first, with its reflection */
} heuristic_set;

/* Frees what it has made if it fails. */
bool heuristic_set_init(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                        const heuristic_names *names, const slide_board *goal, slide_error *error);
void heuristic_set_free(heuristic_set *set);

/* Adds the partition's PDB and, unless the options say otherwise, its reflection's. */
bool heuristic_set_add(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                       const slide_partition *partition, slide_error *error);
/* The number of the partition's PDB, or `pdb_count` if it has none. */
unsigned heuristic_set_find(const heuristic_set *set, const slide_partition *partition);

/* The maximum of the chosen PDBs, named after their partitions. Easy boards, best-first searches and
 * estimates use `first`. */
void heuristic_set_choose(const heuristic_set *set, pdb_choice choice, heuristic *h);
static inline pdb_choice all_pdbs(unsigned count) { return (pdb_choice)((UINT64_C(1) << count) - 1); }
