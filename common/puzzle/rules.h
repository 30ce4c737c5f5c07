/* The rules as a search sees them: the moves, the goal test, and the lengths that a solution can have.
 *
 * make_moves() in the kernel is the vector form of the first two. */
#pragma once

#include "puzzle/position.h"

/* Bit m is set if move m can be made. */
static inline unsigned position_moves(const position *p) { return legal_moves(p->size, position_blank(p)); }

static inline tile_step position_move(position *p, unsigned move) {
    return position_slide(p, cell_after(p->size, position_blank(p), move));
}

static inline void position_undo(position *p, tile_step s) { position_slide(p, s.to); }

static inline position position_goal(const position *p) {
    position goal = {.size = p->size, .home = p->home};
    for (unsigned cell = 0; cell < slide_cells(p->size); cell++)
        goal.where[cell] = goal.at[cell] = (uint8_t)cell;
    return goal;
}

static inline bool position_is_goal(const position *p) {
    if (position_blank(p) != p->home) return false;
    for (unsigned cell = 0; cell < slide_cells(p->size); cell++)
        if (p->at[cell] != cell) return false;
    return true;
}

/* On a chessboard every move changes the blank's colour, so a board's solutions are all even or all odd, and
 * one bound worth searching lies this far above the last. */
enum { BOUND_STEP = 2 };

/* The least length from `bound` up that a solution of `p` can have. */
static inline unsigned possible_length(const position *p, unsigned bound) {
    return bound + (bound + cell_distance(p->size, position_blank(p), p->home)) % BOUND_STEP;
}
