/* One iteration of IDA*, and the tasks into which threads divide it. */
#pragma once

#include "search/attempt.h"
#include "search/kernels/kernel.h"
#include "search/pruning/automaton.h"
#include "search/units.h"

typedef enum {
    ITERATION_PROVE,    /* ends at the first solution, and keeps the attempt's ledger */
    ITERATION_PARCEL,   /* some units of that, for another process */
    ITERATION_MEASURE,  /* below the lower bound, to count nodes */
    ITERATION_ENUMERATE /* at the optimum, collecting every solution */
} iteration_purpose;

/* Part of a unit that one thread has split off for another. Its bytes are the engine's own affair. */
typedef struct share {
    struct share *next;
    uint32_t unit;
    size_t count;
    _Alignas(8) uint8_t bytes[];
} share;

typedef struct iteration {
    attempt *attempt;
    const heuristic *heuristic;
    const estimate *start;
    iteration_purpose purpose;
    unsigned bound;
    double expected; /* nodes */
    const automaton *automaton;
    unsigned first_moves;
    const kernel *kernel; /* NULL for the plain engine */
    lane_plan plan;
    size_t width; /* of a batch */
    units units;
    uint64_t node_cap; /* stop after about this many; 0 for no cap */

    _Atomic bool stop;
    _Atomic bool settled; /* stopped, or searched to the end */
    _Atomic uint64_t generated;
    _Atomic int appetite; /* 1 while the owner waits for work, less the shares that wait for a thread */

    /* Under the crew's lock. */
    struct iteration *next;
    uint32_t next_unit, end_unit;
    uint16_t *pending; /* for each unit, its tasks that have not ended; NULL without a ledger */
    size_t active;     /* tasks that threads hold */
    share *shares;
    pthread_cond_t changed;
} iteration;

/* A node that is within the bound, with the moves that lead to it. */
typedef struct {
    position position;
    estimate estimate;
    uint32_t state; /* the automaton's */
    unsigned depth;
} origin;

/* Sets up an iteration of about `expected` nodes. False if memory fails. */
bool iteration_init(iteration *it, attempt *a, const heuristic *h, const estimate *start, const kernel *k,
                    iteration_purpose purpose, unsigned bound, double expected);
/* Limits a parcel to a run of the units of this depth. */
bool iteration_restrict(iteration *it, unsigned depth, uint32_t first, uint32_t count);
void iteration_free(iteration *it);

/* Follows `moves` from the start, counting the nodes past the first `counted`. False if they are pruned. */
bool iteration_walk(const iteration *it, const uint8_t *moves, unsigned length, unsigned counted, tally *t,
                    origin *o);

/* Takes a solution, and says whether the search goes on. */
bool iteration_solution(iteration *it, const uint8_t *moves, unsigned length);

bool iteration_unit_done(const iteration *it, uint32_t unit);
void iteration_finish_unit(iteration *it, uint32_t unit);
