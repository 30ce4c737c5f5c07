/* Many nodes at once, laid out so that a vector instruction works on one field of all of them.
 *
 * An array of nodes is stored as *planes*, one array of bytes for each field. A node's place in them is its
 * *lane*.
 *
 *                 lane 0  lane 1  lane 2 ...
 *     plane 0        3       3       7          the cell of tile 0
 *     plane 1        1       0       1          the cell of tile 1, and so on for each tile
 *     ...
 *     plane n        2       0       4          the first estimate's slack, and so on for each estimate
 *
 * A *slack* is the bound, less the moves made, less the estimate. A node is pruned once any is negative, so
 * the sign bits of a plane say which lanes go on. */
#pragma once

#include "puzzle/geometry.h"

enum {
    MAX_LANE_CELLS = 32,
    BATCH = 256,         /* the most nodes in one call of a kernel */
    PLANE_OVERRUN = 128, /* kernels may read and write this many bytes past the last node */
    MAX_SLACK = INT8_MAX
};

/* A field of node i is at base[plane * stride + i]. */
typedef struct {
    uint8_t *base;
    size_t stride;
} planes;

/* The planes that every node has. Those from 0 to cells - 1 are the tiles' cells. */
typedef struct {
    slide_size size;
    unsigned cells;
    unsigned blank;      /* the plane of the blank's cell */
    unsigned move, tile; /* those of the move that made the node, and of the tile that it moved */
    uint8_t offsets[16]; /* what each move adds to the blank's cell */
} node_planes;

typedef struct {
    size_t count;
    uint8_t lanes[BATCH + 8]; /* ascending */
} lane_list;

/* Nodes whose moves have been made, on their way through the estimates. */
typedef struct {
    const node_planes *fields;
    planes nodes;
    size_t count;
    uint8_t *pruned; /* for each lane, negative once any of its slacks is */
    lane_list *live; /* the others */
} lane_batch;

/* For each byte, the places of its set bits, a byte each from the lowest; their number; and the byte itself.
 */
extern const uint64_t BIT_PLACES[256];
extern const uint8_t BIT_COUNTS[256], EVERY_LANE[BATCH];

/* A stride for `nodes` that spreads the planes over the cache's sets. */
static inline size_t plane_stride(size_t nodes) { return (nodes + PLANE_OVERRUN + 63) / 64 * 64 | 64; }
static inline uint8_t *plane_at(planes p, size_t plane) { return p.base + plane * p.stride; }
static inline planes planes_from(planes p, size_t node) { return (planes){p.base + node, p.stride}; }

/* Code over vectors is in files named NAME_lanes.c, which are compiled once for each instruction set. These
 * list a name's versions: for a declaration, and for an array that a slide_isa indexes. */
enum { ISA_SLOTS = SLIDE_ISA_NEON + 1 };
#ifdef __x86_64__
#define EACH_VERSION(name) name##_portable, name##_avx2, name##_avx512
#define VERSIONS_BY_ISA(name)                                                                                \
    { [SLIDE_ISA_PORTABLE] = &name##_portable, &name##_avx2, &name##_avx512 }
#elif defined(__aarch64__)
#define EACH_VERSION(name) name##_portable, name##_neon
#define VERSIONS_BY_ISA(name)                                                                                \
    { [SLIDE_ISA_PORTABLE] = &name##_portable, [SLIDE_ISA_NEON] = &name##_neon }
#else
#define EACH_VERSION(name) name##_portable
#define VERSIONS_BY_ISA(name)                                                                                \
    { [SLIDE_ISA_PORTABLE] = &name##_portable }
#endif
/* For plain C that serves them all. */
#define SAME_FOR_EVERY_ISA(name)                                                                             \
    { [SLIDE_ISA_PORTABLE] = (name), (name), (name), (name) }
