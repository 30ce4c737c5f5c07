/* The moves that a search may skip. */
#include "search/ida/pruning/rules.h"

#include "base/bytes.h"

/* A board that equals its mirror image has its solutions in mirrored pairs. Keeping the first move that is
 * earlier in the automaton's order keeps the earliest solution, which is the one that the automaton spares.
 */
static unsigned distinct_first_moves(const position *p) {
    unsigned moves = ALL_MOVES;
    for (unsigned symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        bool same = symmetry_fixes(symmetry, p->size, p->home);
        for (unsigned tile = 0; same && tile < slide_cells(p->size); tile++)
            same = p->where[symmetry_cell(symmetry, p->size, tile)] ==
                   symmetry_cell(symmetry, p->size, p->where[tile]);
        for (unsigned move = 0; same && move < MOVES; move++)
            if (symmetry_move(symmetry, move) < move) moves &= ~bit(move);
    }
    return moves;
}

/* The automaton's duplicates have as many steps, but may have more turns. */
pruning pruning_for(const problem *p, bool duplicates) {
    return (pruning){automaton_for(p->start.size, duplicates && p->rules.metric == SLIDE_SINGLE_TILE),
                     duplicates && !p->rules.partial ? distinct_first_moves(&p->start) : ALL_MOVES};
}
