/* One direction of a best-first search: its packed nodes, the hash table that finds them, and its open list.
 */
#pragma once

#include "heuristic/heuristic.h"

#include <stdatomic.h>

#define NO_NODE UINT32_MAX
enum { MAX_KEY_BYTES = SLIDE_MAX_CELLS + 8 };

/* Memory that several searches draw on. */
typedef struct {
    _Atomic uint64_t *used;
    uint64_t limit;
} memory_pool;

typedef struct {
    uint32_t *nodes;
    size_t count, capacity;
} bucket;

/* A node is its key (each cell's tile in the fewest bits), its depth, the move that made it with a flag for
 * being closed, and the terms of its estimate: 11 bytes and the terms on 4x4. */
typedef struct {
    memory_pool pool;
    uint64_t bytes, peak_bytes;
    unsigned cells, cell_bits;
    size_t key_bytes, term_bytes, node_bytes;
    uint8_t *nodes;
    size_t count, capacity;
    uint32_t *slots; /* 1 + a node in the low `index_bits`, and hash bits above; 0 if empty */
    size_t slot_count;
    unsigned index_bits;
    bucket *buckets; /* by priority; the newest node comes out first, which favours the deepest */
    size_t bucket_count, lowest;
} frontier;

typedef struct {
    uint8_t bytes[MAX_KEY_BYTES];
    uint64_t hash;
} node_key;

void frontier_init(frontier *f, slide_size size, size_t term_count, memory_pool pool);
void frontier_free(frontier *f);

void frontier_key(const frontier *f, const position *p, node_key *key);
void frontier_prefetch(const frontier *f, const node_key *key);
uint32_t frontier_find(const frontier *f, const node_key *key);
/* Adds a node that is not there. This and frontier_open fail when the pool runs out. */
uint32_t frontier_add(frontier *f, const node_key *key, const uint8_t *terms);
bool frontier_open(frontier *f, uint32_t node, unsigned depth, unsigned move, size_t priority);

/* The least priority of an open node, or SIZE_MAX. */
size_t frontier_least(frontier *f);
/* Closes a node with that priority. */
uint32_t frontier_pop(frontier *f);

/* Sets the tiles of `p`, and returns the node's terms. */
const uint8_t *frontier_load(const frontier *f, uint32_t node, position *p);
unsigned frontier_depth(const frontier *f, uint32_t node);
unsigned frontier_move(const frontier *f, uint32_t node);
