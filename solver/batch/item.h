/* One board of a stream, from when it is read until it is reported. The pool's lock guards it. */
#pragma once

#include "solve/solve_board.h"

typedef enum { ITEM_QUEUED, ITEM_RUNNING, ITEM_LENT, ITEM_DONE, ITEM_DROPPED } item_stage;

typedef struct batch_item {
    item_stage stage;
    uint64_t number; /* from 0 */
    slide_entry entry;
    search_state state; /* the search has it while there is one */
    search *search;
    bool unsuited; /* invalid only for this run's heuristic, so its record stays as it was */
    struct batch_item *next_returned;
} batch_item;

/* Solves it on this thread, letting go of the lock meanwhile. `abandoned` stops it. */
bool item_solve(batch_item *item, solver_call *call, worker *w, const _Atomic bool *abandoned,
                slide_error *error);
/* Lets `use` read its state, wherever that is. */
void item_inspect(batch_item *item, void (*use)(void *context, const search_state *state), void *context);
