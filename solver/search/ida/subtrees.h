/* The division of an iteration into subtrees, one for each move sequence of one length that never undoes a
 * move.
 *
 * Subtrees depend only on the board's size and the blank's cell, so a subtree that was searched to the end
 * stays so under any heuristic. They are numbered in a scattered order, which makes the part of subtrees done
 * a fair estimate of the part of the work. */
#pragma once

#include "puzzle/geometry.h"

enum { MAX_SUBTREE_DEPTH = 40, MAX_SUBTREES = 1 << 21 };

typedef struct {
    slide_size size;
    unsigned blank, depth;
    uint32_t count;
    /* The number of sequences, by moves left, cell, and the move that led there. */
    uint32_t (*beneath)[SLIDE_MAX_CELLS][MOVES];
} subtrees;

/* Takes the least depth that gives `wanted` subtrees, but at most `max_depth`. False if memory fails. */
bool subtrees_init(subtrees *d, slide_size size, unsigned blank, uint32_t wanted, unsigned max_depth);
void subtrees_free(subtrees *d);

/* Writes the subtree's moves. Returns the length of the longest prefix that it has in common with an earlier
 * sequence, so that the nodes above the subtrees are counted once. */
unsigned subtree_moves(const subtrees *d, uint32_t subtree, uint8_t moves[MAX_SUBTREE_DEPTH]);
