/* What a kind of heuristic supplies. docs/extending.md adds one step by step.
 *
 * Its estimate must be 0 at the goal, and a move may change it by at most 1. That makes it admissible, on
 * which "optimal" rests, and consistent, as the bidirectional search needs. */
#pragma once

#include "lanes/planes.h"
#include "puzzle/rules.h"

#include <slide/solve.h>

typedef struct heuristic_kind heuristic_kind;

/* A kind, made ready for one board size, one goal cell of the blank and one set of rules. */
typedef struct {
    const heuristic_kind *kind;
    const board_lines *lines;
    const rules *rules;
    const void *tables;
    uint16_t state, state_bytes; /* its part of an estimate's state */
    uint16_t lane_bytes;         /* the planes that its state takes in lanes, or NOT_IN_LANES */
} component;

/* Updates a component's slack, and the planes of its state, for the move that each live lane has made. The
 * slack falls by 1 for the move, and by as much as the estimate grows. It may write anything to the other
 * lanes. */
typedef struct lane_component lane_component;
typedef void lane_step(const lane_batch *batch, const lane_component *c);

struct lane_component {
    const component *component;
    lane_step *step;
    unsigned slack, state; /* planes */
    unsigned run; /* the components of this kind that stand in a row from here; one step serves them all */
};

/* Begins the definition of a lane_step in a file NAME_lanes.c. */
#define LANE_STEP(name)                                                                                      \
    lane_step THIS_VERSION(name);                                                                            \
    void THIS_VERSION(name)(const lane_batch *batch, const lane_component *c)

enum { NO_ESTIMATE = UINT16_MAX, NOT_IN_LANES = UINT16_MAX };

struct heuristic_kind {
    const char *name, *summary;
    /* The estimate of a position, from nothing. */
    unsigned (*start)(const component *c, const position *p, uint8_t *state);
    /* The estimate of `p`, which `s` has just made of a position whose estimate was `before`. */
    unsigned (*step)(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state);

    /* The rest may be left out. */

    const char *synonyms[3];         /* that a user may type in error */
    const heuristic_kind *dominates; /* one that is never greater, and so is dropped beside this one */
    uint16_t state_bytes;            /* that a node carries besides the estimate; `start` fills them */
    unsigned (*state_bytes_for)(slide_size size); /* instead, if they depend on the size */
    /* Without these it is refused under other rules. The first says that a multi-tile move also changes it by
     * at most 1. The second is 0 on every board that meets a partial goal, and may be this kind itself. */
    bool serves_multi_tile;
    const heuristic_kind *for_partial_goals;
    /* The component's `tables`, in one block from malloc. NULL after filling `error`. */
    void *(*prepare)(slide_size size, unsigned home, slide_error *error);
    /* Adds the parts of the estimate to a report. */
    void (*explain)(const component *c, const position *p, const uint8_t *state, slide_estimation *report);
    /* The step for many nodes at once. Without it, they take `step` one by one. */
    lane_step *lanes[ISA_SLOTS];
    /* Writes `lane_bytes` for that step, if they are not a copy of the state. */
    void (*pack_lane)(const component *c, const uint8_t *state, uint8_t *lane);
    /* For a slow `start`: the estimate from the state alone, which A* then stores with each node. */
    unsigned (*resume)(const component *c, const uint8_t *state);
    bool uses_store; /* its tables are a partition's */
    /* For a `start` that gives NO_ESTIMATE when a stored table is wrong: says which. */
    void (*blame)(const component *c, const position *p, slide_error *error);
};

/* The form of a kind that is admissible under these rules, or NULL. */
static inline const heuristic_kind *kind_under(const heuristic_kind *kind, const rules *r) {
    return r->metric == SLIDE_MULTI_TILE && !kind->serves_multi_tile ? NULL
           : r->partial                                              ? kind->for_partial_goals
                                                                     : kind;
}
