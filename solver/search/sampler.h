/* Estimating an iteration of any size from a small sample of it (stratified sampling, after Knuth and Chen).
 *
 * The sampler searches level by level, but keeps only a few hundred nodes of each level. A node that is kept
 * with chance p stands for 1 / p times as many as it did, its *weight*, so the sums of weights are right on
 * average. They are also close, because the chance follows the size of the node's subtree, which grows about
 * 3 times for every 2 of mean slack. */
#pragma once

#include "search/root.h"
#include "search/thread_pool.h"

/* A beam without memory keeps a node if 256 * its sum of slacks, plus a random byte, reaches its depth's cut.
 */
typedef uint32_t beam_cut;

/* Some nodes drawn evenly from an iteration, with those on the way to them. Parents come before children. */
typedef struct {
    uint32_t parent;
    uint8_t move;
    uint16_t depth;
    uint16_t draws; /* how often it was drawn */
} drawn_node;

typedef struct {
    const search_root *root;
    unsigned bound; /* at most lanes_loosest_bound() */
    size_t size;    /* nodes kept in each level; the error falls with its square root */
    uint64_t seed;
    double enough; /* if not 0, it stops once it has counted this many nodes */
    bool unpruned; /* by the automaton */

    /* To sample a beam of this width instead, and get its cuts for the depths from 0 to the bound.
     * That is for single-tile moves. */
    double beam_width;
    beam_cut *cuts;

    size_t draws; /* how many of the expanded nodes to draw */
} sample_request;

typedef struct {
    double generated;
    /* In the worker's memory. The first is the root. */
    const drawn_node *drawn;
    size_t drawn_count;
} sample;

/* False if memory fails. Its own nodes are not added to the search's. */
bool sample_iteration(worker *w, const sample_request *request, sample *out);
