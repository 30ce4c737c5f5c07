/* Choosing, for one start, the partitions whose lazy maximum searches it fastest. */
#pragma once

#include "heuristic/kinds/coloured_pdb.h"
#include "search/root.h"
#include "search/thread_pool.h"
#include "solve/group_pool.h"

enum { MAX_CHOSEN = 16 };

typedef struct {
    unsigned count;
    union {
        additive_pdb pdbs[MAX_CHOSEN];
        coloured_pdb coloured[SLIDE_MAX_VIEWS]; /* that another rank has chosen */
    };
} pdb_selection;

/* The time that a node takes, in units of one look-up. */
double node_cost(const heuristic *h);

/* Whether the least careful choice among the open tables would cost no more than searching `budget` nodes. */
bool selection_is_affordable(const slide_store *store, slide_size size, double budget);

/* Chooses among the pool's covers, of which there must be one, for the iteration with this bound. It gives
 * `root` their heuristic, which points into `chosen`, and its estimate. It takes about as long as searching
 * `budget` nodes. */
bool select_pdbs(worker *w, const group_pool *pool, unsigned bound, double budget, search_root *root,
                 pdb_selection *chosen, slide_error *error);
