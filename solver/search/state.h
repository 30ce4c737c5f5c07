/* How far the search of one board has come: all that is needed to report it, or to go on with it in another
 * process. */
#pragma once

#include "search/solution_list.h"

#include <slide/solve.h>

/* Checkpoints store these numbers. */
typedef enum {
    PASS_PROOF,  /* exhausts its bound, or ends at the first solution */
    PASS_BEAM,   /* the same, but only through the nodes that a beam would keep, so that a miss proves nothing
                  */
    PASS_COUNT,  /* at the optimum, through every solution */
    PASS_OPENING /* at the optimum, to the first solution that begins with the next opening to be settled */
} pass_kind;

/* One depth-first search from the root. */
typedef struct {
    pass_kind kind;
    bool reversed;
    unsigned bound;
} pass;

static inline bool pass_equal(pass a, pass b) {
    return a.kind == b.kind && a.reversed == b.reversed && a.bound == b.bound;
}

/* Which subtrees (see ida/subtrees.h) of a pass have been searched to the end. */
typedef struct {
    pass pass;
    unsigned depth;
    uint32_t count, done_count;
    uint8_t *done;       /* a bit for each; NULL if the pass is not divided */
    solution_list found; /* by a count, in those subtrees */
    bool spoilt;         /* memory failed while that was added to, so the record is not to be kept */
} subtrees_done;

typedef struct {
    slide_result result;
    bool finished;    /* with its proof, so that no later run has work to do on it */
    slide_limit halt; /* what stopped it otherwise */
    /* What earlier passes over the batch had spent on it, which the limits do not count. */
    double earlier_seconds;
    uint64_t earlier_nodes;
    double expected;       /* nodes in the iteration at the lower bound */
    unsigned beams_missed; /* of the ever wider ones that are tried on a hard board */
    /* For SLIDE_NEXT_MOVES. An *opening* is a first move; they are settled in the order of opening_at(). */
    unsigned openings_settled;
    solution_list openings; /* a solution for each of those that has one */
    subtrees_done subtrees;
} search_state;

/* False if memory fails. */
bool result_add_iteration(slide_result *result, slide_iteration added);

/* Sets the outcome of a search that has finished or been halted. */
void search_state_conclude(search_state *state, const slide_solver_options *options, slide_limit halt);

void subtrees_done_free(subtrees_done *record);
/* Leaves it zeroed, as for a new board. */
void search_state_free(search_state *state);
