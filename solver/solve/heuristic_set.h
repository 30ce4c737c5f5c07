/* The heuristics that are ready for one board size, goal and set of rules: the one that was named, or those
 * that `auto` uses for easy boards. */
#pragma once

#include "heuristic/kinds/additive_pdb.h"
#include "heuristic/kinds/coloured_pdb.h"
#include "heuristic/names.h"
#include "open_or_build.h"

enum { MAX_TIERS = 8 };

/* Under `auto`, a *tier* is a heuristic with tables. The usual rules have one: the partition that was taken
 * first, with its reflection. Other rules get one for each colouring, which is the maximum of that and those
 * before it. */
typedef struct {
    board_lines lines;
    rules rules;
    heuristic base; /* all that was named; under `auto`, the best without tables */
    heuristic tiers[MAX_TIERS];
    _Atomic unsigned tier_count; /* any thread may read so many */
    additive_pdb *pdbs;
    coloured_pdb *coloured;
    unsigned pdb_count, coloured_count;
} heuristic_set;

/* Frees what it has made if it fails. */
bool heuristic_set_init(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                        const heuristic_names *names, const problem *p, slide_error *error);
void heuristic_set_free(heuristic_set *set);

/* Adds a tier. */
bool heuristic_set_take(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                        const slide_partition *partition, slide_error *error);
/* Makes `h` what a tier is before its tables are added, of which that is the first. */
void heuristic_set_begin_tier(const heuristic_set *set, const slide_partition *first, heuristic *h);

/* What serves easy boards, best-first searches and estimates. */
static inline const heuristic *heuristic_set_usual(const heuristic_set *set) {
    const unsigned count = set->tier_count;
    return count ? &set->tiers[count - 1] : &set->base;
}

/* The colouring's images that are admissible under the set's rules. Returns their number. */
unsigned serving_images(const heuristic_set *set, const slide_partition *colouring,
                        slide_partition images[SYMMETRIES]);

/* Where the options let tables come from. */
table_source table_source_of(const slide_solver_options *options);
/* Makes pdbs[count] the partition's PDB, to follow those before it. */
bool pdb_open(store_call *tables, table_source source, const slide_partition *partition, additive_pdb *pdbs,
              unsigned count, slide_error *error);
bool coloured_pdb_open(store_call *tables, const slide_solver_options *options,
                       const slide_partition *colouring, coloured_pdb *pdb, slide_error *error);
