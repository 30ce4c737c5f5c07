/* Evaluating and expanding many nodes at once, one in each byte lane of a vector.
 *
 * Nodes are stored as *planes*: one array of bytes for each field. A node has the cell of each tile, a
 * *slack* for each estimate (bound - moves made - estimate, so that it is pruned once any is negative), bit 1
 * of each group's distance, and its states of walking distance. */
#pragma once

#include "heuristic/heuristic.h"

enum {
    BATCH = 256,         /* the most nodes in one call */
    PLANE_OVERRUN = 128, /* kernels may read and write this many bytes past the last node */
    MAX_SLACK = INT8_MAX,
    MAX_PLANES = SLIDE_MAX_TABLE_CELLS + SLIDE_MAX_VIEWS * (1 + MAX_BANKS) + 8
};

/* A field of node i is at base[plane * stride + i]. */
typedef struct {
    uint8_t *base;
    size_t stride;
} planes;

/* Which plane holds what. Planes 0 to cells - 1 are the tiles' cells. */
typedef struct {
    const heuristic *heuristic;
    unsigned cells;
    unsigned slack, slack_count; /* the views' slacks, then the base's and walking distance's if present */
    unsigned base_slack, walking_slack;
    unsigned bits[SLIDE_MAX_VIEWS]; /* each view's first bank */
    unsigned walk;                  /* two planes for each axis, low byte first */
    unsigned inherited;             /* a child starts with a copy of all the planes below this */
    unsigned move, tile, count;     /* the move that makes the node; the tile that it moved; all planes */
    bool needs_manhattan;
    uint8_t offsets[32];                                 /* what each move adds to the blank's cell */
    uint8_t legal[SLIDE_MAX_TABLE_CELLS];                /* the moves from each cell */
    const uint8_t (*binomial)[3][SLIDE_MAX_TABLE_CELLS]; /* as in `layout` */
} lane_plan;

typedef struct {
    size_t count;
    uint8_t lanes[BATCH + 8]; /* ascending */
} lane_list;

typedef struct {
    /* Makes the move of each of `count` children, which are copies of their parents, and writes the results
     * to `out`. Lists those within the bound in `live`, and those of them that are the goal in `goals`. */
    void (*evaluate)(const lane_plan *plan, planes children, size_t count, planes out, lane_list *live,
                     lane_list *goals);
    /* Writes a child for each bit of moves[i] of each live node i, and first_link + i to its element of
     * `links`. Returns their number. */
    size_t (*expand)(const lane_plan *plan, planes nodes, const lane_list *live, const uint8_t *moves,
                     planes children, uint32_t *links, uint32_t first_link);
} kernel;

extern const kernel KERNEL_PORTABLE, KERNEL_AVX2, KERNEL_AVX512;

/* For each byte, the places of its set bits, a byte each from the lowest, and their number. */
extern const uint64_t BIT_PLACES[256];
extern const uint8_t BIT_COUNTS[256];

const kernel *kernel_for(slide_isa isa);

/* Whether lanes can hold this search: at most 32 cells, no classic table, and no slack past MAX_SLACK. */
bool lanes_suit(const heuristic *h, const estimate *start, unsigned bound);
/* The largest bound for which they can. */
unsigned lanes_loosest_bound(const heuristic *h, const estimate *start);
void lane_plan_init(lane_plan *plan, const heuristic *h);
/* Writes an evaluated node, with `left` moves to go within the bound, to lane 0. */
void lane_store(const lane_plan *plan, const position *p, const estimate *e, unsigned left, planes nodes);

/* A stride for `nodes` that spreads the planes over the cache's sets. */
static inline size_t plane_stride(size_t nodes) { return (nodes + PLANE_OVERRUN + 63) / 64 * 64 | 64; }
static inline uint8_t *plane_at(planes p, size_t plane) { return p.base + plane * p.stride; }
static inline planes planes_from(planes p, size_t node) { return (planes){p.base + node, p.stride}; }
