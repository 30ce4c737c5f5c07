/* A search that goes level by level through the kernel, and keeps at most `width` nodes of each level.
 *
 * Its user takes each level in batches of BATCH children: it evaluates them all, then thins each batch's
 * `live` list and expands what is left, and then descends. */
#pragma once

#include "search/arena.h"
#include "search/kernel/plan.h"
#include "search/root.h"

typedef struct {
    const search_root *root;
    const lane_plan *plan;
    size_t width;
    unsigned bound;

    unsigned depth;          /* of the children's parents */
    size_t count;            /* of children */
    planes children, nodes;  /* before and after evaluation */
    uint32_t *links;         /* each child's parent, by its number among the kept nodes of its level */
    uint16_t *slack_sums;    /* of each evaluated node */
    lane_list *live;         /* for each batch */
    size_t kept, next_count; /* the nodes of this level expanded so far, and their children */
    uint32_t *next_links;
    uint32_t *trail; /* `width` entries for each level below the root: a kept node's parent * 4 + its move */
} levels;

/* The depth of the deepest. */
static inline unsigned levels_most(const levels *l) { return most_steps(l->root->problem, l->bound); }

/* The most children that a level can have. */
static inline size_t levels_capacity(const levels *l) {
    return roundup((MOVES - 1) * l->width + MOVES + 1, (size_t)BATCH);
}

/* For one whose first four fields are set. */
void levels_lay_out(levels *l, arena *memory);
/* Makes the root's children by these moves, and returns the sum of its slacks. */
unsigned levels_start(levels *l, unsigned moves);

/* Evaluates the batch that starts at child `first`, and returns its size. */
size_t levels_evaluate(levels *l, size_t first, lane_list *goals);
/* Keeps the batch's live nodes, and gives the i-th a child for each bit of moves[i]. */
void levels_expand(levels *l, size_t first, const uint8_t *moves);
/* Leaves `count` 0 if no child is within the bound. */
void levels_descend(levels *l);

static inline unsigned levels_move(const levels *l, size_t child) {
    return plane_at(l->nodes, l->plan->fields.move)[child];
}
/* The moves that a live child may make. */
static inline unsigned levels_onward(const levels *l, size_t child) {
    return l->plan->moves_by[plane_at(l->nodes, l->plan->onward)[child]];
}

/* Writes the depth + 1 moves that lead to an evaluated child. */
void levels_path(const levels *l, size_t child, uint8_t *moves);
