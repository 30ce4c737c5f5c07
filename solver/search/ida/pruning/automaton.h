/* Automata that forbid duplicate move sequences (Taylor and Korf).
 *
 * A sequence is forbidden if another has the same effect, is shorter or is as long and earlier in the order
 * of slide_move, and stays within the first one's bounding box. So of the optimal solutions of any board, the
 * earliest contains no forbidden sequence. */
#pragma once

#include "puzzle/geometry.h"

/* A state is its row in `next` times 16, plus a bit for each move that it allows. */
typedef struct {
    const uint32_t (*next)[MOVES];
    unsigned box, depth; /* the rules have up to `depth` moves, within a square of `box` cells a side */
} automaton;

enum { AUTOMATON_START = ALL_MOVES };

/* The build generates these, from the narrowest box to the widest. The first only forbids undoing a move. */
extern const automaton AUTOMATA[];
extern const size_t AUTOMATON_COUNT;

static inline uint32_t automaton_step(const automaton *a, uint32_t state, unsigned move) {
    return a->next[state >> MOVES][move];
}

static inline void automaton_prefetch(const automaton *a, uint32_t state) {
    __builtin_prefetch(a->next[state >> MOVES]);
}

static inline const automaton *automaton_for(slide_size size, bool prune) {
    size_t i = prune;
    while (prune && i + 1 < AUTOMATON_COUNT &&
           (AUTOMATA[i].box < size.width || AUTOMATA[i].box < size.height))
        i++;
    return &AUTOMATA[i];
}
