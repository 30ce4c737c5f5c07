/* A solver, which lasts, and one call of it, which has its own limits and threads. */
#pragma once

#include "search/anytime/score.h"
#include "search/memory_pool.h"
#include "search/search.h"
#include "search/thread_pool.h"
#include "solve/heuristic_cache.h"

/* When IDA*'s techniques come into play. None affects the length, and tests change them to force each on
 * small boards. */
typedef struct {
    double hard_nodes; /* an iteration this large makes its board hard */
    double subtree_nodes;
    double beam_share; /* of the proof that is left, the most that one beam may cost */
    double first_beam_width;
    double selection_care; /* choosing partitions may cost this many nodes, times the square root of those to
                              come */
} tuning;

struct slide_solver {
    slide_store *store;
    slide_solver_options options;
    slide_rules rules; /* which the options point to */
    tuning tuning;
    observer observer;
    heuristic_names names;
    heuristic_cache heuristics;
    score_models scores;
    scratch_cache scratch;
    uint64_t safe_memory; /* a safe share of what was free */
    memory_pool nodes;    /* of the best-first searches and wide beams of all calls */
};

typedef struct {
    slide_solver *solver;
    const slide_call_options *given; /* may be NULL */
    slide_solver_options options;    /* the solver's, with the call's limits */
    observer observer;
    memory_pool nodes;            /* what its searches may spend on nodes, all together */
    pthread_rwlock_t memory_lock; /* taken for writing by a search that needs all of that */
    _Atomic bool failed;          /* stops its searches and builds at once */
    _Atomic double cancelled_at;  /* when a search first saw that, or 0 */
    unsigned processes;           /* that a proof can use */
    thread_pool pool;
} solver_call;

/* The pool makes up to `threads` besides the caller's. */
void call_begin(solver_call *call, slide_solver *solver, const slide_call_options *given, unsigned threads);
/* Replaces those that are not 0, before any search reads them. */
void call_set_limits(solver_call *call, const slide_call_options *limits);
void call_end(solver_call *call);

/* For getting tables. Pass it to store_call_end. */
store_call call_tables(const solver_call *call);

/* The setup of a search under this call. */
search_setup call_search_setup(const solver_call *call, const slide_entry *entry, const problem *p);

bool call_timed_out(const solver_call *call);
/* What has halted the search, as its result names it. */
slide_limit call_limit(const solver_call *call, const search *s);
/* The seconds that a halted search may still spend on a shorter solution to show; not positive if none. */
double call_last_chance(solver_call *call, const search *s);
