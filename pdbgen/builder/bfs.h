/* Breadth-first search backwards from a pattern's goal, a block of states at a time. */
#pragma once

#include "builder/word_map.h"
#include "pdb/store.h"

/* Receives the states of one block that lie at `level`. Calls for one set come from one thread at a time. */
typedef void bfs_visitor(void *context, const word_map *map, uint32_t set, uint32_t block,
                         const uint32_t *fresh, unsigned level);

typedef struct {
    const table *table; /* its pattern and layout */
    const word_map *map;
    uint32_t *seen; /* zeroed, of bfs_bitmap_bytes() */
    bfs_visitor *visit;
    void *context;
} bfs_request;

/* The size of a bitmap with a bit for each state, in the order of the word map. */
size_t bfs_bitmap_bytes(const layout *l);
/* The memory that the search takes besides that. */
size_t bfs_graph_bytes(const layout *l);

bool bfs_run(store_call *call, const bfs_request *request, uint64_t histogram[SLIDE_MAX_DISTANCE + 1],
             slide_error *error);
