/* When the heuristic `auto` takes up another partition.
 *
 * It starts with linear conflict. It opens a table that exists once the search is about to cost a good part
 * of what opening does, and builds one when the search has cost as much as the build will, or for a further
 * one twice that.
 *
 * Under other rules its candidates are colourings, and each that it takes makes a new tier for all boards. */
#pragma once

#include "solve/heuristic_set.h"

enum { MAX_CANDIDATES = 128 };

/* Core-seconds of search since the last call, and in the step to come. */
typedef struct {
    double spent, expected;
    bool hard;       /* whether more partitions could help this search */
    double deadline; /* if not 0, the machine_seconds() by which the tables must be ready */
} effort;

typedef struct {
    slide_partition partition;
    bool settled;     /* its tables are open, or cannot be had */
    size_t costed_at; /* `taken` + 1, when its cost was worked out */
    opening_cost cost;
    bool unranked;          /* and so perhaps weak: it comes first only if no ranked preset can */
    uint64_t refused_limit; /* the memory limit under which it last did not fit, */
    double retry_at;        /* and when to look again under that limit */
} candidate;

typedef struct {
    candidate candidates[MAX_CANDIDATES]; /* best first */
    size_t count, taken;
    _Atomic bool complete; /* it will add no further tier */
    double credit;         /* core-seconds of search that no table has yet been set against */
} auto_plan;

/* For one that is zeroed. */
void auto_plan_init(auto_plan *plan, const slide_store *store, const heuristic_set *set);

/* NULL if the partition is none. Any thread may ask. */
const candidate *auto_candidate(const auto_plan *plan, const slide_partition *partition);
/* The name of a candidate that is this partition or a mirror image of it, or NULL. */
const char *auto_name_of(const auto_plan *plan, const slide_partition *partition);

/* Whether auto_grow could do anything. Any thread may ask. */
bool auto_may_grow(const auto_plan *plan, const heuristic_set *set, effort e);
/* Opens the tables that this effort pays for. The first partition goes into the set; hard boards choose among
 * all that are open. */
bool auto_grow(auto_plan *plan, heuristic_set *set, store_call *tables, const slide_solver_options *options,
               effort e, slide_error *error);
