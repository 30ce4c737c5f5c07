/* One iteration of IDA*: a depth-first search of every node whose moves and estimate together are within a
 * bound. */
#pragma once

#include "search/ida/pruning/rules.h"
#include "search/ida/subtrees.h"
#include "search/kernel/plan.h"
#include "search/sampler.h"
#include "search/thread_pool.h"

enum {
    PATH_WORDS = 5,
    LANE_PATH_MOVES = PATH_WORDS * 31
}; /* the longest path that the lane engine can hold */

/* A first move. */
typedef struct {
    unsigned move, steps;
} opening;

/* The board's first moves, by direction and then by steps. Past the last, `steps` is 0. */
opening opening_at(const problem *p, unsigned index);

/* What an iteration is to search. */
typedef struct {
    pass_kind kind;
    unsigned bound;
    double expected;      /* nodes */
    const beam_cut *cuts; /* for a beam, by depth */
    double subtree_nodes; /* it is divided into subtrees of about this size, which the search records; 0 for
                             neither */
    opening opening;      /* for PASS_OPENING */
} iteration_request;

/* The solutions counted so far in a subtree that is not finished. */
typedef struct open_count {
    struct open_count *next;
    uint32_t subtree;
    solution_list found;
} open_count;

/* Part of a subtree that one thread has split off for another. Its bytes are the engine's own affair. */
typedef struct stolen_work {
    struct stolen_work *next;
    uint32_t subtree;
    size_t count;
    _Alignas(8) uint8_t bytes[];
} stolen_work;

typedef struct {
    task_group tasks;
    const search_root *root;
    pass_kind kind;
    unsigned bound;
    double expected; /* nodes */
    const beam_cut *cuts;
    opening opening;     /* that every path begins with; the subtrees start after it */
    solution_list found; /* the solution that ended a PASS_OPENING, under the pool's lock */
    unsigned most_steps;
    pruning pruning;
    bool in_lanes; /* else the plain engine searches it */
    lane_plan plan;
    size_t width; /* of a batch */
    subtrees subtrees;
    uint64_t node_cap; /* stop after about this many; 0 for no cap */

    _Atomic bool stop;
    _Atomic bool ended; /* stopped, or searched to the end */
    _Atomic uint64_t generated;
    _Atomic bool owner_idle; /* the thread that opened it waits for the others */

    /* Under the pool's lock. */
    uint32_t next_subtree, end_subtree;
    uint16_t
        *pending;  /* for each subtree, its tasks that have not ended; NULL if the search keeps no record */
    size_t active; /* tasks that threads or other processes hold */
    stolen_work *stolen;
    open_count *open_counts;
    pthread_cond_t changed; /* the owner waits here */
} iteration;

/* A node that is not pruned. */
typedef struct {
    position position;
    estimate estimate;
    uint32_t state; /* the automaton's, less the moves that the bound rules out */
    unsigned depth, heading;
    unsigned left; /* moves */
} tree_node;

/* Whether the lane engine can search from this root to this bound, as a beam needs. */
bool iteration_suits_lanes(const search_root *root, unsigned bound);

/* False if memory fails; free it either way. */
bool iteration_init(iteration *it, const search_root *root, iteration_request request);
/* Limits one that is not recorded to a run of the subtrees of this depth. */
bool iteration_restrict(iteration *it, unsigned depth, uint32_t first, uint32_t count);
void iteration_free(iteration *it);

/* Follows `moves` from the start, counting the nodes past the first `counted`. False if they are pruned. */
bool iteration_walk(const iteration *it, const uint8_t *moves, unsigned length, unsigned counted,
                    node_tally *tally, tree_node *node);
