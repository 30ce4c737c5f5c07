/* How far the search of one board has come: all that is needed to report it, or to go on with it in another
 * process. */
#pragma once

#include <slide/solve.h>

/* Which subtrees (see ida/subtrees.h) of an iteration have been searched to the end. */
typedef struct {
    unsigned bound; /* the lower bound, or a step more if that iteration was skipped */
    unsigned depth;
    uint32_t count, done_count;
    uint32_t scouted; /* the widest beam that has missed at this bound */
    uint8_t *done;    /* a bit for each; NULL if the iteration is not divided */
} subtrees_done;

typedef struct {
    slide_result result;
    bool finished;
    /* What earlier passes over the batch had spent on it, which the limits do not count. */
    double earlier_seconds;
    uint64_t earlier_nodes;
    double expected; /* nodes in the iteration at the lower bound */
    subtrees_done subtrees;
} search_state;

/* Leaves it zeroed, as for a new board. */
void search_state_free(search_state *state);
