/* A beam search for boards of any size. Level by level, it drops duplicates and keeps the boards with the
 * lowest scores. It needs no table, and proves nothing. */
#pragma once

#include "search/anytime/score.h"
#include "search/move_list.h"

/* The boards that the beam has kept at one depth, each as a position's `at`. */
typedef struct {
    unsigned depth;
    size_t count, stride;
    const uint8_t *boards;
    uint64_t generated; /* their children */
} beam_level;

typedef struct {
    const score_tables *tables;
    const position *start; /* not the goal */
    unsigned bound;        /* the longest solution that is wanted */
    size_t width;          /* the most that any level may have; at least 2 */
    /* Sees each level, and gives the width of the next, or 0 to stop. */
    size_t (*pace)(void *context, const beam_level *level);
    void *context;
    slide_metric metric; /* a level is one move in it */
} wide_beam_request;

/* All the memory that a search needs. */
size_t wide_beam_bytes(const wide_beam_request *request);

/* Adds the moves to the goal and returns true. Or it runs out of boards, stalls or is stopped, and adds the
 * moves to the best board that it saw. `memory` must be zeroed. */
bool wide_beam_search(const wide_beam_request *request, void *memory, move_list *moves);
