/* Scoring partitions by the nodes that IDA* would need with them on random boards.
 *
 * The boards are solved once, briefly. The sampler then counts, for any partition, the iteration that proves
 * each solution. Tables are built in a store of the scorer's own, which keeps them in memory. */
#pragma once

#include "search/thread_pool.h"
#include "solve/heuristic_set.h"

typedef struct {
    slide_board board;
    unsigned length; /* of the best solution found */
} scored_board;

typedef struct {
    double log_nodes;
    unsigned estimate;
} board_score;

typedef struct {
    const store_call *caller;
    slide_board goal;
    slide_solver_options options;
    slide_call_options call; /* which is cancelled when the caller is */
    slide_store *store;
    uint64_t table_budget; /* bytes, past which the store starts afresh */
    scored_board *boards;
    size_t board_count;
    scratch_cache scratch;
    thread_pool pool;
    worker worker;
} scorer;

/* The scorer must stay in place. */
void scorer_init(scorer *s, const store_call *caller, const slide_board *goal, bool no_reflect);
void scorer_free(scorer *s);

/* Draws and solves boards, with this partition, for about so long. */
bool scorer_draw_boards(scorer *s, const slide_partition *partition, double seconds, uint64_t *random,
                        slide_error *error);

/* Scores `count` boards from number `first`. */
bool scorer_run(scorer *s, const slide_partition *partition, size_t first, size_t count, board_score *scores,
                slide_error *error);
