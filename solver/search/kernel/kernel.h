/* The kernel: evaluating and expanding a batch of nodes that are stored as planes (see lanes/planes.h). */
#pragma once

#include "heuristic/heuristic.h"

enum { MAX_PLANES = SLIDE_MAX_CELLS + 3 * MAX_COMPONENTS + MAX_STATE_BYTES + 4 };

/* Which plane holds what, for one heuristic: the tiles' cells, the slacks, the components' states, the move
 * and the tile. In the multi-tile metric a node also has its heading and the moves that are open to it, and
 * its slacks include the grace. */
typedef struct {
    node_planes fields;
    unsigned slack, slack_count;    /* one for each component */
    unsigned inherited;             /* a child starts with a copy of all the planes below this */
    unsigned count;                 /* of all planes */
    uint8_t legal[SLIDE_MAX_CELLS]; /* the moves from each cell */
    const rules *rules;
    unsigned heading;
    /* A live node may make moves_by[its byte of the plane `onward`]. In the single-tile metric that is the
     * blank's. */
    unsigned onward;
    uint8_t moves_by[SLIDE_MAX_CELLS];
    lane_component components[MAX_COMPONENTS];
    const struct kernel *kernel;
} lane_plan;

typedef struct kernel {
    /* Makes the move of each of `count` children, which are copies of their parents, and writes the results
     * to `out`. Lists those within the bound in `live`, and those of them that are the goal in `goals`. */
    void (*evaluate)(const lane_plan *plan, planes children, size_t count, planes out, lane_list *live,
                     lane_list *goals);
    /* Writes a child for each bit of moves[i] of each live node i, and first_link + i to its element of
     * `links`. Returns their number. */
    size_t (*expand)(const lane_plan *plan, planes nodes, const lane_list *live, const uint8_t *moves,
                     planes children, uint32_t *links, uint32_t first_link);
    /* Each node's sum of slacks: the higher, the nearer the goal it seems. It may write a vector past
     * `count`. */
    void (*sum_slacks)(const lane_plan *plan, planes nodes, size_t count, uint16_t *sums);
} kernel;

extern const kernel EACH_VERSION(kernel);
