/* The search of one board, which any number of threads share: what has been proven and found, and the limits
 * on going on.
 *
 * It ends when its *incumbent*, the shortest solution so far, is as short as its proven lower bound. */
#pragma once

#include "base/observer.h"
#include "puzzle/rules.h"
#include "search/move_list.h"
#include "search/state.h"

#include <limits.h>

#define NO_SOLUTION UINT_MAX

typedef struct search search;

/* The pointers must outlive the search. */
typedef struct {
    const slide_solver_options *options;
    slide_store *store; /* of the tables that it uses */
    const observer *observer;
    const _Atomic bool
        *abandoned; /* if it turns true, the search halts with no further effort; may be NULL */
    const slide_entry *entry;
    const problem *problem;
    bool unlimited; /* by the options' time and nodes, which another process watches */
} search_setup;

/* Takes over the state, which is zeroed for a new board. NULL if memory fails. */
search *search_begin(const search_setup *setup, search_state *from);
/* Hands the state back, and frees the search. */
void search_end(search *s, search_state *to);
const search_setup *search_setup_of(const search *s);
static inline const slide_solver_options *search_options(const search *s) {
    return search_setup_of(s)->options;
}
/* Lets `use` read the state while the search goes on. It must not call the search. */
void search_inspect(search *s, void (*use)(void *context, const search_state *state), void *context);

/* Limits */

/* Stops every thread that works on it. The first reason stands. */
void search_halt(search *s, slide_limit why);
/* SLIDE_NO_LIMIT while it runs. */
slide_limit search_halted(const search *s);
bool search_abandoned(const search *s);
/* When its time limit ends, by machine_seconds(). */
double search_deadline(const search *s);
/* Within its node limit; HUGE_VAL if it has none. */
double search_nodes_left(const search *s);
/* Leaves `seconds`, which went into tables or into waiting, out of the board's time. */
void search_exclude_time(search *s, double seconds);
/* Checks the limits and reports progress. Returns false once the search is halted. */
bool search_watch(search *s);

/* Nodes */

/* Those that a thread has not yet added to its search. */
typedef struct {
    uint64_t generated, expanded;
    uint64_t allowance; /* report again after generating this many */
    double since;
} node_tally;

typedef struct {
    uint64_t generated, expanded;
    double busy_seconds; /* summed over the threads */
} search_work;

node_tally search_tally(const search *s);
/* Adds the tally and starts it afresh; then as search_watch. */
bool search_report(search *s, node_tally *tally);
void search_add_work(search *s, search_work work);
search_work search_work_done(const search *s);
/* Forgets the nodes since `work` was taken. No other thread may be searching. */
void search_rewind(search *s, search_work work);

/* Bounds and solutions */

/* Raises the lower bound to at least `bound`, and then to a length that a solution can have. */
void search_raise_lower_bound(search *s, unsigned bound);
unsigned search_lower_bound(search *s);
/* Keeps a solution if it is the shortest so far. */
void search_update_incumbent(search *s, const uint8_t *moves, unsigned steps);
/* Its length, or NO_SOLUTION. */
unsigned search_incumbent(search *s);
/* Adds its steps, if there is one. */
void search_copy_incumbent(search *s, move_list *moves);
/* Whether the incumbent is proven optimal, or within the weight of that. */
bool search_satisfied(search *s);
/* For SLIDE_NEXT_MOVES: lists a solution of the optimal length, and closes the pass that looked for it.
 * Without `moves`, it records that the pass found none. */
void search_settle_opening(search *s, const uint8_t *moves, unsigned steps);
/* Concludes that list, once every opening is settled. */
void search_end_openings(search *s);
/* Makes the solutions that a count has found the result's, once it is complete. */
void search_end_count(search *s);

/* Halts a search that has gone past its bound, as only a wrong table lets it. */
void search_note_overrun(search *s);
/* Fails if what has been proven so far may rest on a table that is wrong or has changed. */
bool search_trusted(const search *s, slide_error *error);

/* What the result says of the method */

void search_note_algorithm(search *s, slide_algorithm algorithm);
void search_note_heuristic(search *s, const char name[SLIDE_HEURISTIC_BYTES], unsigned start_value,
                           bool reversed);
/* The nodes between these two are the iteration's. One with the bound of the last goes on with that. */
void search_begin_iteration(search *s, unsigned bound);
void search_end_iteration(search *s);
void search_note_stored(search *s, uint64_t nodes, uint64_t bytes);
/* Settles the outcome, once no thread searches any more. `limit` is what stopped it, if it is not finished.
 */
void search_conclude(search *s, slide_limit limit);

/* IDA*'s place, from which it resumes */

typedef struct {
    bool divided; /* whether there is an open pass, which the next three describe */
    pass pass;
    unsigned depth;
    uint32_t done_count;
    double expected; /* nodes at the lower bound */
    unsigned beams_missed, openings_settled;
} ida_place;

ida_place search_ida_place(search *s);
void search_note_expected(search *s, double nodes);
/* For reports of progress: the nodes of the pass that would prove a solution of this length optimal. */
void search_note_proof(search *s, unsigned length, double nodes);
/* Closes the beam's pass. */
void search_note_beam_missed(search *s);

/* Keeps the record of subtrees if it is of this pass and division, and otherwise starts one. False if memory
 * fails. */
bool search_begin_pass(search *s, pass p, unsigned depth, uint32_t count);
bool search_subtree_done(search *s, uint32_t subtree);
/* Records a run of subtrees, which may be empty, and in the same step takes the solutions that were counted
 * in them. */
void search_finish_subtrees(search *s, uint32_t first, uint32_t count, solution_list *found);
/* What the search keeps of the solutions that it counts at this length. */
list_shape search_list_shape(const search *s, unsigned length);
