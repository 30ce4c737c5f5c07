/* The rules as a search sees them: the moves, the goal test, and the lengths that a solution can have.
 *
 * Every search goes one step at a time. In the multi-tile metric a step costs a move only if it *turns*: if
 * it does not go the way of the last step, which is the node's *heading*.
 *
 * The kernel has the vector form of these. */
#pragma once

#include "puzzle/position.h"

#include <slide/rules.h>

/* Tiles are named by their goal cells, so one array has the colours of both. */
typedef struct {
    slide_metric metric;
    bool partial;    /* some have the same colour */
    bool blank_free; /* the blank is one of those */
    uint8_t colours[SLIDE_MAX_CELLS];
    uint8_t next_alike[SLIDE_MAX_CELLS]; /* links those of each colour in a ring */
} rules;

/* A board to be solved, as people number its tiles and as a search does. */
typedef struct {
    slide_board board, goal; /* the goal is one that meets the rules, and that the board can reach */
    position start;
    rules rules;
} problem;

enum { NO_HEADING = MOVES };

/* `colours` is as in slide_target, or NULL if no tiles are alike. The rules are for the boards that can reach
 * `goal`. */
rules rules_of(slide_metric metric, const slide_board *goal, const uint8_t *colours);
bool rules_equal(const rules *a, const rules *b);
problem problem_of(const slide_board *board, const slide_board *goal, slide_metric metric,
                   const uint8_t *colours);

/* From the goal to the start. That is of use only if the goal is not partial. */
static inline void problem_turn_round(const problem *p, problem *turned) {
    turned->board = p->goal;
    turned->goal = p->board;
    turned->start = position_of(&p->goal, &p->board);
    turned->rules = p->rules;
}

static inline bool rules_are_usual(const rules *r) { return r->metric == SLIDE_SINGLE_TILE && !r->partial; }

/* Bit m is set if step m can be made. */
static inline unsigned position_moves(const position *p) { return legal_moves(p->size, position_blank(p)); }

static inline tile_step position_move(position *p, unsigned move) {
    return position_slide(p, cell_after(p->size, position_blank(p), move));
}

static inline void position_undo(position *p, tile_step s) { position_slide(p, s.to); }

static inline unsigned step_cost(slide_metric metric, unsigned heading, unsigned move) {
    return metric == SLIDE_SINGLE_TILE || move != heading;
}

/* How far a node's estimate may exceed the moves that are left before it is pruned. A multi-tile move that
 * does so by 1 may yet be right if it slides further. One that does so by 2 cannot, since the boards along a
 * line are all one move apart. */
static inline unsigned metric_grace(slide_metric metric) { return metric == SLIDE_MULTI_TILE; }

/* The steps that are open to a node which is not pruned. */
static inline unsigned onward_moves(unsigned estimate, unsigned left, unsigned heading) {
    return estimate > left ? 1U << heading : ALL_MOVES;
}

static inline position position_goal(const position *p) {
    position goal = {.size = p->size, .home = p->home};
    for (unsigned cell = 0; cell < slide_cells(p->size); cell++)
        goal.where[cell] = goal.at[cell] = (uint8_t)cell;
    return goal;
}

static inline bool position_is_goal(const position *p, const rules *r) {
    if (r->colours[position_blank(p)] != r->colours[p->home]) return false;
    for (unsigned cell = 0; cell < slide_cells(p->size); cell++)
        if (r->colours[p->at[cell]] != r->colours[cell]) return false;
    return true;
}

/* How far one bound that is worth searching lies above the last. On a chessboard every step changes the
 * blank's colour, so if it has one home, the steps of a board's solutions are all even or all odd. */
static inline unsigned bound_step(const problem *p) {
    return p->rules.metric == SLIDE_SINGLE_TILE && !p->rules.blank_free ? 2 : 1;
}

/* The least length from `bound` up that a solution can have. */
static inline unsigned possible_length(const problem *p, unsigned bound) {
    return bound +
           (bound + cell_distance(p->start.size, position_blank(&p->start), p->start.home)) % bound_step(p);
}

/* The most steps of any path that a search within this bound follows. Multi-tile moves go along rows and
 * columns in turn, and with their grace there may be one more than the bound. */
static inline unsigned most_steps_on(slide_size size, slide_metric metric, unsigned bound) {
    return metric == SLIDE_SINGLE_TILE ? bound : (bound / 2 + 1) * (size.width + size.height - 2U);
}

static inline unsigned most_steps(const problem *p, unsigned bound) {
    return most_steps_on(p->start.size, p->rules.metric, bound);
}
