/* Beam search: level by level, it drops duplicates and keeps the nodes whose estimates have the lowest sum.
 * It proves nothing, but it often finds an optimal solution for a small part of the last iteration's cost. */
#pragma once

#include "search/kernel/plan.h"
#include "search/root.h"
#include "search/thread_pool.h"

typedef struct {
    const search_root *root;
    const lane_plan *plan;
    unsigned bound; /* lanes_suit() must allow it */
    size_t width;
    const _Atomic bool *stop; /* may be NULL */
} beam_request;

typedef enum {
    BEAM_FOUND, /* and given to the search */
    BEAM_MISSED,
    BEAM_EXHAUSTED, /* missed without ever being full, so a wider one would miss too */
    BEAM_STOPPED
} beam_outcome;

size_t beam_bytes_per_node(const lane_plan *plan, unsigned bound);
beam_outcome beam_search(worker *w, const beam_request *request);
