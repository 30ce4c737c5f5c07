/* One board being solved: what has been proven and found, and the limits on going on. */
#pragma once

#include "heuristic/position.h"

#include <slide/solve.h>

#include <pthread.h>
#include <stdatomic.h>

/* Which units (see units.h) of an iteration have been searched to the end. */
typedef struct {
    unsigned bound; /* the lower bound, or 2 more if that iteration was skipped */
    unsigned depth;
    uint32_t count, done_count;
    uint32_t scouted; /* the widest beam that has missed at this bound */
    uint8_t *done;    /* a bit for each; NULL if the iteration is not divided */
} ledger;

/* All that is needed to report a board, or to go on with it in another process. */
typedef struct {
    slide_result result;
    bool finished;
    /* What earlier passes over the batch had spent on it, which the limits do not count. */
    double earlier_seconds;
    uint64_t earlier_nodes;
    double expected; /* nodes in the iteration at the lower bound */
    ledger ledger;
} standing;

/* Nodes that a thread has not yet added to its attempt. */
typedef struct {
    uint64_t generated, expanded;
    uint64_t allowance; /* report again after generating this many */
    double since;
} tally;

typedef struct attempt {
    const slide_solver_options *options;
    slide_store *store; /* of the tables that it uses */
    const char *id;
    position start;
    const void *owner; /* whatever the layer above knows the board by */
    const _Atomic bool
        *abandoned; /* if it turns true, the attempt halts with no further effort; may be NULL */

    _Atomic uint64_t generated, expanded;
    _Atomic uint64_t busy_microseconds; /* summed over the threads */
    _Atomic slide_limit halt;           /* set once, to stop every thread that works on it */
    _Atomic bool overran;               /* a search went past its bound, as only a wrong table lets it */
    _Atomic double started, deadline, next_progress;
    uint64_t last_node; /* the count of generated nodes at which to stop */

    pthread_mutex_t lock; /* over the rest */
    standing standing; /* but for its counts of nodes and seconds, which attempt_settle brings up to date */
    size_t solution_capacity;
    double iteration_started;
    uint32_t done_at_start;
} attempt;

void standing_free(standing *s);

/* Takes over `from`, which is zeroed for a new board. */
void attempt_init(attempt *a, const slide_solver_options *options, slide_store *store, const char *id,
                  const position *start, standing *from);
/* Applies the options' limits. */
void attempt_limit(attempt *a);
/* Hands the standing over to `to`. */
void attempt_end(attempt *a, standing *to);
/* Needs the lock. */
void attempt_settle(attempt *a);

/* Leaves `seconds`, which went into tables, out of the board's time. */
void attempt_excuse(attempt *a, double seconds);
void attempt_halt(attempt *a, slide_limit why);
static inline bool attempt_halted(const attempt *a) {
    return atomic_load_explicit(&a->halt, memory_order_relaxed) != SLIDE_NO_LIMIT;
}

static inline bool attempt_abandoned(const attempt *a) { return a->abandoned && *a->abandoned; }

tally attempt_tally(const attempt *a);
void attempt_add(attempt *a, uint64_t generated, uint64_t expanded, double busy_seconds);
/* Checks the limits and reports progress. Returns false once the attempt is halted. */
bool attempt_watch(attempt *a);
/* Both, for a tally. */
bool attempt_report(attempt *a, tally *t);

/* Fails if what has been proven so far may rest on a table that is wrong or has changed. */
bool attempt_trusted(const attempt *a, slide_error *error);

/* Raises the lower bound to at least `bound`, and then to the parity that every solution has. */
void attempt_prove(attempt *a, unsigned bound);
/* Keeps a solution if it is the best so far. */
void attempt_offer(attempt *a, const uint8_t *moves, unsigned length);
/* Counts one optimal solution, and lists it if it is among the first in order. */
void attempt_collect(attempt *a, const uint8_t *moves);
/* Puts the listed solutions in order. Needs the lock. */
void attempt_sort_solutions(attempt *a);

unsigned attempt_lower_bound(attempt *a);
/* The best solution's length, or UINT_MAX. */
unsigned attempt_best(attempt *a);
/* Whether the best solution is proven optimal, or within the weight of that. */
bool attempt_satisfied(attempt *a);
