/* The division of an iteration into units: the move sequences of one length that never undo a move.
 *
 * Units depend only on the board's size and the blank's cell, so a unit that was searched to the end stays so
 * under any heuristic. They are numbered in a scattered order, which makes the share of units done a fair
 * estimate of the share of the work. */
#pragma once

#include "puzzle/geometry.h"

enum { MAX_UNIT_DEPTH = 40, MAX_UNITS = 1 << 21 };

typedef struct {
    slide_size size;
    unsigned blank, depth;
    uint32_t count;
    uint32_t (
        *beneath)[SLIDE_MAX_CELLS][MOVES]; /* sequences by moves left, cell, and the move that led there */
} units;

/* Takes the least depth that gives `wanted` units, but at most `max_depth`. False if memory fails. */
bool units_init(units *u, slide_size size, unsigned blank, uint32_t wanted, unsigned max_depth);
void units_free(units *u);

/* Writes the unit's moves. Returns the length of the longest prefix that it shares with an earlier sequence,
 * so that the nodes above the units are counted once. */
unsigned unit_moves(const units *u, uint32_t unit, uint8_t moves[MAX_UNIT_DEPTH]);
